"""Actions on a channel's history, rather than on its game."""

from pydantic import Field, SkipValidation

from engine.model import Action
from engine.table import AnyTable


class Undo(Action):
    lasts = "action"


class Redo(Action):
    lasts = "action"


class Import(Action):
    # The row's state is the table, so the action does not store it again.
    table: SkipValidation[AnyTable] = Field(exclude=True)
