"""Taking and leaving seats, and who may act."""

from collections.abc import Mapping
from typing import Any

from engine.base.errors import NoSeat, Option, RuleError
from engine.base.model import Actor
from engine.base.names import Word, _translates, exactly, find_named, fold, fresh_names, numbered, valid_name
from engine.base.text import listed
from engine.base.wording import Text, sentences
from engine.core.actions import ConfirmSeat, Join, Leave
from engine.core.events import Joined, Left, SeatConfirmed
from engine.core.game import AnyGame
from engine.core.play import Play
from engine.core.table import _MOST_REMOVED, BENCH_SIZE, AnyTable, Player, benched


def no_seat(table: AnyTable) -> RuleError:
    if table.is_reserved and table.has_free_seat:
        return NoSeat(
            Text(
                "A manager set this match up, so you can look but not change anything. "
                "A player or a manager can seat you with /table seat."
            )
        )
    if table.has_free_seat and not table.is_open:
        return NoSeat(Text("This is a league game for two. If you take a seat with /table join, it will not count."))
    if table.has_free_seat:
        joining = Option(Text("Join"), Join())
        return NoSeat(Text("Only someone with a seat can do that. Take one with /table join."), [joining])
    return NoSeat(
        Text(
            "The seats are taken by {players}, so you can look but not change anything. "
            "One of them can /table leave, or you can play in another channel or thread.",
            players=listed(player.name for player in table.players),
        )
    )


def _require_not_removed(table: AnyTable | None, actor: Actor) -> None:
    if table and actor.user in table.removed and not actor.manager:
        raise NoSeat(Text("A manager has removed you from this game. Only a manager can seat you again."))


def _has_left(table: AnyTable, user: int) -> bool:
    return any(each.player.user == user and not each.player.guest for each in table.bench)


def admit(game: AnyGame, play: Play[Any]) -> None:
    """Give whoever acts a free seat. Without one, only a channel's manager goes on."""
    table = play.table
    actor = play.actor
    if own := table.seat_of(actor.user):
        if own.name != actor.name:
            _follow_nickname(play, own)
        if own.host is not None or own.is_unconfirmed:
            _take_up(play, own)
        return
    _require_not_removed(table, actor)
    if table.is_reserved and not (actor.manager or _has_left(table, actor.user)):
        raise no_seat(table)
    if play.action == Join() or (play.action.is_for_onlookers and table.has_free_seat):
        return
    if play.action.takes_seat and table.is_open and not (actor.manager and isinstance(play.action, Join)):
        seat(game, play, actor.name)
    elif not actor.manager:
        raise no_seat(table)


def _take_up(play: Play[Any], seat: Player) -> None:
    """Take a seated member's own action as their agreement, and their own move as the end of sharing a phone."""
    if play.action.is_a_move:
        play.update(seat, host=None, is_unconfirmed=False)
    elif not (isinstance(play.action, Leave | ConfirmSeat) or play.action == Join()):
        play.update(seat, is_unconfirmed=False)


def _confirm(play: Play[Any], action: ConfirmSeat) -> None:
    own = play.table.seat_of(play.actor.user)
    if own is None:
        raise RuleError(Text("Only the member who was seated can confirm that."))
    if not own.is_unconfirmed:
        raise RuleError(Text("Your own seat needs no confirming. Only the member who was seated can confirm theirs."))
    play.update(own, is_unconfirmed=False)
    play.emit(SeatConfirmed(player=own.name))


def note_a_move(play: Play[Any]) -> None:
    for player in play.table.players:
        if not player.has_moved and play.owns(player):
            play.update(player, has_moved=True)


def _follow_nickname(play: Play[Any], seat: Player) -> None:
    """Rename a seat after its user. One that was numbered to tell it from a namesake's keeps its number."""
    others = [player.name for player in play.table.players if player.id != seat.id]
    number = seat.name.rpartition(" ")[2]
    if (
        exactly(play.actor.name, map(Word, others))
        and number.isdecimal()
        and seat.name == numbered(play.actor.name, int(number))
    ):
        return
    [name] = fresh_names(play.actor.name, 1, others)
    play.update(seat, name=name, joined_as=seat.dice_key)


def _require_a_free_seat(game: AnyGame, table: AnyTable) -> None:
    if not table.has_free_seat:
        more = Text("/table set seats adds one.") if any(each.name == "seats" for each in game.settings) else None
        raise RuleError(sentences(Text("Every seat is taken. A player can free one with /table leave."), more))


def seat(game: AnyGame, play: Play[Any], name: str, *, guest: bool = False) -> None:
    _require_a_free_seat(game, play.table)
    player, has_returned = place_seat(play, game.player_type, name, play.actor.user, guest=guest)
    if player.is_unconfirmed:
        player = play.update(player, is_unconfirmed=False)
    play.emit(Joined(player=player.name, guest=guest, returned=has_returned))
    _welcome(game, play, player, has_returned=has_returned)


def _welcome(game: AnyGame, play: Play[Any], player: Player, *, has_returned: bool) -> None:
    if has_returned and not play.table.bench:
        play.change(won_by=None)
    game.joined(play, player)
    mend_turn(game, play, player.id)


def place_seat(play: Play[Any], sort: type[Player], name: str, user: int, *, guest: bool) -> tuple[Player, bool]:
    """Place a new seat, or one from the bench with its pieces. Return it, and whether it was on the bench."""
    table = play.table
    if user in table.removed and not guest:
        if not play.actor.manager:
            raise RuleError(Text("A manager has removed {player}, so only a manager can seat them again.", player=name))
        play.change(removed=tuple(each for each in table.removed if each != user))
    returning = next(
        (
            entry
            for entry in table.bench
            if entry.player.guest == guest
            and (fold(entry.player.name) == fold(name) if guest else entry.player.user == user)
        ),
        None,
    )
    [name] = fresh_names(name, 1, [player.name for player in table.players])
    if returning:
        play.change(bench=tuple(e for e in table.bench if e is not returning), pieces=table.pieces + returning.pieces)
        player = play.place(
            returning.player.but(
                name=name, user=user, joined_as=None if name == returning.player.dice_key else returning.player.dice_key
            )
        )
    else:
        player = play.place(sort(id=play.new_id(), name=name, user=user, guest=guest))
    return player, returning is not None


def join(game: AnyGame, play: Play[Any], action: Join) -> None:
    if action.guest is None:
        own = play.table.seat_of(play.actor.user)
        if own is None:
            seat(game, play, play.actor.name)
        elif own.is_unconfirmed:
            _confirm(play, ConfirmSeat())
        else:
            raise RuleError(Text("You have a seat already. To seat a guest who shares your phone, give their name."))
    elif exactly(name := valid_name(action.guest), play.table.players):
        raise RuleError(Text("{player} has a seat already. Give the guest another name.", player=name))
    else:
        seat(game, play, name, guest=True)


def leave(game: AnyGame, play: Play[Any], action: Leave) -> None:
    table = play.table
    player = (
        table.seat_of(play.actor.user) if action.player is None else play.find(action.player, table.players, "player")
    )
    if player is None:
        raise RuleError(Text("You have no seat here. Name the player whose seat should be freed."))
    game.authorise(play, player)
    _require_seniority(game, play, player)
    leaver = benched((game.player_type, game.piece_type), player.but(host=None), tuple(table.pieces_of(player)))
    bench = (*table.bench, leaver)[-BENCH_SIZE:]
    play.change(bench=bench, pieces=tuple(piece for piece in table.pieces if piece.owner != player.id))
    play.discard(player)
    is_a_removal = play.actor.manager and not player.guest and player.user != play.actor.user
    if is_a_removal:
        play.change(removed=(*table.removed, player.user)[-_MOST_REMOVED:])
    play.emit(Left(player=player.name, removed=is_a_removal))
    mend_turn(game, play, table.after(table.turn), before=table)
    game.removed(play)
    _reserve_if_set_up(play)


def _reserve_if_set_up(play: Play[Any]) -> None:
    """Keep the free seats of a game that has yet to begin, once a manager who is not playing has seated someone."""
    table = play.table
    actor = play.actor
    has_seated_someone = any(each.host == actor.user for each in table.players)
    if actor.manager and has_seated_someone and not (table.seat_of(actor.user) or table.has_begun):
        play.change(is_reserved=True)


def _require_seniority(game: AnyGame, play: Play[Any], player: Player) -> None:
    """Refuse to free the seat of someone who was there before the actor, or of their guest."""
    table = play.table
    actor = play.actor
    holder = table.seat_of(player.user)
    if holder is None or player.user == actor.user or actor.manager or game.is_gm(table, actor.user):
        return
    if table.players.index(table.seat_of(actor.user)) > table.players.index(holder):
        raise RuleError(
            Text(
                "{player} was seated before you, so you cannot free that seat. Ask them to /table leave.",
                player=holder.name,
            )
        )


def side_named(text: str, sides: Mapping[int, str], noun: str) -> int:
    ids = {name: side for side, name in sides.items()}
    text = next((name for name in ids if isinstance(name, Text) and _translates(text, name, ids)), text)
    # A side that is no player's has a name of ours, which a `Word` would lose the template of.
    return ids[find_named(text, list(map(Word, ids)), noun, label=lambda name: sides[ids[name]])]


def mend_turn(game: AnyGame, play: Play[Any], heir: int | None, *, before: AnyTable | None = None) -> None:
    """Start the heir's turn if the side that had the turn is gone. `before` is the table that it was still at."""
    sides = play.table.sides()
    order = before.turn_order() if before and before.starter is not None else []
    if order and order[0] not in sides:
        play.change(starter=next((each for each in order if each in sides), None))
    if (turn := play.table.turn) is None or turn in sides:
        return
    game.inherit_turn(play, heir if heir in sides else next(iter(sides), None))
    if turn in order and play.table.turn in order[: order.index(turn)]:
        game.come_round(play)
