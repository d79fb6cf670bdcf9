"""When harvesting is over, and how long a vigor can still be burned."""

import pytest

from engine.core.actions import Adjust, EndTurn, Join, Leave, NextRound, Set
from engine.rivenstone.actions import BurnVigor, Consume, Erupt, FinishHarvest, Harvest, HarvestUnclaimed
from tests.support.sitting import Sitting

SAFE = Harvest(ingenuity=1, rolled="fist")


def tokens(game):
    return sum(deposit.exhausted for deposit in game.table.deposits)


def last_eruption(*players, rolled="close 1"):
    return Sitting("rivenstone", *players).do(Set(setting="deposits", value="1")).do(Erupt(deposit="A", rolled=rolled))


@pytest.mark.parametrize("last", [SAFE, FinishHarvest()])
def test_the_tokens_come_off_once_each_player_has_used_the_cap_or_is_done(last):
    game = last_eruption("Hanna", "Nate").do(SAFE)
    assert tokens(game) == 1
    assert tokens(game.do(last, "Nate")) == 0


def test_an_eruption_with_no_shards_is_over_at_once_and_one_with_a_seat_free_is_not():
    assert tokens(last_eruption("Hanna", "Nate", rolled="far 0")) == 0
    game = last_eruption("Hanna").do(SAFE)
    assert tokens(game) == 1
    assert tokens(game.do(Join(), "Nate").do(SAFE, "Nate")) == 0


@pytest.mark.parametrize("closer", [Erupt(deposit="A"), NextRound()])
def test_a_silent_opponents_harvest_is_named_when_it_is_closed_and_by_post_asked_about(closer):
    game = last_eruption("Hanna", "Nate", rolled="close 2").do(SAFE).do(SAFE).do(SAFE, "Nate")
    live = game.table
    assert game.do(closer).event(HarvestUnclaimed) == HarvestUnclaimed(player="Nate", left=1)
    game.table = live
    post = game.do(Set(setting="pace", value="post")).table
    [anyway] = game.refuses(closer, "still open for Nate").options
    assert game.do(anyway.action).event(HarvestUnclaimed).player == "Nate"
    game.table = post
    assert game.do(closer, "Nate").event(HarvestUnclaimed).player == "Nate", "his own is his to give up"


def test_a_player_who_is_done_is_asked_before_harvesting_after_all():
    game = last_eruption("Hanna", "Nate", rolled="close 2").do(FinishHarvest())
    game.refuses(FinishHarvest(), "no harvest left")
    game.answer(SAFE, "Harvest after all")
    assert (game["Hanna"].shards, game.table.eruption.left_for(game["Hanna"].id)) == (1, 1)


@pytest.fixture
def doomed():
    game = Sitting("rivenstone", "Hanna", "Nate").roster("Scout: follower, ingenuity 1, health 1")
    game.roster("Digger: champion, ingenuity 1, health 1", "Nate").do(Adjust(stat="shards", to=3), "Nate")
    return game.do(Erupt(deposit="A", rolled="far 3")).do(Harvest(model="Scout", rolled="focus"))


@pytest.mark.parametrize(
    "meanwhile",
    [
        SAFE,
        Harvest(model="Digger", rolled="focus"),
        Consume(ability="Burst", model="Digger"),
        Adjust(stat="vigor", by=-1),
        FinishHarvest(),
        EndTurn(),
        Leave(),
    ],
)
def test_a_vigor_can_be_burned_whatever_the_opponent_does_meanwhile(doomed, meanwhile):
    doomed.do(meanwhile, "Nate").do(BurnVigor())
    assert (doomed["Scout"].destroyed, doomed["Scout"].damage, doomed["Hanna"].vigor) == (False, 0, 6)
    assert [roll.burned for roll in doomed.table.eruption.harvests[:2]] in ([True], [True, False])


@pytest.mark.parametrize(("action", "by"), [(SAFE, "Hanna"), (Erupt(deposit="B"), "Nate"), (NextRound(), "Nate")])
def test_acting_again_or_the_next_eruption_ends_that(doomed, action, by):
    doomed.do(action, by).refuses(BurnVigor(), "until that player acts again")


def test_both_players_can_each_save_their_own_roll(doomed):
    doomed.do(Harvest(model="Digger", rolled="focus"), "Nate").do(BurnVigor()).do(BurnVigor(), "Nate")
    assert [(each.destroyed, doomed.table.player(each.owner).vigor) for each in doomed.table.pieces] == [(False, 6)] * 2


def test_burning_does_not_bring_back_a_model_that_combat_has_destroyed_since(doomed):
    doomed.do(Adjust(stat="damage", target="Scout", by=2), "Nate").do(BurnVigor())
    assert (doomed["Scout"].destroyed, doomed["Scout"].damage) == (True, 2)
