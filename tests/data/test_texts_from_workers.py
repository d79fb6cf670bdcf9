"""What a player reads of a file keeps its template, also on the way back from a worker process."""

import io
import json
import pickle

import openpyxl
import pytest
from sqlalchemy import update

from data.db.schema import SAVED_ITEMS
from data.errors import DamagedSavedItem
from data.files.saves import read_save, write_save
from data.files.uploads import _read_upload
from data.keeping.library import ROSTERS, SavedRoster
from data.workers.offload import Offloader
from engine.base.errors import Option, Question, RuleError
from engine.base.text import listed, quoted
from engine.base.wording import Text, say, sentences, term
from engine.core.actions import Join
from engine.rosters.reader import read_roster
from tests.support.bracketed import BRACKETED
from tests.support.sitting import Sitting


def test_a_refusal_is_pickled_with_its_templates_and_its_options():
    seats = Text.plural(
        "{count} seat for {who}.", "{count} seats for {who}.", count=2, who=listed(["{A}", quoted("B")])
    )
    refusal = Question(sentences(seats, term("Well?")), [Option(Text("Join"), Join())])
    copy = pickle.loads(pickle.dumps(refusal))
    assert (type(copy), str(copy), copy.options) == (Question, "2 seats for {A} and “B”. Well?", refusal.options)
    assert say(str(copy), BRACKETED) == "<2 seats for <{A} and <“B”>>.> <Well?>"
    assert say(copy.options[0].label, BRACKETED) == "<Join>"


async def test_a_rosters_refusal_comes_back_with_the_users_words_as_values():
    with pytest.raises(RuleError) as refusal:
        await Offloader().in_worker(read_roster, "name,harvest,war\nSeer,{lots},2", "fantos")
    assert say(str(refusal.value), BRACKETED) == (
        "<<Line 2>: <<harvest> is a whole number from 0 to 9,999, not <“{lots}”>.>> <Nothing was added.>"
    )


async def test_a_workbooks_caveat_and_refusal_come_back_as_templates():
    book = openpyxl.Workbook()
    book.active.append(["Name", "Harvest", "War"])
    book.create_sheet("Notes").append(["Bring dice"])
    content = io.BytesIO()
    book.save(content)
    caveat = (await _read_upload(Offloader(), content.getvalue())).caveat
    assert say(caveat, BRACKETED) == "<I read the sheet <“Sheet”>, and left out <“Notes”>.>"
    with pytest.raises(RuleError) as refusal:
        await _read_upload(Offloader(), content.getvalue()[:100])
    assert say(str(refusal.value), BRACKETED).startswith("<I cannot open that as a workbook.")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"turn": 99}, "(<the turn belongs to nobody at the table>)"),
        ({"game": "chess"}, "(<it is for a game that this bot does not know>)"),
        ({"round": []}, "(<round: Input should be a valid integer>)"),
    ],
)
async def test_a_damaged_saves_reason_is_a_template_where_the_words_are_ours(change, reason):
    save = json.loads(write_save(Sitting("fantos").table))
    save["table"] |= change
    with pytest.raises(RuleError) as refusal:
        await Offloader().in_worker(read_save, json.dumps(save).encode())
    assert reason in say(str(refusal.value), BRACKETED)


async def test_a_damaged_saved_item_is_named_by_a_value(worker):
    await worker.library.save(ROSTERS, 1, [SavedRoster(name="Mine", game="fantos", lines=())])
    async with worker.database.transaction() as connection:
        await connection.execute(update(SAVED_ITEMS).values(body="{}"))
    with pytest.raises(DamagedSavedItem) as damage:
        await worker.library.find(ROSTERS, 1, "Mine")
    said = say(str(pickle.loads(pickle.dumps(damage.value))), BRACKETED)
    assert said == "<The saved <roster> “Mine” is damaged. Remove it with </roster delete>.>"
