"""RIVEN's actions and events."""

from typing import Literal

from engine.base.model import Action, Event, Ref, Rolling

Likelihood = Literal["even", "likely", "unlikely"]


class Activate(Rolling):
    kind = "riven.Activate"

    dice: int | None = None
    model: Ref | None = None
    mettle: int | None = None
    new: bool = False


class Test(Rolling):
    kind = "riven.Test"

    attribute: str | None = None
    model: Ref | None = None
    bonus: int | None = None


class SpendAction(Action):
    """An action that needs no test, such as a move."""

    kind = "riven.SpendAction"

    activation: int | None = None


class AskOracle(Rolling):
    kind = "riven.AskOracle"
    lasts = "game"

    question: str | None = None
    likelihood: Likelihood = "even"


class Activated(Event):
    kind = "riven.Activated"
    player_fields = ("name",)

    name: str
    mettle: int
    faces: tuple[int, ...]
    actions: int
    keeps_turn: bool


class Tested(Event):
    kind = "riven.Tested"
    player_fields = ("name",)

    name: str
    attribute: str | None
    faces: tuple[int, ...]
    value: int
    bonus: int
    total: int
    band: str
    momentum: int | None


class ActionSpent(Event):
    kind = "riven.ActionSpent"

    name: str
    left: int


class OracleAnswered(Event):
    kind = "riven.OracleAnswered"

    question: str | None
    likelihood: Likelihood
    faces: tuple[int, ...]
    answer: str
