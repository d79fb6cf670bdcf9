"""Rolls and odds that need no table: an expression, or some of a game's own dice."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from engine.base.errors import RuleError
from engine.base.limits import DICE_PER_ROLL
from engine.base.model import Action
from engine.base.names import fold
from engine.core.table import AnyTable
from engine.dice.expression import Expression, Result, parse_expression
from engine.dice.odds import Distribution, chance, require_quick, successes, total_of
from engine.dice.rolling import Chance, Dice, Die, Purpose
from engine.registry import GAMES, offered_games

FREE_ROLL = Purpose(key="roll", words="roll")

_NAMED = re.compile(r"(\d{1,12})? ?(?:x )?([a-z]{2,}?)s?(?:[ -](?:die|dice))?")


@dataclass(frozen=True)
class NamedDice:
    die: Die
    count: int

    def __str__(self) -> str:
        if self.count == 1:
            return self.die.name
        plural = re.sub(r"\b([Dd])ie$", r"\1ice", self.die.name)
        return f"{self.count} {plural}"


@dataclass(frozen=True)
class Odds:
    """`measure` is what the rows count. `bands` groups them where the game has names for totals."""

    measure: str
    rows: dict[str, Fraction]
    bands: dict[str, Fraction]


def read(text: str, table: AnyTable | None) -> Expression | NamedDice:
    if named := _NAMED.fullmatch(fold(text)):
        sources = [(GAMES[table.game], table.settings)] if table else []
        # Two games have a shard die, so those on offer go first.
        sources += [(game, game.defaults) for game in (*offered_games().values(), *GAMES.values())]
        for game, settings in sources:
            if die := game.named_dice(settings).get(named[2]):
                if not 1 <= (count := int(named[1] or 1)) <= DICE_PER_ROLL:
                    raise RuleError(f"A roll holds 1 to {DICE_PER_ROLL} dice.")
                return NamedDice(die, count)
    expression = parse_expression(text)
    if not expression.terms:
        raise RuleError(f"There are no dice in that. Try d{max(expression.plus, 2)}, 2d6+3, shard or 3 skill.")
    return expression


def roll(wanted: Expression | NamedDice, source: Chance) -> Result | tuple[str, ...]:
    dice = Dice(Action(), source, real=False)
    if isinstance(wanted, Expression):
        return wanted.roll(dice, FREE_ROLL)
    faces = dice.roll(wanted.die, wanted.count, FREE_ROLL)
    return Result(faces=tuple(map(int, faces)), total=sum(map(int, faces))) if faces[0].isdecimal() else faces


def band(wanted: Expression | NamedDice, total: int, table: AnyTable | None) -> str | None:
    return GAMES[table.game].band(wanted, total) if table and isinstance(wanted, Expression) else None


def odds_of(wanted: Expression | NamedDice, table: AnyTable | None) -> Odds:
    if isinstance(wanted, Expression):
        measure, ways = "total" if wanted.target is None else "successes", wanted.distribution()
    else:
        die, count = wanted.die, wanted.count
        if die.faces[0].isdecimal():
            faces = list(map(int, die.faces))
            require_quick(str(wanted), [max(faces) - min(faces) + 1] * count)
            measure, ways = "total", total_of(faces, count)
        elif die.succeeds and count > 1:
            measure, ways = (
                "successes",
                successes(count, sum(face in die.succeeds for face in die.faces), len(die.faces)),
            )
        elif count == 1:
            return Odds("face", {face: Fraction(n, len(die.faces)) for face, n in Counter(die.faces).items()}, {})
        else:
            raise RuleError(f"The faces of the {die.name} do not add up. Ask for the odds of one.")
    return Odds(measure, _chances(ways), _bands(wanted, ways, table))


def _chances(ways: Distribution) -> dict[str, Fraction]:
    everything = sum(ways.values())
    return {str(total): Fraction(ways[total], everything) for total in sorted(ways)}


def _bands(wanted: Expression | NamedDice, ways: Distribution, table: AnyTable | None) -> dict[str, Fraction]:
    names = {total: name for total in sorted(ways) if (name := band(wanted, total, table))}
    return {
        name: chance(ways, {t for t in names if names[t] == name}.__contains__)
        for name in dict.fromkeys(names.values())
    }
