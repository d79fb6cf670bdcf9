"""Dice expressions such as `2d6+3` and `8d6>=5`: parsing, rolling and exact odds."""

import re
from collections.abc import Iterator

from pydantic import Field

from engine.base.errors import RuleError
from engine.base.limits import DICE_PER_ROLL, DIE_SIDES, STAT_MAX, TEXT_LENGTH
from engine.base.model import Frozen, Modifier
from engine.base.names import fold
from engine.base.text import quoted
from engine.dice import odds
from engine.dice.rolling import Dice, Purpose, plain_die

_TERM = re.compile(r"([+-]?)(?:(\d{0,12})d(\d{1,12})|(\d{1,12}))(?=[+-]|$)")


class Term(Frozen):
    count: int = Field(ge=1, le=DICE_PER_ROLL)
    sides: int = Field(ge=2, le=DIE_SIDES)
    negative: bool = False

    @property
    def sign(self) -> int:
        return -1 if self.negative else 1


class Expression(Frozen):
    """A sum of dice and a number. With `target`, it counts the dice at or above that."""

    terms: tuple[Term, ...] = ()
    plus: Modifier = 0
    target: int | None = None

    def __str__(self) -> str:
        text = "".join(f"{'-' if term.negative else '+'}{term.count}d{term.sides}" for term in self.terms)
        text += f"{self.plus:+}" if self.plus or not self.terms else ""
        return text.removeprefix("+") + ("" if self.target is None else f">={self.target}")

    def roll(self, dice: Dice, purpose: Purpose | str, *, by: str = "", secret: bool = False) -> "Result":
        rolls = [dice.numbers(plain_die(t.sides), t.count, purpose, by=by, secret=secret) for t in self.terms]
        faces = tuple(term.sign * face for term, roll in zip(self.terms, rolls, strict=True) for face in roll)
        if self.target is not None:
            return Result(faces=faces, total=sum(face >= self.target for face in faces))
        return Result(faces=faces, plus=self.plus, total=sum(faces) + self.plus)

    def distribution(self) -> odds.Distribution:
        if self.target is not None:
            term = self.terms[0]
            return odds.successes(term.count, term.sides - self.target + 1, term.sides)
        odds.require_quick(str(self), [term.sides for term in self._each_die()])
        ways: odds.Distribution = {self.plus: 1}
        for term in self._each_die():
            ways = odds.add(ways, {term.sign * face: 1 for face in range(1, term.sides + 1)})
        return ways

    def _each_die(self) -> Iterator[Term]:
        return (term for term in self.terms for _ in range(term.count))


class Result(Frozen):
    faces: tuple[int, ...] = ()
    plus: int = 0
    total: int


def parse_expression(text: str) -> Expression:
    unreadable = RuleError(f"{quoted(text)} is not dice that I can read. Try 2d6+3, or 8d6>=5 to count successes.")
    if len(text) > TEXT_LENGTH:
        raise unreadable
    compact = re.sub(r"\s*([+d-]|>=)\s*", r"\1", fold(text).replace("≥", ">="))
    body, counts, target = compact.partition(">=")
    parts = list(_TERM.finditer(body))
    if not parts or "".join(part[0] for part in parts) != body:
        raise unreadable
    dice = [(int(part[2] or 1), int(part[3]), part[1] == "-") for part in parts if part[3]]
    plus = sum(int(part[1] + part[4]) for part in parts if part[4])
    if not all(count for count, _, _ in dice) or sum(count for count, _, _ in dice) > DICE_PER_ROLL:
        raise RuleError(f"A roll holds 1 to {DICE_PER_ROLL} dice.")
    if not all(2 <= sides <= DIE_SIDES for _, sides, _ in dice):
        raise RuleError(f"A die has 2 to {DIE_SIDES:,} sides.")
    if abs(plus) > STAT_MAX:
        raise RuleError(f"Numbers stop at {STAT_MAX:,}.")
    terms = tuple(Term(count=count, sides=sides, negative=negative) for count, sides, negative in dice)
    if not counts:
        return Expression(terms=terms, plus=plus)
    if len(parts) != 1 or not terms or terms[0].negative or not target.isdecimal():
        raise RuleError("To count successes, give one kind of dice and a target, like 8d6>=5.")
    if not 1 <= int(target) <= terms[0].sides:
        raise RuleError(f"The target for a d{terms[0].sides} is 1 to {terms[0].sides}.")
    return Expression(terms=terms, target=int(target))
