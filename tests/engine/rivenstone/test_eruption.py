import pytest

from engine.base.errors import Lapsed
from engine.core.actions import Adjust, EndTurn, NextRound, Set
from engine.rivenstone.actions import BurnVigor, Erupt, Harvest
from engine.rivenstone.dice import INCHES
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    game = Sitting("rivenstone", "Hanna", "Nate")
    game.roster("B: follower, ingenuity 1, health 3; Sage: veteran, ingenuity 2; Brute: follower, ingenuity 0")
    return game.roster("Digger: follower, ingenuity 1, health 1; Porter: follower, ingenuity 1", "Nate")


def tokens(game):
    return "".join(each.name for each in game.table.deposits if each.exhausted)


def test_players_start_with_no_shards_and_seven_vigor(game):
    assert (game["Hanna"].shards, game["Hanna"].vigor) == (0, 7)


def test_the_published_ranges():
    assert INCHES == {"tight": 1, "close": 2, "short": 3, "medium": 6, "long": 9, "far": 12}


def test_the_published_eruption(game):
    game.do(Erupt(deposit="A", rolled="short 2"))
    game.do(Harvest(model="B", rolled="fist")).do(Harvest(model="B", rolled="blank"))
    game.do(Harvest(model="Digger", rolled="miss"), "Nate")
    assert (game["Hanna"].shards, game["B (Hanna)"].damage) == (2, 1)
    assert (game["Nate"].shards, game["Digger"].destroyed) == (1, True)
    game.refuses(Harvest(model="Digger", rolled="fist"), "destroyed", "Nate")


def test_the_cap_is_per_player_and_then_mining_is_offered(game):
    game.do(Erupt(deposit="A", rolled="long 1")).do(Harvest(model="Sage", rolled="fist fist"))
    game.answer(Harvest(model="Sage", rolled="fist fist"), "Mine instead").do(Harvest(model="Porter"), "Nate")
    assert (game["Hanna"].shards, game["Nate"].shards) == (2, 1)


def test_with_no_eruption_a_harvest_is_never_guessed_to_be_mining(game):
    game.refuses(Harvest(model="Sage"), "No eruption is open")


def test_an_exhausted_deposit_cannot_erupt_until_all_have(game):
    game.do(Erupt(deposit="B")).refuses(Erupt(deposit="B"), "Erupt A or C")
    assert tokens(game.do(Erupt(deposit="A")).do(Erupt(deposit="C"))) == "ABC"
    assert tokens(game.do(Erupt(deposit="B"))) == "B"


def test_erupting_passes_the_turn_and_out_of_turn_gets_a_remark(game):
    assert game.do(Erupt(deposit="A")).table.turn_name == "Nate"
    assert "Nate's turn" in game.do(Erupt(deposit="B")).remarks
    assert game.table.turn_name == "Nate"
    assert game.do(EndTurn()).table.turn_name == "Hanna"


def test_the_second_player_gets_the_turn_on_joining_after_an_eruption():
    game = Sitting().do(Erupt(deposit="A", rolled="short 2")).do(Harvest(ingenuity=1), "Nate")
    assert game.table.turn_name == "Nate"


@pytest.mark.parametrize(
    ("rolled", "focus", "damage", "vigor"),
    [
        ("blank wild", False, 0, 7),
        ("fist miss", False, 0, 7),
        ("focus shield", False, 1, 7),
        ("focus blank", True, 0, 6),
        ("blank blank", True, 1, 6),
    ],
)
def test_fist_and_wild_succeed_and_focus_needs_a_vigor(game, rolled, focus, damage, vigor):
    game.do(Harvest(model="Sage", mine=True, focus=focus, rolled=rolled))
    assert (game["Sage"].damage, game["Hanna"].vigor, game["Hanna"].shards) == (damage, vigor, 1)


def test_a_vigor_burned_after_the_roll_saves_the_model_until_the_next_action(game):
    game.do(Erupt(deposit="A", rolled="short 2")).do(Harvest(model="Digger", rolled="focus")).do(BurnVigor())
    assert (game["Digger"].destroyed, game["Digger"].damage, game["Nate"].vigor) == (False, 0, 6)
    assert game.table.eruption.harvests[0].burned
    game.do(Harvest(model="Digger", rolled="focus")).do(EndTurn()).refuses(BurnVigor(), "straight after")


def test_burning_at_no_vigor_is_allowed_with_a_remark(game):
    game.do(Adjust(stat="vigor", to=0)).do(Harvest(model="Sage", mine=True, focus=True))
    assert "no vigor" in game.remarks
    assert game["Hanna"].vigor == 0


def test_harvesting_needs_ingenuity_which_can_be_overridden_for_one_roll(game):
    game.refuses(Harvest(model="Brute", mine=True), "Ingenuity 0")
    game.do(Harvest(model="Sage", mine=True, ingenuity=1, rolled="fist"))
    assert game["Sage"].ingenuity == 2


def test_a_new_round_restores_vigor_closes_the_eruption_and_keeps_the_rest(game):
    game.do(Erupt(deposit="A", rolled="far 5")).do(Harvest(model="Sage", focus=True))
    old = game.table.eruption.id
    game.do(NextRound())
    assert (game["Hanna"].vigor, game["Hanna"].shards, tokens(game), game.table.round) == (7, 1, "A", 2)
    assert isinstance(game.refuses(Harvest(model="Sage", eruption=old), "over"), Lapsed)


def test_a_respawn_clears_damage_and_infusion(game):
    game.do(Adjust(stat="infused", target="Digger", to=1)).do(Adjust(stat="damage", target="Digger", by=2))
    assert game["Digger"].destroyed
    game.do(Adjust(stat="destroyed", target="Digger", to=0))
    assert (game["Digger"].damage, game["Digger"].infused) == (0, False)


@pytest.mark.parametrize("rolled", ["short", "short 6", "near 2", "short 2 1", "2 2"])
def test_an_impossible_shard_face_is_refused_with_what_was_expected(game, rolled):
    game.refuses(Erupt(deposit="A", rolled=rolled), "Expected")


def test_a_tables_own_die_replaces_the_stand_in(game):
    assert game.do(Erupt(deposit="A")).rolls[0].stand_in
    game.refuses(Set(setting="shard-die", value="far 3"), "all 12 faces")
    [roll] = game.do(Set(setting="shard-die", value="Far 3, " * 12)).do(Erupt(deposit="B")).rolls
    assert (roll.faces, roll.stand_in) == (("far 3",), False)


def test_deposits_can_be_set_at_any_time(game):
    game.do(Erupt(deposit="B")).do(Set(setting="deposits", value="5"))
    assert (len(game.table.deposits), tokens(game)) == (5, "B")
    assert game.do(Set(setting="deposits", value="1")).do(Erupt(deposit="A")).table.eruption.deposit == "A"
