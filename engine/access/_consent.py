"""With `undo: ask`, whose tap a step needs. Each function returns those of whom one must agree, or nobody."""

from collections.abc import Sequence

from engine.base.model import Action, Actor, Event
from engine.base.names import by_id
from engine.core.actions import Adjust, Join, Leave, RemovePiece, SeatMember, SetCounter
from engine.core.events import Adjusted, CounterSet, SettingChanged
from engine.core.table import AnyTable, Piece, Player
from engine.registry import GAMES
from engine.shared.ending import result_of


def to_undo(table: AnyTable | None, actor: Actor, author: Actor | None, *, has_rolled: bool) -> list[Player]:
    is_own = author is not None and author.user == actor.user
    return _opponents(table, actor) if has_rolled or not is_own or _is_anothers_result(table, actor) else []


def _is_anothers_result(table: AnyTable | None, actor: Actor) -> bool:
    """Return whether undoing would take league points from someone else, as it does when a loser has conceded."""
    if table is None or table.league is None or not table.ended:
        return False
    own, result = table.seat_of(actor.user), result_of(GAMES[table.game], table)
    return bool(own and result and set(result.winners) - {own.name})


def to_replace(table: AnyTable | None, actor: Actor) -> list[Player]:
    """A league game that is under way is not thrown away, or swapped for an earlier save, by one of its players."""
    return _opponents(table, actor) if table and table._is_a_league_game_under_way else []


def to_act(before: AnyTable, after: AnyTable, actor: Actor, action: Action, events: Sequence[Event]) -> list[Player]:
    """Switching the asking off needs a tap too. So does, in a league game, whatever else could turn its result."""
    opponents = _opponents(before, actor)
    if not opponents:
        return []
    settings = {event.setting for event in events if isinstance(event, SettingChanged)}
    if "undo" in settings and after.settings.undo != "ask":
        return opponents
    if before.league is None:
        return []
    adds_a_side = isinstance(action, Join | SeatMember) and len(after.contenders()) > len(before.contenders())
    if before.has_begun and (adds_a_side or before.league != after.league) and not after.ended:
        return opponents
    if isinstance(action, Leave) and before.has_begun:
        return [each for each in opponents if each.id in before.sides().keys() - after.sides().keys()]
    if not isinstance(action, Adjust | SetCounter | RemovePiece):
        return []
    owners = _whose_numbers(before, after, events)
    # On a shared phone, the everyday plus and minus are that player's own taps.
    is_everyday = isinstance(action, SetCounter) or any(
        each == action for each in GAMES[before.game].corrections(before)
    )
    return [each for each in opponents if each.id in owners and not (is_everyday and each.host == actor.user)]


def _whose_numbers(before: AnyTable, after: AnyTable, events: Sequence[Event]) -> set[int]:
    changed = {event.subject for event in events if isinstance(event, Adjusted | CounterSet)}
    changed |= {each.id for each in before.pieces} - {each.id for each in after.pieces}
    things = (by_id(each, before.things()) for each in changed)
    return {thing.owner if isinstance(thing, Piece) else thing.id for thing in things if thing}


def may_agree(opponents: Sequence[Player], asker: Actor, other: Actor) -> bool:
    return other.user != asker.user and (other.manager or any(each.user == other.user for each in opponents))


def _opponents(table: AnyTable | None, actor: Actor) -> list[Player]:
    """A guest has no phone to tap on. A manager who is playing asks like anyone else."""
    if table is None or table.settings.undo != "ask" or actor.user not in table.users:
        return []
    others = [each for each in table.players if not each.guest and each.user != actor.user]
    if others or table.league is None:
        return others
    # A league opponent who has stepped away may come back.
    gone = (each.player for each in table.bench if each.player.has_moved and not each.player.guest)
    return [each for each in gone if each.user not in table.removed]
