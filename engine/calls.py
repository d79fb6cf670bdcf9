"""Play by post: who is told that it is their move."""

from collections.abc import Iterable

from engine.base.errors import Option, RuleError
from engine.base.model import Actor
from engine.base.wording import Text
from engine.core.actions import Set
from engine.core.game import Duty
from engine.core.table import NOBODY, AnyTable
from engine.legal import duties, result

NUDGE_SECONDS = 3_600

# The sorts of move that the game waits for from each user, for themselves or a guest.
Calls = dict[int, list[str]]
# In place of a move: the game has been ended, or the rules have decided it.
ENDED = "ended"
DECIDED = "decided"


def duties_by_user(table: AnyTable | None) -> Calls:
    return _by_user(table, duties(table)) if table else {}


def calls_after(before: AnyTable | None, after: AnyTable | None, actor: Actor) -> Calls:
    """Return those who have a move to make that they did not have before. Whoever just acted needs no call.

    `before` is None where `after` is another game.
    """
    if after is None or after.settings.pace != "post":
        return {}
    if before and (news := _news(before, after)):
        told = (each.user for each in after.players if not (each.guest or each.is_unconfirmed))
        return {user: [news] for user in told if user not in (actor.user, NOBODY)}
    known = duties(before) if before and before.settings.pace == "post" else []
    calls = _by_user(after, (duty for duty in duties(after) if duty not in known))
    return {user: moves for user, moves in calls.items() if user != actor.user}


def _news(before: AnyTable, after: AnyTable) -> str | None:
    if after.ended:
        return None if before.ended else ENDED
    return DECIDED if result(after) and not result(before) else None


def calls_after_undo(before: AnyTable | None, after: AnyTable | None, actor: Actor, author: Actor | None) -> Calls:
    """Call only the one whose move was taken back. The others were called when these moves first fell due."""
    return {user: moves for user, moves in calls_after(before, after, actor).items() if author and user == author.user}


def calls_of_a_nudge(table: AnyTable, actor: Actor) -> Calls:
    """Return those whom a nudge reminds, or refuse it. A manager who is not playing can nudge a live game too."""
    is_watching = actor.user not in table.users
    if is_watching and not actor.manager:
        raise RuleError(Text("Only a player with a seat in this game can nudge."))
    if table.ended:
        raise RuleError(Text("This game has ended, so nobody owes a move."))
    if result(table):
        raise RuleError(Text("The result is in, so nobody owes a move."))
    if table.settings.pace != "post" and not is_watching:
        by_post = Option(Text("Play by post"), Set(setting="pace", value="post"))
        raise RuleError(Text("This game is played live, so I mention nobody. /table set pace changes that."), [by_post])
    # Whoever has joined a league has agreed to be asked to its games.
    due = _by_user(table, duties(table), even_unconfirmed=is_watching and table.league is not None)
    if calls := {user: moves for user, moves in due.items() if user != actor.user}:
        return calls
    if due:
        raise RuleError(Text("The game is waiting for you, and nobody else."))
    if duties(table) and any(each.is_unconfirmed for each in table.players):
        raise RuleError(Text("I mention a member who was seated only once they have played or confirmed."))
    raise RuleError(Text("Nobody owes a move just now."))


def _by_user(table: AnyTable, due: Iterable[Duty], *, even_unconfirmed: bool = False) -> Calls:
    calls: Calls = {}
    for duty in due:
        seat = table.player(duty.player)
        user = seat.user
        if seat.is_unconfirmed and not even_unconfirmed:
            user = seat.host if seat.host in table.users else NOBODY
        if user != NOBODY and duty.move not in calls.setdefault(user, []):
            calls[user].append(duty.move)
    return calls
