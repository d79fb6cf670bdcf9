"""Zodraz, Laborers in a War, and a corrected Trove."""

import pytest

from engine.core.actions import End, EndTurn, Rematch, Set
from engine.fantos.actions import Defend, DrawZodraz, Harvest, Hire, Labor, LastTurn, Tribute, War
from tests.support.sitting import Sitting

HARVEST = Harvest(legacies="2", rolled="1")


@pytest.fixture
def game():
    return Sitting("fantos", "Ada", "Ben", "Cy")


def test_each_other_citadel_has_one_turn_in_any_order_and_the_last_is_told(game):
    game.do(HARVEST).do(DrawZodraz()).do(HARVEST, "Cy")
    game.refuses(HARVEST, "standings: Ada 3, Cy 3, Ben 0")
    assert game.do(EndTurn()).event(LastTurn).player == "Ben"
    game.do(HARVEST, "Ben")
    for who in ("Ada", "Ben", "Cy"):
        game.refuses(HARVEST, "last action", who)
    assert game.do(EndTurn()).table.is_played_out


def test_a_citadel_that_another_goes_before_keeps_its_last_turn(game):
    game.do(DrawZodraz()).do(EndTurn()).do(HARVEST, "Cy").do(HARVEST, "Ben")
    assert game.event(LastTurn).player == "Ben"
    game.refuses(HARVEST, "last action", "Ada")


@pytest.mark.parametrize("late", [HARVEST, War(legacies="2"), Tribute(legacies="2"), Hire(harvest=1, war=1, cost=0)])
def test_any_action_after_the_last_round_is_refused_unless_a_card_allows_it(game, late):
    game.do(DrawZodraz()).do(EndTurn()).do(EndTurn()).do(EndTurn())
    assert game.answer(late, "A card allows it").table.is_played_out


def test_a_laborer_helps_whoever_plays_it_unless_the_other_side_is_named(game):
    def scores():
        return game.table.battle.attack.total, game.table.battle.defence.total

    game.do(War(legacies="10", rolled="3")).refuses(Labor(by=1, own=True), "not defended yet", "Ben")
    game.do(Defend(legacies="20", rolled="1"), "Ben").do(Labor(by=4, own=True)).do(Labor(by=2, own=True), "Ben")
    assert scores() == (17, 23)
    game.do(Labor(by=-1, defend=True)).do(Labor(by=-1, attack=True), "Ben")
    assert scores() == (16, 22)
    game.answer(Labor(by=5, own=True), "Ada", "Cy")
    assert scores() == (21, 22)


def test_a_trove_that_is_corrected_during_a_game_is_not_the_rematchs(game):
    game.do(Set(setting="trove", value="50")).do(HARVEST).do(Set(setting="trove", value="9"))
    assert game.table.trove == 9
    assert game.do(End()).do(Rematch()).table.trove == 50
