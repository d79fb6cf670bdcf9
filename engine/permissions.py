"""Who may replace, forget or wind back a game."""

from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.core.table import AnyTable
from engine.registry import GAMES
from engine.shared.seats import no_seat


def presides(table: AnyTable, actor: Actor) -> bool:
    return actor.manager or GAMES[table.game].presides(table, actor.user)


def require_presiding(table: AnyTable | None, actor: Actor) -> None:
    """Where nobody is seated, anyone may."""
    if table is not None and any(not player.guest for player in table.players) and not presides(table, actor):
        raise RuleError("Only the GM can do that.") if table.seat_of(actor.user) else no_seat(table)


def require_replaceable(table: AnyTable | None, actor: Actor) -> None:
    if table is not None and not table.ended:
        require_presiding(table, actor)


def require_may_revert(
    now: AnyTable | None, then: AnyTable | None, actor: Actor, author: Actor | None, *, replaced: bool
) -> None:
    """Undo or redo. Anyone may take back their own step, and those who lost a game to a new one may restore it."""
    if actor.manager or (author is not None and author.user == actor.user):
        return
    if replaced and then is not None and then.seat_of(actor.user):
        return
    table = now or then
    if table is None or presides(table, actor):
        return
    if table.seat_of(actor.user):
        raise RuleError("That step is not yours, so only the GM can undo or redo it.")
    raise no_seat(table)
