import re

import pytest

from cogs.fantos.cards import PRESENTER
from engine.core.events import Imported
from engine.fantos.actions import Harvest, War
from tests.support.messages import items_of
from tests.support.sitting import Sitting


async def test_a_three_player_fantos_game_by_taps(room):
    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3; Cook: harvest 2, war 1; Guard: war 2")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5")
    await room.slash("Cy", "roster add", text="Seer: harvest 1, war 5")
    await room.slash("Ada", "table set", setting="trove", value="40")

    harvest = await room.tap("Ada", "^Bowman, Cook ·")
    assert re.search(
        r"Legacies 4 \+ dice `\d \d`.*Trial.*Still free to defend: Guard.*Trove \d+.*Our stand-in", harvest.text, re.S
    )
    assert (await room.tap("Ada", r"Laborer \+1")).cards[0].id == harvest.cards[0].id
    await room.tap("Ada", "End Ada's turn")

    # Brute's 4 and a die against Seer's 5 and a die: only 3 against 1 wins.
    assert (await room.tick("Ben", "War on Cy", "Brute")).labels == ["Attack · 11.1% to win"]
    await room.tap("Ben", "Attack")
    war = await room.tap("Cy", "Defend with all: Cy")
    assert re.search(r"War: Ben \d, Cy \d.*(ahead by|A tie)", war.text, re.S)
    await room.tap("Ben", "End Ben's turn")

    await room.tick("Cy", "War on Ada", "Seer")
    for label in (
        "Attack",
        "Defend with nobody",
        "Give Ada's shards to Cy",
        "^3$",
        "Hire",
        "^2$",
        "^1$",
        "^3$",
        "More",
        "Zodraz",
        "End Cy's turn",
    ):
        await room.tap("Cy", label)
    assert "nominates **Guard**" in (await room.tick("Ada", "Tribute", "Guard")).text
    for label in ("More", "Lose a Legacy", "Guard", "End Ada's turn"):
        await room.tap("Ada", label)
    await room.tap("Ben", "^Miner · 6–8")
    await room.tap("Ben", "Cancel")
    assert "last round is over" in (await room.tap("Ben", "End Ben's turn")).text
    standings = (await room.tap("Cy", "End the game")).text
    assert re.search(r"🏆 `1` \*\*Ada.*`2` \*\*Ben.*tied.*`2` \*\*Cy.*tied", standings, re.S)
    table = await room.table()
    assert table.trove + sum(each.shards for each in table.players) == 37


async def test_fantos_by_commands(room):
    await room.slash("Ada", "hire", name="Bowman", harvest=2, war=3, cost=0)
    await room.slash("Ada", "roster add", text="Cook: harvest 2, war 1")
    await room.slash("Ben", "table join")
    assert await room.suggestions("Ada", "harvest", "with", "Bowman, ") == ["Bowman, Cook"]
    for command in ("harvest", "war", "tribute"):
        assert "Type names or stats…" in (await room.slash("Ada", command)).labels
    assert "harvests 7 shards" in (await room.slash("Ada", "harvest", with_="Bowman, Cook", rolled="1 2")).text
    assert "harvests 9 shards" in (await room.slash("Ada", "laborer", by=2)).text
    assert "9 💎 go back" in (await room.slash("Ada", "cancel")).text
    await room.refused("Ada", "tribute", "taken this turn's action", with_="Cook")
    assert "**100%**" in (await room.slash("Ben", "war", with_="4", rolled="3")).text
    assert "ahead by **5**" in (await room.slash("Ada", "defend", rolled="2")).text
    assert await room.suggestions("Ada", "war", "with", "bo") == ["Bowman"], "acting would untask it"
    assert "last round" in (await room.slash("Ben", "zodraz")).text
    assert "**Ada** 💎 **0**" in (await room.slash("Ben", "reservoir")).text


async def test_a_harvest_turn_is_one_touch_for_all_or_the_same_crew_and_two_for_any_other(room):
    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3; Cook: harvest 2, war 1; Guard: war 2")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5")
    touches = []
    for who, label in (
        ("Ada", "^Bowman, Cook ·"),
        ("Ben", "Harvest with all: Ben"),
        ("Ada", "Harvest as before: Ada · 6–10"),
    ):
        before = room.touches
        assert f"**{who}** harvests" in (await room.tap(who, label)).text
        touches.append(room.touches - before)
    table = await room.table()
    assert (touches, table.round, [each.name for each in table.untasked(table.players[0])]) == ([2, 1, 1], 2, ["Guard"])


async def test_a_lone_citadel_harvests_turn_after_turn_and_a_large_one_ticks_its_crew(room):
    await room.slash("Ada", "roster add", text="Cook x7: harvest 2")
    await room.tick("Ada", "Harvest with only some", "Cook 1", "Cook 5")
    await room.tap("Ada", "Harvest as before")
    await room.tap("Ada", "Harvest with all")
    assert (await room.table()).round == 3


async def test_every_crew_of_five_legacies_can_be_reached(room):
    await room.slash("Ada", "roster add", text="A: harvest 1; B: harvest 1; C: harvest 1; D: harvest 1; E: harvest 1")
    await room.tap("Ada", "Choose other Legacies")
    assert "Tasked: C (1), D (1) and E (1)" in (await room.tick("Ada", "Harvest with", "C", "D", "E")).text


async def test_the_main_button_on_an_unanswered_war_is_its_defence_and_not_end_turn(room):
    def main_buttons(answer):
        return [item["label"] for item in items_of(answer.cards[0].rows) if item.get("style") == 1]

    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5, war 1")
    [main] = main_buttons(await room.slash("Ada", "war", with_="Bowman"))
    assert main.startswith("Defend with all: Ben")
    assert main_buttons(await room.tap("Ben", "Defend with all")) == ["End Ada's turn"]


async def test_a_defender_can_tick_only_some_legacies(room):
    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5, war 1")
    await room.slash("Ada", "war", with_="Bowman")
    assert re.search(r"War: Ada \d, Ben \d", (await room.tick("Ben", "Defend with only some", "Brute")).text)
    table = await room.table()
    assert [each.name for each in table.untasked(table.players[1])] == ["Miner"]


@pytest.mark.parametrize("action", [Harvest(legacies="2", rolled="3"), War(legacies="2", rolled="3")])
def test_an_imported_harvest_or_war_shows_its_score(action):
    table = Sitting("fantos", "Ada", "Ben").do(action).table
    assert "**5**" in "\n".join(PRESENTER.status(table, [Imported(game="fantos")]))


async def test_nobody_is_next_after_the_games_last_action(room):
    await room.slash("Ada", "table new", game="fantos")
    await room.slash("Ben", "roster add", text="Miner: harvest 1")
    await room.slash("Ada", "zodraz")
    await room.slash("Ada", "turn")
    last = await room.slash("Ben", "harvest", **{"with": "Miner"})
    assert ("the game's last action" in last.text, "is next" in last.text) == (True, False)
