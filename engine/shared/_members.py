"""Seating another user, who may share the actor's phone."""

from typing import Any

from engine.base.errors import Option, Question, RuleError
from engine.base.names import by_id, exactly, fresh_names
from engine.base.wording import Text
from engine.core.actions import ConfirmSeat, Leave, SeatMember
from engine.core.events import MemberSeated
from engine.core.game import AnyGame
from engine.core.play import Play
from engine.core.table import AnyTable, Player
from engine.shared import seats


def seats_to_confirm(table: AnyTable) -> list[ConfirmSeat]:
    return [ConfirmSeat()] if any(each.is_unconfirmed for each in table.players) else []


def seat_member(game: AnyGame, play: Play[Any], action: SeatMember) -> None:
    if seated := play.table.seat_of(action.member):
        raise RuleError(Text("{player} has a seat already.", player=seated.name))
    if action.member in play.table.removed or seats._has_left(play.table, action.member):
        _bring_back(game, play, action)
    elif guest := _guest_meant(play, action):
        _take_over(play, action, guest)
    else:
        _seat_anew(game, play, action)


def _bring_back(game: AnyGame, play: Play[Any], action: SeatMember) -> None:
    if not play.actor.manager and action.member not in play.table.removed:
        raise RuleError(Text("{player} has left this game. They can come back with /table join.", player=action.name))
    seats._require_a_free_seat(game, play.table)
    player, has_returned = seats.place_seat(play, game.player_type, action.name, action.member, guest=False)
    if not has_returned:
        player = play.update(player, is_unconfirmed=True)
    play.emit(MemberSeated(player=player.name, returned=has_returned))
    seats._welcome(game, play, player, has_returned=has_returned)


def _guest_meant(play: Play[Any], action: SeatMember) -> Player | None:
    """Return the actor's guest who is this member. Where that could be, ask."""
    guests: list[Player] = [each for each in play.table.players if each.guest and play.owns(each)]
    if action.guest == "none" or not guests:
        return None
    if found := by_id(action.guest, guests) or exactly(action.name, guests):
        return found
    options = [Option(Text("Give them {guest}'s seat", guest=each.name), action.but(guest=each.id)) for each in guests]
    if play.table.has_free_seat:
        options.append(Option(Text("Give them a new seat"), action.but(guest="none")))
    raise Question(Text("Is {player} one of your guests?", player=action.name), options)


def _take_over(play: Play[Any], action: SeatMember, guest: Player) -> None:
    [name] = fresh_names(action.name, 1, [each.name for each in play.table.players if each.id != guest.id])
    play.update(
        guest,
        user=action.member,
        name=name,
        guest=False,
        joined_as=None if name == guest.dice_key else guest.dice_key,
        host=play.actor.user,
        is_unconfirmed=True,
    )
    play.emit(MemberSeated(player=name, guest=None if name == guest.name else guest.name))


def _seat_anew(game: AnyGame, play: Play[Any], action: SeatMember) -> None:
    if _may_be_only_setting_up(play) and not play.table.has_free_seat:
        seats.leave(game, play, Leave())
    may_stand_up = _may_be_only_setting_up(play)
    seats._require_a_free_seat(game, play.table)
    player, _ = seats.place_seat(play, game.player_type, action.name, action.member, guest=False)
    player = play.update(player, host=play.actor.user, is_unconfirmed=True)
    play.emit(MemberSeated(player=player.name))
    seats._welcome(game, play, player, has_returned=False)
    seats._reserve_if_set_up(play)
    if may_stand_up and not game.is_cooperative:
        play.remark(Text("{player} has a seat too. To only set this match up, /table leave.", player=play.actor.name))


def _may_be_only_setting_up(play: Play[Any]) -> bool:
    """Return whether the actor is a manager who has done nothing with their own seat but seat another member."""
    table = play.table
    own = table.seat_of(play.actor.user)
    if not play.actor.manager or own is None or table.has_begun or table.pieces_of(own):
        return False
    return any(each.host == own.user for each in table.players)
