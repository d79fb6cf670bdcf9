import re

import pytest


def fail(*_):
    raise ValueError("two\nlines")


@pytest.mark.logs_an_error
@pytest.mark.parametrize(
    ("where", "said"),
    [("engine.reducer.apply", "Something went wrong"), ("cogs.kit.present.compose._happened", "That is saved")],
)
async def test_a_bugs_card_has_a_reference_to_its_line_and_traceback(room, monkeypatch, caplog, where, said):
    monkeypatch.setattr(where, fail)
    answers = [await room.slash("Hanna", "erupt", deposit=deposit) for deposit in "AB"]
    for answer in answers:
        assert said in answer.text
        [reference] = re.findall("`([A-Z]{6})`", answer.text)
        [record] = [each for each in caplog.records if reference in each.getMessage()]
        assert re.fullmatch(r"Error \w+: /erupt by user \d+ in channel \d+: ValueError: two lines", record.getMessage())
        assert (record.exc_info[0], record.cause) == (ValueError, "bug")
