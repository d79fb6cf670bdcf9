"""In what every game says, our words are templates and a user's are values."""

import pytest

from engine.base.wording import say
from engine.core.actions import Adjust, Set, SetCondition, SetCounter
from tests.support.bracketed import BRACKETED
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    return Sitting("rivenstone", "Sol", "Nate").roster("Sol: follower; Kara: follower").roster("Kara: follower", "Nate")


def test_a_namesake_is_told_by_a_sort_of_ours_or_by_its_owners_name(game):
    labels = [say(label, BRACKETED) for label in game.table.labels().values()]
    assert labels[:5] == ["<Sol (<player>)>", "Nate", "Sol (Sol)", "Kara (Sol)", "Kara (Nate)"]


@pytest.mark.parametrize(
    ("action", "said"),
    [
        (Adjust(stat="damge", to=1), "<There is no <stat> called <“damge”>.> <Did you mean <damage>?>"),
        (Set(setting="dise", value="real"), "<There is no <setting> called <“dise”>.> <Did you mean dice?>"),
        (Set(setting="dice", value="{x}"), "<dice cannot be <“{x}”>.> <Choose <<bot> or <real>>.>"),
        (
            SetCounter(target="Nate", name="{x}", remove=True),
            "<There is no <counter of Nate> called <“{x}”>.> <There are none yet.>",
        ),
        (SetCondition(target="Kara (Nate)", clear=True), "<Kara (Nate) has no condition to clear.>"),
    ],
)
def test_a_refusal_keeps_typed_words_and_settings_out_of_its_templates(game, action, said):
    assert say(str(game.refuses(action, None)), BRACKETED) == said
