import pytest

from engine.core.actions import Adjust, EndTurn, Leave, NextRound, Set
from engine.fantos import actions
from engine.fantos.actions import CancelHarvest, Defend, DrawZodraz, Harvest, Hire, Labor, MoveShards, Tribute, War
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    game = Sitting("fantos", "Ada", "Ben", "Cy").roster("Bowman: harvest 2, war 3; Cook: harvest 2, war 1")
    return game.roster("Brute: harvest 1, war 4; Zod, the Elder: harvest 5", "Ben")


def test_the_published_harvest(game):
    game.do(Harvest(legacies="Bowman, Cook", rolled="1 2"))
    assert (game["Ada"].shards, game["Bowman"].tasked, game["Cook"].tasked) == (7, True, True)


def test_a_harvest_needs_an_untasked_legacy(game):
    assert [label for _, label in game.refuses(Harvest(), "Who is tasked").pick.among] == [
        "Bowman · Harvest 2",
        "Cook · Harvest 2",
    ]
    game.refuses(Harvest(legacies="Cook, Cook"), "listed twice")


def test_bare_stats_are_not_remembered_and_names_may_hold_commas(game):
    game.do(Harvest(legacies="zod, the elder, 2 3", rolled="0, 9, 1", bonus=2), "Ben")
    assert (game["Ben"].shards, len(game.table.pieces)) == (22, 4)


def test_legacies_untask_only_when_their_own_turn_starts(game):
    game.do(Harvest(legacies="Cook"))
    assert [game.do(EndTurn())["Cook"].tasked for _ in range(3)] == [True, True, False]
    assert game.table.round == 2
    assert game.do(NextRound()).table.round == 3


def test_a_lone_player_who_ends_a_turn_starts_the_next():
    game = Sitting("fantos").roster("Cook: harvest 2").do(Harvest(legacies="Cook")).do(EndTurn())
    assert game.do(Harvest(legacies="Cook"))["Cook"].tasked


def test_one_action_a_turn_unless_a_card_allows_it(game):
    game.do(Tribute(legacies="Cook")).answer(Harvest(legacies="Bowman", rolled="1"), "A card allows it")
    assert game["Ada"].shards == 3


def test_acting_out_of_turn_starts_your_turn(game):
    game.do(Harvest(legacies="Cook")).do(Harvest(legacies="Brute"), "Ben").do(Tribute(legacies="Cook"))
    assert (game.table.turn_name, game.event(actions.Nominated).nominee) == ("Ada", "Cook")


def test_laborers_change_the_score_which_stops_at_zero(game):
    game.do(Harvest(legacies="0", rolled="1"))
    assert [game.do(Labor(by=by))["Ada"].shards for by in (1, -1, -1, -1)] == [2, 1, 0, 0]
    game.do(EndTurn()).refuses(Labor(by=1), "neither")


def test_a_finite_trove_runs_short_and_cancel_refills_it(game):
    game.do(Set(setting="trove", value="5")).do(Harvest(legacies="Bowman, Cook", rolled="1 2"))
    assert (game["Ada"].shards, game.table.trove, game.event(actions.Harvested).score.total) == (5, 0, 7)
    game.do(CancelHarvest())
    assert (game["Ada"].shards, game.table.trove, game["Cook"].tasked) == (0, 5, True)


def test_war_is_against_the_next_seat_and_moves_no_shards(game):
    game.do(Adjust(stat="shards", target="Ben", to=4)).do(War(legacies="Bowman", rolled="2", bonus=1))
    fought = game.do(Defend(legacies="Brute", rolled="3"), "Ben").do(Labor(by=1)).event(actions.Fought)
    assert (fought.defender, fought.attack.total, fought.defence.total) == ("Ben", 6, 8)
    assert (game["Ben"].shards, game["Brute"].tasked, game.table.turn_name) == (4, True, "Ada")
    game.do(MoveShards(giver="Ben", taker="Ada", shards=3)).refuses(
        MoveShards(giver="Ben", taker="Ada", shards=2), "at most 1"
    )


def test_a_tasked_legacy_cannot_defend_and_no_defender_is_one_die_without_laborers(game):
    game.do(Harvest(legacies="Cook")).do(War(legacies="3"), "Cy")
    game.refuses(Defend(legacies="Cook"), "is tasked")
    game.refuses(Defend(bonus=1), "no Laborers")
    assert game.do(Defend(rolled="2")).event(actions.Fought).defence.total == 2
    game.refuses(Labor(by=1), "no Laborers")


def test_a_silent_defender_blocks_nobody(game):
    assert game.do(War(legacies="Bowman")).do(EndTurn()).event(actions.WarUnanswered).defender == "Ben"
    game.refuses(Defend(), "No War", "Ben")


def test_hiring_is_paid_for_at_any_time(game):
    game.refuses(Hire(harvest=1, war=2, cost=1), "has 0", "Cy")
    game.do(Adjust(stat="shards", to=3), "Cy").do(Hire(harvest=1, war=2, cost=2), "Cy")
    assert (game["Cy"].shards, game["Legacy 1"].war, game.table.turn_name) == (1, 2, "Ada")


def test_zodraz_gives_every_other_citadel_one_more_turn_and_ties_share_a_place(game):
    game.do(EndTurn()).do(DrawZodraz())
    assert [game.do(EndTurn()).table.last_turns == () for _ in range(3)] == [False, False, True]
    game.do(Adjust(stat="shards", target="Cy", to=4)).do(Adjust(stat="shards", to=4))
    assert [(place, each.name) for place, each in game.table.standings()] == [(1, "Ada"), (1, "Cy"), (3, "Ben")]


def test_when_the_turn_holder_leaves_the_next_turn_starts(game):
    game.do(Harvest(legacies="Brute"), "Ben").do(Harvest(legacies="Cook")).do(Leave())
    assert (game.table.turn_name, game.table.acted, game["Brute"].tasked) == ("Ben", False, False)


def test_shared_names_mean_the_citadel_that_has_them_all(game):
    game.roster("Cook: harvest 9", "Ben").do(Harvest(legacies="Cook, Brute", rolled="0 0"))
    assert game["Ben"].shards == 10
