"""What every game shares: seats, names, corrections and real dice."""

import pytest

from engine.base.errors import RuleError
from engine.core.actions import Adjust, End, EndTurn, Join, Leave, NewTable, RemovePiece, Set
from engine.riven.actions import Activate
from engine.rivenstone.actions import Erupt, Harvest
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    return Sitting("rivenstone", "Hanna", "Nate")


def test_whoever_acts_starts_the_game_or_takes_a_free_seat():
    game = Sitting().do(Erupt(deposit="A")).do(Erupt(deposit="B"), "Nate")
    assert [player.name for player in game.table.players] == ["Hanna", "Nate"]
    game.refuses(Erupt(deposit="C"), "seats are taken", "Passerby")


@pytest.mark.parametrize(
    "action", [Adjust(stat="shards", target="Hanna", to=1), End(), NewTable(game="riven")], ids=str
)
def test_some_things_need_a_seat_even_while_one_is_free(action):
    game = Sitting("rivenstone")
    game.refuses(action, "with a seat", "Passerby")
    assert game.do(action, "Manager").events


def test_a_command_for_another_game_says_how_to_switch(game):
    game.refuses(Activate(dice=1, mettle=3), "/table new game:riven")


def test_an_ended_game_takes_no_more_actions(game):
    game.do(End()).refuses(EndTurn(), "has ended")


def test_a_guest_plays_their_own_turn_from_their_hosts_phone():
    game = Sitting("rivenstone").do(Join(guest="Nate")).do(Erupt(deposit="A")).do(Erupt(deposit="B"))
    assert (game.table.eruption.player, game.remarks.strip()) == (game["Nate"].id, "")


def test_a_player_who_leaves_comes_back_to_what_they_had(game):
    game.roster("Scout: follower").do(Adjust(stat="shards", to=4)).do(Leave())
    assert (game.table.pieces, game.table.turn_name) == ((), "Nate")
    assert (game.do(Join())["Hanna"].shards, game["Scout"].owner) == (4, game["Hanna"].id)


def test_seats_cannot_be_set_below_those_seated(game):
    game.refuses(Set(setting="seats", value="1"), "2 players are seated")
    assert len(game.do(Set(setting="seats", value="3")).do(Join(), "Third").table.players) == 3


@pytest.mark.parametrize("typed", ["Zoë's Guard", "zoe's guard", "ZOE’S GUARD", "zoe's", "  zoe's   g"])
def test_names_ignore_case_accents_and_curly_quotes(game, typed):
    assert not game.roster("Zoë’s Guard: veteran").do(RemovePiece(piece=typed)).table.pieces


def test_an_exact_name_wins_then_your_own_pieces(game):
    game.roster("Scout: follower; Trooper: follower").roster(
        "Scoutmaster: veteran; Trooper: follower; Troll: legend", "Nate"
    )
    for target in ("Scout", "Trooper", "Trooper (Hanna)"):
        game.do(Adjust(stat="damage", target=target, by=1), "Nate")
    assert [each.damage for each in game.table.pieces] == [1, 1, 0, 1, 0]
    game.refuses(Adjust(stat="damage", target="tro", by=1), "could be Trooper .* or Troll", "Nate")


def test_copies_are_numbered_and_a_repeated_name_gets_the_next_number(game):
    game.roster(f"Scout: follower; Scout: follower; Trooper x2: follower; Trooper: follower; {'N' * 40} x2: legend")
    expected = ["Scout", "Scout 2", "Trooper 1", "Trooper 2", "Trooper 3", f"{'N' * 38} 1", f"{'N' * 38} 2"]
    assert [each.name for each in game.table.pieces] == expected


def test_a_player_has_up_to_fifty_pieces(game):
    with pytest.raises(RuleError, match="can have 50"):
        game.roster("A x50: follower").roster("B: follower")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Adjust(stat="shards", by=-1), "runs from 0"),
        (Adjust(stat="shards", to=10_000), "9,999"),
        (Adjust(stat="exhausted", target="A", to=2), "0 to 1"),
        (Adjust(stat="shrads", by=1), "Did you mean shards"),
        (Adjust(stat="shards", by=1, to=1), "not both"),
        (Adjust(stat="vigor", target="A", by=1), "has no vigor"),
    ],
)
def test_a_bad_correction_is_refused(game, action, reason):
    game.refuses(action, reason)


def test_a_correction_defaults_to_the_caller_and_then_the_table(game):
    game.do(Adjust(stat="shards", by=2), "Nate").do(Adjust(stat="round", to=3)).do(Adjust(stat="turn", target="nate"))
    assert (game["Nate"].shards, game.table.round, game.table.turn_name) == (2, 3, "Nate")


def test_real_dice_are_tapped_in_one_by_one_and_marked_as_entered(game):
    game.do(Set(setting="dice", value="real"))
    first = game.refuses(Harvest(mine=True, ingenuity=2), "die 1 of 2").options[0]
    [roll] = game.answer(first.action, "Blank").rolls
    assert (roll.faces, roll.entered, roll.stand_in) == (("fist", "blank"), True, False)
    assert not game.answer(Erupt(deposit="A"), "Bot rolls").rolls[0].entered


def test_a_host_harvests_and_adds_pieces_for_themselves_whoever_has_the_turn():
    game = Sitting("rivenstone").do(Join(guest="Gus")).do(Erupt(deposit="A", rolled="short 2")).do(Harvest(ingenuity=1))
    assert (game["Hanna"].shards, game.roster("Scout: follower")["Scout"].owner) == (1, game["Hanna"].id)


def test_a_numbered_name_that_is_taken_gets_the_next_number(game):
    assert game.roster("Trooper x2: follower; Trooper 1: follower").table.pieces[-1].name == "Trooper 3"


def test_a_correction_that_changes_nothing_has_no_consequences(game):
    game.roster("K: legend").do(Adjust(stat="damage", to=5)).do(Adjust(stat="destroyed", to=0))
    assert game["K"].damage == 5
