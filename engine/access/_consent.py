"""With `undo: ask`, whose tap a step needs. Each function returns those of whom one must agree, or nobody."""

from collections.abc import Sequence

from engine.base.model import Action, Actor, Event
from engine.base.names import by_id
from engine.core.actions import Adjust, RemovePiece, SetCounter
from engine.core.events import Adjusted, CounterSet
from engine.core.table import AnyTable, Piece, Player
from engine.registry import GAMES


def to_undo(table: AnyTable | None, actor: Actor, author: Actor | None, *, has_rolled: bool) -> list[Player]:
    is_own = author is not None and author.user == actor.user
    return _opponents(table, actor) if has_rolled or not is_own else []


def to_act(before: AnyTable, after: AnyTable, actor: Actor, action: Action, events: Sequence[Event]) -> list[Player]:
    """Switching the asking off needs a tap too, and in a league game so does a correction to an opponent's numbers."""
    opponents = _opponents(before, actor)
    if not opponents or after.settings.undo != "ask":
        return opponents
    if before.league is None or not isinstance(action, Adjust | SetCounter | RemovePiece):
        return []
    changed = {event.subject for event in events if isinstance(event, Adjusted | CounterSet)}
    changed |= {each.id for each in before.pieces} - {each.id for each in after.pieces}
    things = (by_id(each, before.things()) for each in changed)
    owners = {thing.owner if isinstance(thing, Piece) else thing.id for thing in things if thing}
    # On a shared phone, the everyday plus and minus are that player's own taps.
    is_everyday = isinstance(action, SetCounter) or any(
        each == action for each in GAMES[before.game].corrections(before)
    )
    return [each for each in opponents if each.id in owners and not (is_everyday and each.host == actor.user)]


def may_agree(opponents: Sequence[Player], asker: Actor, other: Actor) -> bool:
    return other.user != asker.user and (other.manager or any(each.user == other.user for each in opponents))


def _opponents(table: AnyTable | None, actor: Actor) -> list[Player]:
    """A guest has no phone to tap on. A manager who is playing asks like anyone else."""
    if table is None or table.settings.undo != "ask" or actor.user not in table.users:
        return []
    return [each for each in table.players if not each.guest and each.user != actor.user]
