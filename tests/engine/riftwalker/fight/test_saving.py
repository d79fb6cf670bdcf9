"""What is saved comes back, but for what is named as left out."""

import pytest

from engine.core.actions import Adjust, Leave, NextRound, SetCondition, SetCounter
from engine.core.tools import NewMap, WriteNote
from engine.riftwalker.actions import AddFoes, LoadEncounter, LoadParty, RemoveFoe, Retreat, SetClock
from engine.riftwalker.fight.encounters import encounter_of, left_out_of_an_encounter, with_new_blocks
from engine.riftwalker.fight.resting import left_out_of_a_party, party_to_save
from engine.riftwalker.notation.library import RITUAL, SAMPLES, define
from engine.shared.stats import sheet
from tests.support.probing import fields
from tests.support.random_play import play_at_random, set_up
from tests.support.sitting import Sitting, actor

# The rows of the sheet that each omission excuses.
EXCUSED = {
    "the foes' wounds": {"endurance", "will", "hp"},
    "what play has done to their Threat": {"threat"},
    "the actions that they have spent": {"actions"},
    "the rounds that its clocks have run": {"rounds"},
}
RENUMBERED = "the numbers in the foes' names, which start afresh"


def rows(table, names, without=()):
    """Copies are numbered afresh, so each row is under its foe's type."""
    kept = (row for row in sheet(table) if (row.kind, row.name) in names and row.stat not in without)
    return sorted((names[row.kind, row.name], row.stat, str(row.value)) for row in kept)


def foes_and_clocks(table):
    """A scene's clock is named and numbered after its scene."""
    types = {each.id: each.type for each in table.foes}
    return {("foe", each.name): each.type for each in table.living} | {
        ("clock", each.name): types.get(each.of, each.name) for each in table.clocks
    }


@pytest.mark.parametrize("seed", range(8))
def test_an_encounter_and_a_party_come_back_with_the_same_sheet_but_for_what_is_named(seed):
    game = set_up("riftwalker", seed).do(SetCounter(name="XP", by=2)).do(SetCounter(name="Souls", target="Elder Beast"))
    checked = 0
    for step, _ in enumerate(play_at_random(game, 120)):
        table = game.table
        if step % 10 or not table.living or not table.pieces:
            continue
        excused = {stat for words in left_out_of_an_encounter(table) for stat in EXCUSED.get(words, ())}
        loaded = Sitting("riftwalker").do(LoadEncounter(encounter=encounter_of(table, "saved"))).table
        is_renamed = sorted(foe.name for foe in loaded.living) != sorted(foe.name for foe in table.living)
        assert not is_renamed or RENUMBERED in left_out_of_an_encounter(table)
        assert rows(loaded, foes_and_clocks(loaded), excused) == rows(table, foes_and_clocks(table), excused)
        # Who is out follows from the table's settings.
        fresh = Sitting("riftwalker")
        fresh.table = fresh.table.but(settings=table.settings)
        loaded = fresh.do(LoadParty(party=party_to_save(table, actor("Manager"), "saved"))).table
        people = {(each.noun, each.name): each.name for each in (*table.players, *table.pieces)}
        assert rows(loaded, people, {"square"}) == rows(table, people, {"square"})
        checked += 1
    assert checked


def test_what_the_gm_set_before_play_is_kept_and_nothing_is_named():
    game = Sitting("riftwalker").do(AddFoes(name="Cultist")).do(SetClock(name="Ritual", rounds=6))
    game.do(Adjust(stat="rounds", target="Ritual", to=4)).do(SetCondition(target="Cultist", name="Hidden for 2 rounds"))
    game.do(Adjust(stat="actions", target="Cultist", to=3)).do(Adjust(stat="barrier", target="Cultist", to=6))
    assert left_out_of_an_encounter(game.table) == []
    loaded = Sitting("riftwalker").do(LoadEncounter(encounter=encounter_of(game.table, "vault")))
    assert fields(loaded["Cultist"], "actions barrier timers") == (3, 6, game["Cultist"].timers)
    assert loaded["Ritual"].rounds == 4
    assert left_out_of_an_encounter(game.do(NextRound()).table) == ["the rounds that its clocks have run"]


def test_saving_names_players_counters_notes_on_foes_and_foes_that_are_numbered_afresh():
    game = Sitting("riftwalker").do(AddFoes(name="Cultist", count=3))
    assert left_out_of_an_encounter(game.table) == []
    assert RENUMBERED not in left_out_of_an_encounter(game.do(RemoveFoe(foe="Cultist 3")).table)
    assert RENUMBERED in left_out_of_an_encounter(game.do(RemoveFoe(foe="Cultist 1")).table)
    game.do(SetCounter(name="Doom", to=3)).do(WriteNote(text="Has the key", target="Cultist 2"))
    assert {"the players' counters", "the notes on the foes"} < set(left_out_of_an_encounter(game.table))


def test_after_a_finished_fight_an_encounter_brings_its_own_map_or_says_that_it_has_none():
    own = encounter_of(Sitting("riftwalker").do(AddFoes(name="Cultist")).do(NewMap(size="5x5")).table, "vault")
    game = Sitting("riftwalker").do(AddFoes(name="Cultist")).do(NewMap(size="9x9")).do(Retreat())
    assert (game.do(LoadEncounter(encounter=own)).table.map.grid.width, "takes the place" in game.remarks) == (5, True)
    assert "has no map" in game.do(Retreat()).do(LoadEncounter()).remarks


def test_a_party_keeps_the_counters_of_a_gm_with_no_walker_and_names_who_has_left():
    game = Sitting("riftwalker", "Hanna", "Nate", "Olga").do(SetCounter(name="Doom", to=3))
    game.roster("Ash: might 1, speed 1, mind 1, social 1", "Nate").roster(
        "Birch: might 1, speed 1, mind 1, social 1", "Olga"
    )
    party = party_to_save(game.do(Leave(), "Olga").table, actor("Hanna"), "crew")
    assert left_out_of_a_party(game.table) == ["Birch"]
    assert Sitting("riftwalker").do(LoadParty(party=party))["Hanna"].counters[0].value == 3


def test_a_new_block_keeps_an_encounters_rolls_unless_its_stats_have_changed():
    saved = encounter_of(Sitting("riftwalker").do(LoadEncounter(encounter=RITUAL)).table, "vault")
    for stats, is_kept in (("E 1d6 W 1d6 T 0 A 1", True), ("HP 20", False)):
        updated = with_new_blocks(saved, define(f"Cultist\n{stats}\n1-6 Chant: check mind", []), SAMPLES)
        assert (updated.types[0].moves[0].name, bool(updated.troops[0].kept)) == ("Chant", is_kept)
        assert len(Sitting("riftwalker").do(LoadEncounter(encounter=updated)).table.foes) == 7
