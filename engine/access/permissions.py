"""Who may replace, forget or wind back a game."""

from collections.abc import Set

from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.wording import Text
from engine.core.table import AnyTable
from engine.registry import GAMES
from engine.shared.seats import _require_not_removed, no_seat


def presides(table: AnyTable, actor: Actor) -> bool:
    return actor.manager or GAMES[table.game].presides(table, actor.user)


def require_presiding(table: AnyTable | None, actor: Actor) -> None:
    """Refuse whoever does not preside. Where nobody is seated anyone does, and where the GM has gone, anyone seated."""
    if table is None or not table.users or presides(table, actor):
        return
    if actor.user not in table.users:
        raise no_seat(table)
    if any(GAMES[table.game].presides(table, user) for user in table.users):
        raise RuleError(Text("Only the GM can do that."))


def require_replaceable(table: AnyTable | None, actor: Actor) -> None:
    if table is not None and not table.ended:
        if table.users:
            _require_not_removed(table, actor)
        require_presiding(table, actor)


def require_may_revert(
    now: AnyTable | None, then: AnyTable | None, actor: Actor, author: Actor | None, *, replaced: bool
) -> None:
    """Refuse an undo or a redo, except by the step's author, whoever presides, or a player whose game it replaced."""
    if actor.manager:
        return
    _require_not_removed(now, actor)
    if author is not None and author.user == actor.user:
        return
    given_up = then.seat_of(author.user) if author and now and then and author.user not in now.users else None
    if given_up and given_up.is_unconfirmed:
        raise RuleError(
            Text("{player} has said no to that seat, and only they can take it back.", player=given_up.name)
        )
    if replaced and then is not None and then.seat_of(actor.user):
        return
    table = now or then
    if table is None or presides(table, actor):
        return
    if table.seat_of(actor.user):
        raise RuleError(Text("That step is not yours, so only the GM can undo or redo it."))
    raise no_seat(table)


def _require_removals_to_hold(now: AnyTable | None, then: AnyTable | None, actor: Actor) -> None:
    """Refuse to wind one game to a state in which a manager's removals differ."""
    if now and then and now.removed != then.removed and not actor.manager:
        raise RuleError(Text("That would overrule a manager who removed or seated a player, so it takes a manager."))


def must_agree_to_forgetting(played: Set[int], actor: Actor) -> Set[int]:
    """Return whose agreement it takes to delete a channel's games, given everyone who has played there."""
    if actor.manager:
        return set()
    if played and actor.user not in played:
        raise RuleError(Text("Only those who have played in this channel can ask to delete its games."))
    return played - {actor.user}
