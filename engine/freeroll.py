"""Rolls and odds that need no table: a formula, or some of a game's own dice."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from engine.base.errors import RuleError
from engine.base.limits import DICE_PER_ROLL
from engine.base.model import Action
from engine.base.names import _english_for, fold
from engine.base.text import quoted, tidy
from engine.base.wording import Text, term
from engine.core.game import AnyGame
from engine.core.table import AnyTable
from engine.dice.expression import Expression, Result
from engine.dice.formula import Formula
from engine.dice.grammar import parse_formula
from engine.dice.labels import changes_a_roll
from engine.dice.odds import Distribution, chance, require_quick, successes, total_of
from engine.dice.outcomes import _is_light, distribution
from engine.dice.rolling import Chance, Dice, Die, face_in_words
from engine.dice.throwing import FREE_ROLL, throw
from engine.registry import GAMES

_NAMED = re.compile(r"(\d{1,12})? ?(?:x )?([a-z]{2,}?)s?(?:[ -](?:die|dice))?(?: ?#.*| [^\W\d][^\d]*)?")
_LABEL = re.compile(r"\d* ?(?:x )?[^\W\d]+(?:[ -]dic?e\b)? ?#?", re.I)
_TRANSLATED = re.compile(r"(?P<count>\d*)(?P<name>[^\d#]+)(?P<label>#.*|)")
_DICE_NAMES = ("shard die", "skill die", "skill dice", "Shard Die", "Shard Dice")  # not a message
# More totals than this are listed in ranges.
_MOST_ROWS = 1_000
_RANGES = 40
_LONG_TAIL = Fraction(1, 1_000)


@dataclass(frozen=True)
class NamedDice:
    die: Die
    count: int
    label: str = ""

    def __str__(self) -> str:
        if self.count == 1:
            return term(self.die.name)
        plural = re.sub(r"\b([Dd])ie$", r"\1ice", self.die.name)
        return Text("{count} {dice}", count=self.count, dice=term(plural))


Wanted = Expression | Formula | NamedDice


@dataclass(frozen=True)
class Odds:
    """`measure` is what the rows count. `bands` groups them where the game has names for totals.

    A row is a total, a range such as `10 to 19`, or a tail such as `31+`. `to_succeed` is for a total's target.
    """

    measure: str
    rows: dict[str, Fraction]
    bands: dict[str, Fraction]
    average: Fraction | None = None
    to_succeed: Fraction | None = None


def understand(text: str, table: AnyTable | None, *, offered: Collection[str] = GAMES) -> Formula | NamedDice:
    """Read a formula, or some of a game's own dice. `offered` has the keys of the games that can be started."""
    if named := _NAMED.fullmatch(fold(text)):
        sources = [(GAMES[table.game], table.settings)] if table else []
        # Two games have a shard die, so those on offer go first.
        games = sorted(GAMES.values(), key=lambda game: game.key not in offered)
        sources += [(game, game.defaults) for game in games]
        for game, settings in sources:
            if die := game.named_dice(settings).get(named[2]):
                if not 1 <= (count := int(named[1] or 1)) <= DICE_PER_ROLL:
                    raise RuleError(Text("A roll holds 1 to {most} dice.", most=DICE_PER_ROLL))
                return NamedDice(die, count, _label_of_named(text))
    try:
        return parse_formula(text)
    except RuleError:
        found = _TRANSLATED.fullmatch(tidy(text))
        if not found or not (name := _english_for(found["name"], _DICE_NAMES)):
            raise
        return understand(f"{found['count']}{name} {found['label']}".strip(), table, offered=offered)


def _label_of_named(text: str) -> str:
    words = _LABEL.sub("", tidy(text).partition("#")[0], count=1).strip()
    if changes_a_roll(fold(words)) or fold(words) in ("twice", "thrice"):
        raise RuleError(
            Text(
                "A game's own dice take no rules, so I cannot read {words}. If it is only a label, put it after a #.",
                words=quoted(words),
            )
        )
    return _LABEL.sub("", tidy(text), count=1).strip()


def read(text: str, table: AnyTable | None, *, offered: Collection[str] = GAMES) -> Wanted:
    """Read as `understand` does, but give a plain sum or count as an `Expression`."""
    wanted = understand(text, table, offered=offered)
    if isinstance(wanted, NamedDice) or wanted.target or wanted.repeats > 1:
        return wanted
    return wanted.as_expression or wanted


def roll(wanted: Wanted, source: Chance) -> Result | tuple[str, ...]:
    """Roll the dice. The total of repeats is their sum."""
    return roll_with(wanted, Dice(Action(), source, real=False))


def roll_with(wanted: Wanted, dice: Dice) -> Result | tuple[str, ...]:
    if isinstance(wanted, Expression):
        return wanted.roll(dice, FREE_ROLL)
    if isinstance(wanted, Formula):
        throws = throw(wanted, dice).throws
        kept = (face for each in throws for handful in each.handfuls for face in handful.kept)
        return Result(faces=tuple(kept), total=sum(each.total for each in throws))
    faces = dice.roll(wanted.die, wanted.count, FREE_ROLL)
    return Result(faces=tuple(map(int, faces)), total=sum(map(int, faces))) if faces[0].isdecimal() else faces


def band(wanted: Wanted, total: int, table: AnyTable | None) -> str | None:
    """Return what the table's game calls this total, if anything."""
    expression = wanted.as_expression if isinstance(wanted, Formula) else wanted
    if not table or not isinstance(expression, Expression):
        return None
    name = GAMES[table.game].band(expression, total)
    return name and term(name)


def is_quick(wanted: Formula | NamedDice) -> bool:
    """Return whether its odds take only milliseconds."""
    return isinstance(wanted, NamedDice) or _is_light(wanted)


def odds_of(wanted: Wanted, table: AnyTable | None) -> Odds:
    if isinstance(wanted, NamedDice):
        return _odds_of_named(wanted)
    expression: Expression | None
    if isinstance(wanted, Expression):
        expression = wanted
        counts = wanted.target is not None
        ways = wanted.distribution()
    else:
        expression = wanted.as_expression
        counts = wanted.counts_successes
        ways = distribution(wanted)
    target = wanted.target if isinstance(wanted, Formula) else None
    return Odds(
        "successes" if counts else "total",
        _rows(ways, has_a_tail=isinstance(wanted, Formula) and any(pool.explodes for pool in wanted.pools)),
        _bands(expression, ways, GAMES[table.game]) if table and expression else {},
        _average(ways),
        chance(ways, target.is_met_by) if target else None,
    )


def _odds_of_named(wanted: NamedDice) -> Odds:
    die = wanted.die
    count = wanted.count
    if die.faces[0].isdecimal():
        faces = list(map(int, die.faces))
        require_quick(str(wanted), [max(faces) - min(faces) + 1] * count)
        ways = total_of(faces, count)
        return Odds("total", _rows(ways), {}, _average(ways))
    if count == 1:
        sides = Counter(die.faces)
        return Odds("face", {face_in_words(face): Fraction(sides[face], len(die.faces)) for face in sides}, {})
    if not die.succeeds:
        raise RuleError(Text("The faces of the {die} do not add up. Ask for the odds of one.", die=term(die.name)))
    ways = successes(count, sum(face in die.succeeds for face in die.faces), len(die.faces))
    return Odds("successes", _rows(ways), {}, _average(ways))


def _average(ways: Distribution) -> Fraction:
    return Fraction(sum(total * each for total, each in ways.items()), sum(ways.values()))


def _rows(ways: Distribution, *, has_a_tail: bool = False) -> dict[str, Fraction]:
    totals = sorted(ways)
    everything = sum(ways.values())
    tail: list[int] = []
    rare = everything * _LONG_TAIL if has_a_tail else 0
    while rare >= ways[totals[-1]]:
        rare -= ways[totals[-1]]
        tail.append(totals.pop())
    width = 1 if len(totals) <= _MOST_ROWS else math.ceil((totals[-1] - totals[0] + 1) / _RANGES)
    groups = [list(group) for _, group in itertools.groupby(totals, lambda total: (total - totals[0]) // width)]
    named = {_range(group[0], group[-1]): group for group in groups}
    if tail:
        named[f"{tail[-1]}+" if len(tail) > 1 else str(tail[0])] = tail
    return {name: Fraction(sum(map(ways.__getitem__, group)), everything) for name, group in named.items()}


def _range(low: int, high: int) -> str:
    return str(low) if low == high else Text("{low} to {high}", low=low, high=high)


def _bands(expression: Expression, ways: Distribution, game: AnyGame) -> dict[str, Fraction]:
    names = {total: term(name) for total in sorted(ways) if (name := game.band(expression, total))}
    return {
        name: chance(ways, {t for t in names if names[t] == name}.__contains__)
        for name in dict.fromkeys(names.values())
    }
