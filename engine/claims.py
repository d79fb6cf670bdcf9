"""The right to take a table back, for those who lost their seat or their game to someone else's step."""

from collections.abc import Sequence

from engine.base.model import Action, Actor, Frozen, UserId
from engine.core.actions import Join, Leave, Set
from engine.core.table import AnyTable

# Only repeated imports could make more, and the oldest are the ones that matter.
_MOST_CLAIMS = 24


class Claim(Frozen):
    """`users` may undo step `seq`, which `against` took, with all that has followed it.

    If that step `replaced` their game, they may replace the new one too.
    """

    seq: int
    users: tuple[UserId, ...]
    against: UserId
    replaced: bool


def claim_of(claims: Sequence[Claim], user: int) -> Claim | None:
    return next((claim for claim in claims if user in claim.users), None)


def claims_after(
    claims: Sequence[Claim],
    seq: int,
    actor: Actor,
    action: Action,
    before: AnyTable | None,
    after: AnyTable,
    *,
    replaced: bool,
) -> tuple[Claim, ...]:
    """The claims that outlast a step, and any that it gives rise to."""
    kept = [
        claim for claim in claims if _outlasts(claim, actor, after, replaced or isinstance(action, Join | Leave | Set))
    ]
    if before is not None and (replaced or isinstance(action, Leave)):
        losers = tuple(user for user in before.users if user != actor.user and (replaced or user not in after.users))
        if replaced:
            kept = [claim.but(replaced=True) for claim in kept if claim.against == actor.user]
        if losers:
            kept.append(Claim(seq=seq, users=losers, against=actor.user, replaced=replaced))
    return tuple(kept[:_MOST_CLAIMS])


def _outlasts(claim: Claim, actor: Actor, after: AnyTable, is_set_up: bool) -> bool:
    """A claim ends when a second real user plays. One over a seat also ends when the game goes on."""
    if actor.user != claim.against and actor.user in after.users:
        return False
    return claim.replaced or is_set_up
