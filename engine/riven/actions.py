"""RIVEN's actions and events."""

from typing import Literal

from engine.model import Action, Event, Ref, Rolling

Likelihood = Literal["even", "likely", "unlikely"]


class Activate(Rolling):
    dice: int | None = None
    model: Ref | None = None
    mettle: int | None = None
    new: bool = False


class Test(Rolling):
    attribute: str | None = None
    model: Ref | None = None
    bonus: int | None = None


class SpendAction(Action):
    """An action that needs no test, such as a move."""

    activation: int | None = None


class AskOracle(Rolling):
    lasts = "game"

    question: str | None = None
    likelihood: Likelihood = "even"


class Activated(Event):
    name: str
    mettle: int
    faces: tuple[int, ...]
    actions: int
    keeps_turn: bool


class Tested(Event):
    name: str
    attribute: str | None
    faces: tuple[int, ...]
    value: int
    bonus: int
    total: int
    band: str
    momentum: int | None


class ActionSpent(Event):
    name: str
    left: int


class OracleAnswered(Event):
    question: str | None
    likelihood: Likelihood
    faces: tuple[int, ...]
    answer: str
