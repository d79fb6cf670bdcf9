"""A step that waits for an opponent's tap."""

from collections.abc import Sequence

from data.log.entry import Entry
from engine.access._consent import may_agree
from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.text import listed
from engine.base.wording import Text
from engine.core.events import Allowed
from engine.core.table import Player


class NeedsATap(RuleError):
    """`step` is what would be played, or with `is_an_undo`, taken back. Nothing has changed."""

    def __init__(self, opponents: Sequence[Player], step: Entry, *, is_an_undo: bool) -> None:
        super().__init__(
            Text("That is for {players} to allow.", players=listed((each.name for each in opponents), "or"))
        )
        self.opponents = opponents
        self.step = step
        self.is_an_undo = is_an_undo


def require_a_tap(
    opponents: Sequence[Player], asker: Actor, other: Actor | None, step: Entry, *, is_an_undo: bool
) -> list[Allowed]:
    """Refuse a step unless it needs nobody, or `other` can agree to it. Return what the step then says of that."""
    if not opponents:
        return []
    if other is None or not may_agree(opponents, asker, other):
        raise NeedsATap(opponents, step, is_an_undo=is_an_undo)
    return [Allowed(player=asker.name)]
