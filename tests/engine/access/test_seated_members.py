"""Seating another user, a match that a manager sets up, and a manager's removal."""

import pytest

from engine.access.anonymity import without_user
from engine.base.errors import RuleError
from engine.calls import calls_after, calls_of_a_nudge, duties_by_user
from engine.core.actions import ConfirmSeat, End, EndTurn, Join, Leave, NewTable, Rematch, SeatMember, Set
from engine.core.tools import WriteNote
from engine.fantos.actions import Harvest
from engine.registry import GAMES
from engine.riftwalker.actions import LoadParty
from engine.riftwalker.fight.resting import party_to_save
from tests.support.sitting import Sitting, actor


def seat(name, **more):
    return SeatMember(member=actor(name).user, name=name, **more)


def names(game):
    return [each.name for each in game.table.players]


@pytest.mark.parametrize("key", GAMES)
def test_a_seated_member_has_their_own_seat_and_is_unconfirmed(key):
    game = Sitting(key, "Ada").do(seat("Ben"))
    assert game.table.seat_of(actor("Ben").user) == game["Ben"]
    assert (game["Ben"].is_unconfirmed, game["Ada"].is_unconfirmed, game.table.is_reserved) == (True, False, False)


@pytest.mark.parametrize(
    ("action", "shares_the_phone"),
    [(ConfirmSeat(), True), (Join(), True), (Set(setting="dice", value="real"), True), (EndTurn(), False)],
)
def test_any_action_of_their_own_confirms_and_a_move_ends_the_shared_phone(action, shares_the_phone):
    game = Sitting("fantos", "Ada").do(seat("Ben")).do(action, "Ben")
    assert (game["Ben"].is_unconfirmed, game["Ben"].host is not None) == (False, shares_the_phone)


@pytest.mark.parametrize("who", ["Ada", "Manager", "Eve"])
def test_nobody_confirms_for_them(who):
    Sitting("fantos", "Ada").do(seat("Ben")).refuses(
        ConfirmSeat(), "member who was seated|Only someone with a seat", who
    )


def test_the_hosts_phone_plays_for_them_on_their_turn_and_for_the_host_otherwise():
    game = Sitting("fantos", "Ada").do(seat("Ben"))
    start = game["Ben"].shards
    game.do(Harvest(legacies="2", rolled="1")).do(EndTurn())
    assert game["Ada"].shards > start == game["Ben"].shards
    game.do(Harvest(legacies="2", rolled="1"))
    assert game["Ben"].shards == game["Ada"].shards
    assert game["Ben"].is_unconfirmed
    assert [each.owner for each in game.roster("Cook: war 1").table.pieces] == [game["Ada"].id]


def test_seating_takes_a_seat_or_a_manager_and_a_free_seat():
    game = Sitting("rivenstone", "Ada")
    game.refuses(seat("Ben"), "Only someone with a seat", "Eve")
    game.refuses(seat("Ada"), "Ada has a seat already", "Manager")
    game.do(seat("Ben")).refuses(seat("Cy"), "Every seat is taken")


def test_a_member_who_leaves_is_not_seated_again_by_a_player_but_can_come_back():
    game = Sitting("fantos", "Ada").do(seat("Ben")).do(Leave(), "Ben")
    assert game.table.bench[0].player.is_unconfirmed
    game.refuses(seat("Ben"), "Ben has left this game")
    assert (game.do(Join(), "Ben")["Ben"].is_unconfirmed, game["Ben"].host) == (False, None)


def test_a_guest_of_the_same_name_becomes_the_member_and_another_is_asked_about():
    game = Sitting("fantos", "Ada").do(Join(guest="ben")).do(Join(guest="Gus"))
    seat_id = game["ben"].id
    assert (game.do(seat("Ben"))["Ben"].id, game["Ben"].guest) == (seat_id, False)
    assert names(game.answer(seat("Cy"), "Give them a new seat")) == ["Ada", "Ben", "Gus", "Cy"]
    assert names(game.answer(seat("Dee"), "Give them Gus's seat")) == ["Ada", "Ben", "Dee", "Cy"]


def test_another_players_guest_is_not_taken_over():
    game = Sitting("fantos", "Ada", "Bo").do(Join(guest="Gus"))
    assert names(game.do(seat("Gus", guest=game["Gus"].id), "Bo")) == ["Ada", "Bo", "Gus", "Gus 2"]


def test_by_post_their_host_is_called_until_they_confirm():
    game = Sitting("fantos", "Ada", "Cy").do(seat("Ben")).do(Set(setting="pace", value="post")).do(EndTurn())
    game.do(EndTurn(), "Cy")
    assert list(duties_by_user(game.table)) == [actor("Ada").user]
    ended = Sitting()
    ended.table = game.table
    assert list(calls_after(game.table, ended.do(End(), "Cy").table, actor("Cy"))) == [actor("Ada").user]
    assert list(duties_by_user(game.do(ConfirmSeat(), "Ben").table)) == [actor("Ben").user]


def test_a_rematch_keeps_who_shares_a_phone_and_who_has_not_confirmed():
    game = Sitting("fantos", "Ada").do(seat("Ben")).do(End()).do(Rematch())
    assert (game["Ben"].host, game["Ben"].is_unconfirmed) == (actor("Ada").user, True)


def match(key="fantos"):
    return Sitting(None, "Manager").answer(seat("Ada"), GAMES[key].label).do(seat("Ben"))


@pytest.mark.parametrize("key", GAMES)
def test_a_manager_sets_a_match_up_without_sitting(key):
    game = match(key).do(Set(setting="dice", value="real"))
    assert (names(game), game.table.is_reserved) == (["Ada", "Ben"], True)


def test_a_player_who_seats_someone_in_an_empty_channel_sits_too():
    assert names(Sitting(None, "Ada").answer(seat("Ben"), "Rivenstone")) == ["Ada", "Ben"]


def test_an_answer_from_an_empty_channel_replaces_no_running_game():
    game = Sitting("fantos", "Ada").do(seat("Ben", game="riven"), "Manager")
    assert (game.table.game, names(game)) == ("fantos", ["Ada", "Ben"])


@pytest.mark.parametrize("action", [Join(), EndTurn(), Join(guest="Gus"), WriteNote(text="Hi"), NewTable(game="riven")])
def test_a_spectator_takes_none_of_its_seats(action):
    match().refuses(action, "A manager set this match up", "Eve")


def test_its_players_can_leave_come_back_and_seat_a_third():
    game = match().do(Leave(), "Ada").do(Join(), "Ada").do(seat("Cy"), "Ada")
    assert names(game) == ["Ben", "Ada", "Cy"]


def test_a_manager_who_started_the_game_stands_up_to_make_room_or_by_leaving():
    full = Sitting("rivenstone", "Manager").do(seat("Ada")).do(seat("Ben"))
    assert (names(full), full.table.is_reserved, full.table.turn_name) == (["Ada", "Ben"], True, "Ada")
    roomy = Sitting("fantos", "Manager").do(seat("Ada")).do(seat("Ben"))
    assert ("/table leave" in roomy.remarks, roomy.table.is_reserved) == (True, False)
    assert roomy.do(Leave()).table.is_reserved


def test_a_manager_who_is_playing_keeps_their_seat_and_a_game_under_way_stays_open():
    Sitting("rivenstone", "Manager").do(seat("Ada")).do(EndTurn()).refuses(seat("Ben"), "Every seat is taken")
    assert not Sitting("fantos", "Ada").do(EndTurn()).do(seat("Ben"), "Manager").table.is_reserved


def test_a_manager_nudges_a_live_game_but_nobody_who_has_not_confirmed():
    game = match()
    with pytest.raises(RuleError, match="only once they have played"):
        calls_of_a_nudge(game.table, actor("Manager"))
    assert list(calls_of_a_nudge(game.do(Join(), "Ada").table, actor("Manager"))) == [actor("Ada").user]


def removed(key="fantos"):
    return Sitting(key, "Ada", "Ivo").do(Leave(player="Ivo"), "Manager")


@pytest.mark.parametrize("action", [Join(), EndTurn(), Join(guest="Gus"), WriteNote(text="Hi"), NewTable(game="riven")])
def test_a_removed_player_can_do_nothing(action):
    removed().refuses(action, "A manager has removed you", "Ivo")


def test_only_a_manager_seats_them_again():
    game = removed()
    game.refuses(seat("Ivo"), "only a manager can seat them")
    assert (names(game.do(seat("Ivo"), "Manager").do(EndTurn(), "Ivo")), game.table.removed) == (["Ada", "Ivo"], ())


def test_a_saved_party_does_not_bring_them_back():
    game = Sitting("riftwalker", "Ada", "Ivo").roster("Imp: might 1, speed 1, mind 1, social 1", "Ivo")
    party = party_to_save(game.table, actor("Ada"), "Ours")
    game.do(Leave(player="Ivo"), "Manager").refuses(LoadParty(party=party), "only a manager can seat them")


def test_a_removal_outlasts_the_bench_but_not_the_game():
    game = removed()
    for number in range(12):
        game.do(Join(guest=f"Guest {number}")).do(Leave(player=f"Guest {number}"))
    game.refuses(Join(), "A manager has removed you", "Ivo")
    assert names(game.do(End()).do(Rematch()).do(Join(), "Ivo")) == ["Ada", "Ivo"]


def test_a_seat_that_a_player_frees_can_be_taken_again():
    assert names(Sitting("fantos", "Ada", "Ivo").do(Leave(player="Ivo")).do(Join(), "Ivo")) == ["Ada", "Ivo"]


@pytest.mark.parametrize("who", ["Ada", "Ben", "Ivo"])
def test_forgetting_leaves_no_id_as_a_host_or_a_removal(who):
    table, _ = without_user(removed().do(seat("Ben")).table, actor(who).user)
    assert str(actor(who).user) not in table.model_dump_json()
