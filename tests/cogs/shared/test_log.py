import re
from collections import Counter

import pytest

from cogs.kit.present.markdown import faces
from cogs.shared import log
from engine.registry import GAMES
from tests.support.cards import entry_of
from tests.support.random_play import play_at_random, set_up

PRIEST = "Priest: might 6, speed 5, mind 8, social 7"


def words_in_code(text):
    return Counter(word for span in re.findall(r"`([^`]+)`", text) for word in span.split())


@pytest.mark.parametrize("game", GAMES)
def test_a_step_shows_exactly_the_dice_that_it_rolled_with_their_marks(game):
    sittings, rolled = [set_up(game, seed) for seed in range(6)], 0
    for sitting, (who, _, refusal) in ((each, step) for each in sittings for step in play_at_random(each, 80)):
        if not refusal and sitting.events:
            text = "\n".join(log.lines_of(entry_of(sitting, who))).removeprefix("`1`")
            assert words_in_code(text) == words_in_code(" ".join(faces(roll.faces) for roll in sitting.rolls)), text
            assert text.count("(stand-in)") == sum(roll.stand_in for roll in sitting.rolls), text
            assert ("(entered)" in text) == any(roll.entered for roll in sitting.rolls), text
            rolled += len(sitting.rolls)
    assert rolled > 10


async def test_laborers_do_not_print_the_harvests_dice_again(room):
    await room.slash("Hanna", "table new", game="fantos")
    await room.slash("Hanna", "harvest", with_="2, 2", rolled="7 9")
    await room.tap("Hanna", r"Laborer \+1")
    text = (await room.slash("Hanna", "table log")).text
    assert text.count(faces([7, 9])) == text.count(f"{faces([7, 9])} (entered)") == 1


async def test_an_undone_defence_has_its_dice_and_its_mark_once(room):
    await room.slash("Gwen", "foe define", text="Ogre|E 9 W 9 T 2|1-6 Club: check speed; damage 1")
    await room.slash("Gwen", "foe add", name="Ogre")
    await room.slash("Pat", "roster add", text=PRIEST)
    await room.slash("Gwen", "foe turn", move=1)
    await room.slash("Pat", "check", rolled="5 3 6")
    await room.slash("Pat", "undo")
    text = (await room.slash("Pat", "table log")).text
    [line] = [line for line in text.splitlines() if faces([5, 3, 6]) in line]
    assert (line.count(faces([5, 3, 6])), line.count("(entered)")) == (1, 1)


async def test_a_hidden_roll_is_listed_as_hidden_to_players_only(room):
    await room.slash("Gwen", "foe add", name="Cultist", stats="E 99 W 99 T 2")
    await room.slash("Gwen", "table set", setting="foe-stats", value="hidden")
    await room.slash("Pat", "roster add", text=PRIEST)
    await room.slash("Pat", "attack", foe="Cultist", pool="speed", rolled="5 3 6")
    seen = (await room.slash("Pat", "table log")).text
    assert seen.count("Speed check hidden (entered)") == 1
    assert faces([5, 3, 6]) not in seen
    assert (await room.slash("Gwen", "table log")).text.count(f"{faces([5, 3, 6])} (entered)") == 1
