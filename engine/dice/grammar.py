"""Reading dice as players of other bots type them. A refusal points at the part, and gives the nearest form."""

import contextlib
import re
from dataclasses import replace
from typing import Literal

from engine.base.errors import RuleError
from engine.base.limits import DICE_PER_ROLL, DIE_SIDES, MOST_REPEATS, STAT_MAX, TEXT_LENGTH
from engine.base.names import fold
from engine.base.text import counted, quoted, tidy
from engine.dice.formula import FUDGE, Arithmetic, Bracket, Formula, Negative, Node, Pool, Selection, Target

_LARGEST_TOTAL = 10**9
_D = "[dwкд]"
_WORD_ENDS = r"(?![^\W\d_])"
_COMPARISON = r"(?P<sign>>=|=>|≥|<=|=<|≤|==?|>|<)"
_SIGNS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "=", "x": "*", "×": "*", "÷": "/"}
_EDGE = r"(?:with )?(?P<edge>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b\.?"
_SOME_DICE = rf"(?<![^\W\d]){_D} ?(?:\d|%|f\b)"
# Words that would be a label, if they did not look like more of the roll.
_NO_LABEL = re.compile(
    r"^[-+*/×÷^%!<>=≥≤).\d]|^(?:i?e|ir|r[aor]|m[ia]|[fbpsnt]|k[hlm]?|d[hl]|c[sf])\d"
    rf"|^(?:drop|keep) (?:the )?(?:low|high|\d)|[+*/-] ?\d|{_SOME_DICE}|[<>]=? ?\d"
    r"|^(?:e|explod(?:e|es|ing)|re-?roll \d+'?s?|(?:best|worst|keep|drop|plus|minus) \d+|\W?(?:dis)?advant?a?ge?\W?)$"
)
_DENIED = re.compile(r"\b(?:no|not|without|never)\b|\bthe $")
# How other bots and hasty fingers write what we can read.
_REPAIRS = (
    (r"^(\d+)(?: | ?x ?)(?=\d*d)", r"\1#"),
    (r"^(.*) (\d+) times$", r"\2#\1"),
    (r"(?<=\d) ?(?:-l$|pl(?=\d))", "dl"),
    (r" (?:best|keep) (?=\d)", "kh"),
    (r" worst (?=\d)", "kl"),
    (r" drop (?=\d)", "dl"),
    (r" re-?roll (\d+)'?s?", r"r\1"),
    (r" explod(?:es?|ing)\b", "!"),
    (r" plus ", "+"),
    (r" minus ", "-"),
    (r" (adv|dis)[adv]*nt?a?ge?$", r" \1"),
    (r"(?<=\d)o", "0"),
    (r"([<>]=? ?\d+) ?!", r"!\1"),
    (r" ! (?=[^\W\d])", " # "),
    (r"(?<=\d) ?(?:!!|!p|![<>=]*\d+|i?e\d*\b)", "!"),
    (r"(?<=\d) ?(?:r[or]|ir)(?=[\d<>])", "r"),
    (r" ([dk])(?:rop|eep) (?:the )?([hl])(?:igh|ow)(?:est)? ?", r"\1\2"),
    (r"(?<=\d[kd])[^\W\dhl](?=\d)", ""),
    (r">= ?(\d+)(?= ?[+-] ?\d+$)", r"t\1"),
    (r" ?\[[^\]]*\]| [^\W\d]{2,}(?= ?[+-])", ""),
    (r"(?<=\d) (?:and )?(?=\d*d?\d)", "+"),
    (r"^(?:roll|[!/.]r(?:oll)?) ", ""),
    (r"^([^)]*\([^)]*)$", r"\1)"),
)


class _Unreadable(Exception):
    def __init__(self, position: int) -> None:
        self.position = position


def parse_formula(text: str) -> Formula:
    if len(text) > TEXT_LENGTH:
        raise RuleError(f"A roll holds {TEXT_LENGTH} characters.")
    text = tidy(text)
    try:
        return _Reader(text).formula()
    except _Unreadable as failure:
        part = text[failure.position :].strip()
        problem = f"I cannot read {quoted(part)} in {quoted(text)}." if part else f"{quoted(text)} stops short."
        if part == text:
            problem = f"{quoted(text)} is not dice that I can read."
        words = " Words go last, or after a #." if part != text and re.search(r"[^\W\d]{3}", part) else ""
        raise RuleError(f"{problem} {_advice(text, failure.position)}{words}") from None


def _advice(text: str, position: int) -> str:
    mended = (re.sub(pattern, new, text, flags=re.I) for pattern, new in _REPAIRS)
    for candidate in (*mended, *(text[:end] for end in range(position, 0, -1))):
        with contextlib.suppress(_Unreadable, RuleError):
            formula = _Reader(candidate).formula()
            return f"The nearest that I can read is {quoted(str(formula))}."
    return "Try 2d6+3, 4d6kh3, or 8d6>=5 to count successes."


class _Reader:
    def __init__(self, text: str) -> None:
        self._typed, self._at = text, 0
        # Letter for letter, so that a position means the same in both.
        self._text = "".join(plain if len(plain := fold(letter)) == 1 else letter for letter in text)
        self._edge: Literal["adv", "dis"] | None = None

    def formula(self) -> Formula:
        repeats = self._take(r"(\d+) ?#")
        self._take_edge()
        has_leading_sign = bool(re.match(rf" ?[+-] ?1? ?{_D}", self._text[self._at :]))
        body, target = self._comparison()
        label = self._label()
        formula = Formula(_with_edge(body, self._edge), target, int(repeats[1]) if repeats else 1, label)
        _require_within_limits(formula)
        _require_one_sort_of_result(formula)
        return replace(formula, has_leading_sign=has_leading_sign)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(rf" ?(?:{pattern})").match(self._text, self._at):
            self._at = found.end()
        return found

    def _take_edge(self) -> bool:
        if found := self._take(rf"(?P<open>[(\[])?{_EDGE}(?(open)[)\]])"):
            self._set_edge(found["edge"])
        return bool(found)

    def _set_edge(self, word: str) -> None:
        if self._edge and not word.startswith(self._edge):
            raise RuleError("Advantage and disadvantage cancel each other. Leave both out.")
        self._edge = "adv" if word.startswith("a") else "dis"

    def _comparison(self) -> tuple[Node, Target | None]:
        """A target after bare dice counts them, if one die can show it. Any other is for the total."""
        body = self._sum()
        self._take_edge()
        if not (found := self._take(rf"{_COMPARISON} ?(?P<number>[+-]?\d+)")):
            return body, None
        target = Target(_SIGNS.get(found["sign"], found["sign"]), int(found["number"]))
        if isinstance(body, Pool) and body.can_count(target):
            return replace(body, success=target), None
        return body, target

    def _sum(self) -> Node:
        node = self._product()
        while found := self._take(r"([+-])"):
            sign, right = found[1], self._product()
            while isinstance(right, Negative):
                sign, right = "-" if sign == "+" else "+", right.inner
            node = Arithmetic(node, sign, right)
        return node

    def _product(self) -> Node:
        node = self._value()
        while found := self._take(rf"([*/×÷]|x(?= ?(?:[\d(]|{_D}\d)))"):
            node = Arithmetic(node, _SIGNS.get(found[1], found[1]), self._value())
        return node

    def _value(self) -> Node:
        if found := self._take(r"([+-])"):
            return Negative(self._value()) if found[1] == "-" else self._value()
        if self._take(r"\("):
            start, (inner, target) = self._at, self._comparison()
            if target or not self._take(r"\)"):
                raise _Unreadable(start if target else self._at)
            return Bracket(inner)
        if found := self._take(rf"(\d*) ?{_D} ?(\d+|%|f(?:udge|ate)?(?![a-ce-jl-qsu-z]))"):
            return self._pool(int(found[1] or 1), found[2])
        if not (found := self._take(r"(\d+)")):
            raise _Unreadable(self._at)
        if int(found[1]) > STAT_MAX:
            raise RuleError(f"Numbers stop at {STAT_MAX:,}.")
        return int(found[1])

    def _pool(self, count: int, sides: str) -> Pool:
        sides = "100" if sides == "%" else FUDGE if sides.startswith("f") else str(int(sides))
        if sides != FUDGE and not 2 <= int(sides) <= DIE_SIDES:
            raise RuleError(f"A die has 2 to {DIE_SIDES:,} sides.")
        if not 1 <= count <= DICE_PER_ROLL:
            raise RuleError(f"A roll holds 1 to {DICE_PER_ROLL} dice.")
        pool = Pool(count, sides)
        while (changed := self._rule(pool)) is not None:
            pool = changed
        return pool

    def _rule(self, pool: Pool) -> Pool | None:
        name = f"{pool.count}d{pool.sides}"
        if self._take_edge():
            return pool
        if not pool.explodes and self._take("!"):
            return replace(pool, explodes=True)
        if found := self._take(rf"r ?{_COMPARISON}? ?(?P<number>-?\d+)"):
            reroll = Target(_SIGNS.get(found["sign"], found["sign"] or "="), int(found["number"]))
            return replace(pool, rerolls=(*pool.rerolls, _on_a_die(reroll, pool)))
        if not pool.success and (found := self._take(r"t ?(-?\d+)")):
            return replace(pool, success=_on_a_die(Target(">=", int(found[1])), pool))
        if pool.selection or not (found := self._take(rf"([kd])([hl]?) ?(\d+)|(kh|kl|dh|dl|k){_WORD_ENDS}")):
            return None
        word, count = found[4] or found[1] + found[2], int(found[3] or 1)
        keeps = word.startswith("k")
        if not 1 <= count <= pool.count - (not keeps):
            adding = f" To add a die, write {name}+d{count}." if word == "d" and count > 1 else ""
            verb = "keep" if keeps else "drop"
            raise RuleError(f"I cannot {verb} {count} of the {counted(pool.count, 'die', 'dice')} in {name}.{adding}")
        return replace(pool, selection=Selection(keeps, word in ("k", "kh", "dh"), count))

    def _label(self) -> str:
        self._take_edge()
        start = self._at
        words, _, comment = self._typed[start:].partition("#")
        if not words.strip():
            return comment.strip()
        last = re.search(rf"(?<= )(?:{_EDGE}) ?$", self._text[start : start + len(words)])
        if last and not _DENIED.search(last.string[: last.start()]):
            self._set_edge(last["edge"])
            words = words[: last.start()]
        is_set_apart = words[0] in " [:," and not re.match(r",\d", words)
        if not is_set_apart or _NO_LABEL.search(fold(words)):
            raise _Unreadable(start)
        return tidy(f"{words.strip(' :,[]')} {comment}")


def _on_a_die(target: Target, pool: Pool) -> Target:
    if not Pool(1, pool.sides).can_count(target):
        raise RuleError(f"A d{pool.sides} shows {pool.faces[0]} to {pool.faces[-1]}, so “{target}” picks out no dice.")
    return target


def _with_edge(node: Node, edge: Literal["adv", "dis"] | None) -> Node:
    """Advantage goes to the first die."""
    match node:
        case Pool():
            return replace(node, edge=edge)
        case Negative() | Bracket():
            return replace(node, inner=_with_edge(node.inner, edge))
        case Arithmetic() if Formula(node.left).pools:
            return replace(node, left=_with_edge(node.left, edge))
        case Arithmetic():
            return replace(node, right=_with_edge(node.right, edge))
    return node


def _require_within_limits(formula: Formula) -> None:
    if not formula.pools:
        sides = formula.body if isinstance(formula.body, int) and 2 <= formula.body <= DIE_SIDES else 20
        raise RuleError(f"There are no dice in that. Try d{sides}, 2d6+3, shard or 3 skill.")
    if not 1 <= formula.repeats <= MOST_REPEATS:
        raise RuleError(f"A roll can be repeated 1 to {MOST_REPEATS} times.")
    if formula.dice > DICE_PER_ROLL:
        raise RuleError(f"A roll holds 1 to {DICE_PER_ROLL} dice, and that is {formula.dice:,}.")
    if _largest(formula.body) > _LARGEST_TOTAL:
        raise RuleError(f"That could come to over {_LARGEST_TOTAL:,}, where totals stop.")


def _require_one_sort_of_result(formula: Formula) -> None:
    """A target at the end of `3d10+2d10 t7` is meant for all five dice, and would count only the last two."""
    match formula.body:
        case Arithmetic(Pool(success=None) as first, "+", Pool(success=Target()) as last) if first.sides == last.sides:
            both = Formula(Arithmetic(replace(first, success=last.success), "+", last))
            raise RuleError(f"That adds one lot's pips to another's successes. To count both, write {both}.")


def _largest(node: Node) -> int:
    """An upper bound on its size, with no explosion."""
    match node:
        case Pool():
            return node.count * node.faces[-1]
        case Arithmetic(sign="*"):
            return _largest(node.left) * _largest(node.right)
        case Arithmetic():
            return _largest(node.left) + (0 if node.sign == "/" else _largest(node.right))
        case Negative() | Bracket():
            return _largest(node.inner)
    return node
