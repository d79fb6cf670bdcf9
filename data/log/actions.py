"""Actions on a channel's history, rather than on its game."""

from typing import Any

from pydantic import Field, SkipValidation

from engine.base.model import Action, UserId
from engine.core.table import AnyTable


class Undo(Action):
    kind = "Undo"
    lasts = "action"


class Redo(Action):
    kind = "Redo"
    lasts = "action"


class Meant(Action):
    """Take back the newest step, which made a piece of a mistyped name, and play it for this `piece` instead."""

    kind = "Meant"
    lasts = "action"

    piece: int


class _Allow(Action):
    """Agree to what the user `asker` asked for, which is then played as theirs."""

    kind = "Allow"
    lasts = "action"

    asker: UserId
    wish: tuple[str, dict[str, Any]]
    # The step that the table stood at.
    origin: int
    is_a_manager: bool = False


class Import(Action):
    kind = "Import"
    seats_others = True

    # The row's state is the table, so the action does not store it again.
    table: SkipValidation[AnyTable] = Field(exclude=True)
