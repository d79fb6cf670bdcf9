"""Taking and leaving seats, and who may act."""

import pytest

from engine.base.errors import NoSeat, RuleError
from engine.base.model import Actor
from engine.core.actions import Adjust, EndTurn, Join, Leave, Set
from engine.core.events import Joined, Left, TurnPassed
from engine.core.table import BENCH_SIZE
from engine.core.tools import AskOracle
from engine.reducer import apply
from engine.riftwalker.actions import HandOver
from engine.shared.seats import no_seat, side_named
from tests.support.sitting import Sitting, actor

HARMLESS = Set(setting="pace", value="live")


def names(game):
    return [player.name for player in game.table.players]


def full(key="rivenstone"):
    return Sitting(key, "Ann", "Bob").do(Set(setting="seats", value="2"))


def act_as(game, who, nickname, action=HARMLESS):
    """Act as a user whose name has changed."""
    game.table = apply(game.table, Actor(user=actor(who).user, name=nickname), action, lambda *_: 0).table
    return game


def test_a_refusal_offers_a_seat_only_if_one_is_free():
    assert [option.action for option in no_seat(Sitting("rivenstone").table).options] == [Join()]
    assert not no_seat(full().table).options


def test_a_newcomer_who_plays_takes_a_free_seat():
    game = Sitting("rivenstone", "Ann").do(HARMLESS, "Bob")
    assert game.event(Joined) == Joined(player="Bob")
    assert game.table.users == [actor("Ann").user, actor("Bob").user]


def test_a_newcomer_cannot_play_at_a_full_table():
    assert isinstance(full().refuses(HARMLESS, "taken by Ann and Bob", "Sam"), NoSeat)


def test_a_correction_does_not_take_a_seat():
    Sitting("rivenstone", "Ann").refuses(Adjust(stat="round", by=1), "Only someone with a seat", "Sam")


def test_a_manager_acts_at_a_full_table_without_a_seat():
    assert names(full().do(HARMLESS, "Manager")) == ["Ann", "Bob"]


def test_a_manager_who_plays_takes_a_free_seat():
    assert names(Sitting("fantos", "Ann").do(HARMLESS, "Manager")) == ["Ann", "Manager"]


@pytest.mark.parametrize(("who", "seated"), [("Bob", ["Ann", "Bob", "Kid"]), ("Manager", ["Ann", "Kid"])])
def test_only_a_manager_seats_a_guest_without_sitting_down(who, seated):
    assert names(Sitting("fantos", "Ann").do(Join(guest="Kid"), who)) == seated


def test_an_onlooker_asks_the_oracle_without_taking_the_free_seat():
    game = Sitting("riven", "Ann").do(Set(setting="seats", value="2"))
    assert names(game.do(AskOracle(), "Sam")) == ["Ann"]


def test_an_onlooker_cannot_ask_the_oracle_at_a_full_table():
    full("riven").refuses(AskOracle(), "seats are taken", "Sam")


def test_joining_a_full_table_tells_how_to_add_a_seat():
    full().refuses(Join(), "Every seat is taken.*/table set seats", "Sam")


def test_a_game_with_a_fixed_number_of_seats_does_not_offer_to_add_one():
    game = Sitting("riftwalker")
    while game.table.has_free_seat:
        game.do(Join(guest=f"Guest{len(game.table.players)}"))
    assert "/table set" not in str(game.refuses(Join(), "Every seat is taken", "Sam"))


def test_nobody_joins_twice():
    Sitting("fantos", "Ann").refuses(Join(), "You have a seat already")


def test_a_guest_is_seated_under_their_hosts_id():
    game = Sitting("fantos", "Ann").do(Join(guest="Kid"))
    assert game.event(Joined) == Joined(player="Kid", guest=True)
    assert (game["Kid"].user, game["Kid"].guest) == (actor("Ann").user, True)


def test_a_guest_cannot_have_a_seated_players_name():
    Sitting("fantos", "Ann").refuses(Join(guest="ann"), "Give the guest another name")


def test_the_first_to_sit_has_the_turn():
    assert Sitting("rivenstone", "Ann", "Bob").table.turn_name == "Ann"


def test_a_seat_follows_a_new_nickname_and_keeps_its_first_for_the_dice():
    game = act_as(act_as(Sitting("fantos", "Ann"), "Ann", "Annie"), "Ann", "Nan")
    assert (names(game), game["Nan"].dice_key) == (["Nan"], "Ann")


def test_an_unchanged_nickname_leaves_the_seat_alone():
    game = Sitting("fantos", "Ann")
    before = game["Ann"]
    assert game.do(HARMLESS)["Ann"] == before


def test_a_nickname_can_change_only_its_case():
    assert names(act_as(Sitting("fantos", "Ann"), "Ann", "ANN")) == ["ANN"]


@pytest.mark.parametrize("before", ["Bob", "Bob 7"])
def test_a_nickname_that_another_seat_has_is_numbered(before):
    assert names(act_as(Sitting("fantos", "Ann", before), before, "Ann")) == ["Ann", "Ann 2"]


@pytest.mark.parametrize("name", ["Ann", "Ann Lee"])
def test_a_numbered_namesake_keeps_their_number(name):
    game = Sitting("fantos", name, f"{name} 5")
    assert names(act_as(game, f"{name} 5", name)) == [name, f"{name} 5"]


def test_a_namesake_loses_the_number_once_the_name_is_free():
    game = act_as(Sitting("fantos", "Ann"), "Bob", "Ann", Join())
    assert names(game) == ["Ann", "Ann 2"]
    assert names(act_as(game.do(Leave()), "Bob", "Ann")) == ["Ann"]


def test_a_leavers_pieces_go_to_the_bench_and_come_back_with_them():
    game = Sitting("rivenstone", "Ann", "Bob").roster("Kara: champion", "Ann").roster("Orm: veteran", "Bob")
    bob, kara, orm = game["Bob"], game["Kara"], game["Orm"]
    assert game.do(Leave(), "Bob").table.pieces == (kara,)
    assert game.do(Join(), "Bob").event(Joined) == Joined(player="Bob", returned=True)
    assert (game["Bob"], game.table.pieces, game.table.bench) == (bob, (kara, orm), ())


def test_a_return_leaves_the_others_on_the_bench():
    game = Sitting("fantos", "Ann", "Bob", "Cy").do(Leave(), "Bob").do(Leave(), "Cy").do(Join(), "Cy")
    assert [entry.player.name for entry in game.table.bench] == ["Bob"]


def test_a_user_returns_under_a_new_nickname_and_keeps_the_old_for_the_dice():
    game = act_as(Sitting("fantos", "Ann", "Bob").do(Leave(), "Bob"), "Bob", "Rob", Join())
    assert game["Rob"].dice_key == "Bob"


def test_a_guest_returns_by_name_to_whoever_seats_them():
    game = Sitting("fantos", "Ann", "Bob").do(Join(guest="Kid"))
    seat = game["Kid"].id
    game.do(Leave(player="Kid")).do(Join(guest="kid"), "Bob")
    assert (game["kid"].id, game["kid"].user) == (seat, actor("Bob").user)


def test_another_guest_of_the_same_host_gets_a_new_seat():
    game = Sitting("fantos", "Ann").do(Join(guest="Kid")).do(Leave(player="Kid")).do(Join(guest="Pip"))
    assert not game.event(Joined).returned


def test_a_guest_does_not_get_the_benched_seat_of_a_user_with_that_name():
    game = Sitting("fantos", "Ann", "Bob").do(Leave(), "Bob").do(Join(guest="Bob"))
    assert not game.event(Joined).returned


def test_the_bench_keeps_the_latest_to_leave():
    game, guests = Sitting("fantos", "Ann"), [f"Guest{number}" for number in range(BENCH_SIZE + 1)]
    for guest in guests:
        game.do(Join(guest=guest)).do(Leave(player=guest))
    assert [entry.player.name for entry in game.table.bench] == guests[1:]


def test_a_manager_without_a_seat_must_name_whose_to_free():
    full().refuses(Leave(), "Name the player", "Manager")


@pytest.mark.parametrize(("by", "whose"), [("Ann", "Bob"), ("Bob", "Bob"), ("Manager", "Ann")])
def test_a_seat_is_freed_by_its_holder_an_earlier_player_or_a_manager(by, whose):
    assert full().do(Leave(player=whose), by).event(Left) == Left(player=whose, removed=by == "Manager")


@pytest.mark.parametrize("whose", ["Ann", "Kid"])
def test_a_later_player_cannot_free_the_seat_of_an_earlier_one_or_their_guest(whose):
    game = Sitting("fantos", "Ann", "Bob").do(Join(guest="Kid"))
    game.refuses(Leave(player=whose), "Ann was seated before you", "Bob")


def test_any_player_frees_the_seat_of_a_guest_whose_host_has_left():
    game = Sitting("fantos", "Ann").do(Join(guest="Kid")).do(Join(), "Bob").do(Leave())
    assert names(game.do(Leave(player="Kid"), "Bob")) == ["Bob"]


def test_a_gm_frees_the_seat_of_an_earlier_player():
    game = Sitting("riftwalker", "Ann", "Bob").do(HandOver(player="Bob"))
    assert names(game.do(Leave(player="Ann"), "Bob")) == ["Bob"]


def test_in_a_game_with_a_gm_a_player_cannot_free_even_a_later_seat():
    Sitting("riftwalker", "Gwen", "Ann", "Bob").refuses(Leave(player="Bob"), "GM", "Ann")


def test_a_gm_who_leaves_passes_the_chair_on():
    assert Sitting("riftwalker", "Gwen", "Ann").do(Leave()).table.is_gm(actor("Ann").user)


def test_the_turn_of_a_leaver_goes_to_the_next_in_order():
    game = Sitting("fantos", "Ann", "Bob", "Cy").do(EndTurn()).do(Leave(), "Bob")
    assert game.event(TurnPassed).to == game.table.turn_name == "Cy"


def test_the_turn_stays_when_someone_else_leaves():
    game = Sitting("fantos", "Ann", "Bob", "Cy").do(Leave(), "Cy")
    assert (game.table.turn_name, game.events) == ("Ann", (Left(player="Cy"),))


def test_the_last_to_leave_takes_the_turn_with_them():
    assert Sitting("rivenstone", "Ann").do(Leave()).table.turn is None


def test_a_side_is_found_by_the_start_of_its_name():
    assert side_named("b", {4: "Ann", 7: "Bob"}, "side") == 7


def test_an_unknown_side_is_refused():
    with pytest.raises(RuleError, match="Zed"):
        side_named("Zed", {4: "Ann", 7: "Bob"}, "side")
