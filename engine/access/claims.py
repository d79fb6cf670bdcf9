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
    If it `rewound` the table by a claim of its own, it is a redo that takes it back.
    """

    seq: int
    users: tuple[UserId, ...]
    against: UserId
    replaced: bool
    rewound: bool = False
    # Those of `users` who have since joined the new game. A seat in an imported save proves nothing.
    joined: tuple[UserId, ...] = ()


def claim_of(claims: Sequence[Claim], user: int, table: AnyTable | None, *, rewound: bool = False) -> Claim | None:
    """Return the oldest claim that a user can use now, for an undo or with `rewound` for a redo.

    A claim over a replaced game cannot be used while one of its holders, having joined the new game, sits there.
    Nor has anyone a claim at a table that a manager has removed them from.
    """
    if table and user in table.removed:
        return None
    held = (claim for claim in claims if user in claim.users and claim.rewound == rewound)
    seated = set(table.users if table else ())
    return next((claim for claim in held if rewound or seated.isdisjoint(claim.joined)), None)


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
    """Return the claims still valid after this action, and a new one for those who lost a seat or a game by it."""
    kept = [claim for claim in claims if _is_still_valid(claim, actor, action, after, replaced=replaced)]
    if isinstance(action, Join) and actor.user in after.users:
        kept = [each.but(joined=tuple({*each.joined, actor.user} & set(each.users))) for each in kept]
    if before is not None and (replaced or isinstance(action, Leave)):
        lost = _owners(before) if replaced else [user for user in before.users if user not in after.users]
        if replaced:
            kept = [claim.but(replaced=True, joined=()) for claim in kept if claim.against == actor.user]
        if losers := tuple(user for user in lost if user != actor.user and user not in after.removed):
            kept.append(Claim(seq=seq, users=losers, against=actor.user, replaced=replaced))
    return tuple(kept[:_MOST_CLAIMS])


def claims_after_undo(now: Sequence[Claim], then: Sequence[Claim]) -> tuple[Claim, ...]:
    """Return the restored state's claims, but today's to a redo, so that undoing further cannot get rid of those."""
    return (*(claim for claim in now if claim.rewound), *(claim for claim in then if not claim.rewound))[:_MOST_CLAIMS]


def claims_after_rewind(
    now: Sequence[Claim], then: Sequence[Claim], seq: int, actor: Actor, table: AnyTable | None
) -> tuple[Claim, ...]:
    """Return the restored state's claims after one is used, and a claim to a redo for those who lose `table` by it."""
    waiting = [user for claim in now if claim.rewound for user in claim.users]
    losers = tuple(user for user in dict.fromkeys([*_owners(table), *waiting]) if user != actor.user)
    returned = [Claim(seq=seq, users=losers, against=actor.user, replaced=False, rewound=True)] if losers else []
    return (*returned, *then)[:_MOST_CLAIMS]


def _owners(table: AnyTable | None) -> list[int]:
    """Return the users seated at a table, or if everyone has left, those who can come back to it."""
    if table is None:
        return []
    return table.users or [each.player.user for each in table.bench if not each.player.guest]


def _is_still_valid(claim: Claim, actor: Actor, action: Action, after: AnyTable, *, replaced: bool) -> bool:
    """Return whether a claim survives an action.

    It ends when a second real user plays. One over a seat also ends when a game with others in it goes on.
    """
    is_over_a_game = claim.replaced or claim.rewound
    if actor.user != claim.against and actor.user in after.users:
        return is_over_a_game and actor.user in claim.users and isinstance(action, Join)
    return is_over_a_game or replaced or isinstance(action, Join | Leave | Set) or set(after.users) <= {claim.against}
