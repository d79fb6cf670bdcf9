"""A formula and its dice, as a card shows them."""

import re

from cogs.kit.present.markdown import faces, plain
from engine.base.text import counted, listed
from engine.dice.formula import FUDGE, TENS_AND_UNITS, Formula, Pool, Target, written
from engine.dice.throwing import Throw
from engine.freeroll import NamedDice

_SIGNS_IN_WORDS = {"+": ", plus ", "-": ", minus ", "*": " times ", "/": " divided by "}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SIGNS = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ "}
_TARGETS = {">=": "{} or more", ">": "over {}", "<=": "{} or less", "<": "under {}", "=": "exactly {}"}


def target_in_words(target: Target) -> str:
    return _TARGETS[target.sign].format(target.number)


def reading(formula: Formula) -> str:
    """How it was read, as plain text."""
    words = written(formula.body, _pool_in_words, _SIGNS_IN_WORDS.__getitem__)
    sentences = ["Read as " + re.sub(r"(?<![\w-])-+(?=[\w(])", lambda signs: "minus " * len(signs[0]), words) + "."]
    if "/" in written(formula.body):
        sentences.append("Division rounds down.")
    if formula.target:
        sentences.append(f"It succeeds if the total is {target_in_words(formula.target)}.")
    if formula.repeats > 1:
        sentences.append(f"That is rolled {formula.repeats} times.")
    if formula.has_leading_sign:
        sentences.append("For advantage or disadvantage, write d20 adv or d20 dis.")
    return " ".join(sentences)


def _pool_in_words(pool: Pool) -> str:
    sort = {FUDGE: "Fudge", TENS_AND_UNITS: "tens-and-units"}.get(pool.sides, f"{pool.sides}-sided")
    count = _NUMBERS[pool.count - 1] if pool.count <= len(_NUMBERS) else f"a pool of {pool.count}"
    rules = []
    if pool.edge:
        which, better = "it" if pool.count == 1 else "the first", "higher" if pool.edge == "adv" else "lower"
        rules.append(f"rolling {which} twice for the {better}")
    if pool.rerolls:
        again = (str(each.number) if each.sign == "=" else target_in_words(each) for each in pool.rerolls)
        rules.append(f"rolling any that is {listed(again, 'or')} once more")
    if pool.explodes:
        rules.append(f"adding a die for each {pool.faces[-1]}")
    if choice := pool.selection:
        verb, end = "keeping" if choice.keeps else "dropping", "highest" if choice.highest else "lowest"
        rules.append(f"{verb} the {end} {choice.count}")
    if pool.success:
        rules.append(f"counting each that is {target_in_words(pool.success)}")
    return ", ".join([f"{count} {sort} {'die' if pool.count == 1 else 'dice'}", *rules])


def outcome(formula: Formula, throw: Throw) -> str:
    """Plain text."""
    total = counted(throw.total, "success", "successes") if formula.counts_successes else str(throw.total)
    if formula.target is None:
        return total
    return f"{total} · {'✅ success' if formula.target.is_met_by(throw.total) else '❌ failure'}"


def working(formula: Formula, throw: Throw) -> str:
    """The formula with each pool's faces in its place, as markdown."""
    handfuls = iter(throw.handfuls)

    def shown(pool: Pool) -> str:
        handful = next(handfuls)
        kept = faces(f"{face}!" if pool.explodes and face == pool.faces[-1] else face for face in handful.kept)
        return f"{kept} ~~{plain(' '.join(map(str, handful.struck)))}~~" if handful.struck else kept

    return written(formula.body, shown, _SIGNS.__getitem__)


def other_way(other: Formula) -> str:
    """The label of the button that leads to this reading."""
    return "Compare the total instead" if other.target else "Count successes instead"


def stand_ins(wanted: Formula | NamedDice) -> list[str]:
    return [wanted.die.name] if isinstance(wanted, NamedDice) and wanted.die.stand_in else []
