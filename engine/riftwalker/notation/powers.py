"""A Walker's Power, and the line that it is written as: `Fireball: damage endurance; targets d6`."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine.base._languages import own_words
from engine.base.errors import RuleError, require
from engine.base.limits import MOST_ROUNDS_OF_A_CONDITION, TEXT_LENGTH
from engine.base.model import ONE_LINE, Frozen, Name
from engine.base.names import exactly, valid_name
from engine.base.text import _lower, content_lines, listed, quoted, straighten
from engine.base.wording import Language, Text, sentences
from engine.core.table import Rounds
from engine.riftwalker.notation.bestiary import MOST_FOES, POOLS, Condition, Pool
from engine.riftwalker.notation.clauses import number_of, read_condition

MOST_POWERS = 10
_MOST_TEXT = 6_000
# A fixed number up to this reaches no more than a d6 usually does.
_LIKE_A_D6 = 3
# What a Power is built from with menus. The size of a modifier is ours.
EFFECTS = (  # not a message
    *(f"damage {stat}" for stat in ("endurance", "will", "threat")),
    *(f"heal {pool}" for pool in ("any", *POOLS)),
    "condition Boosted +2 for 2 rounds",
    "condition Weakened -2 for 2 rounds",
    *(f"pass {pool}" for pool in POOLS),
)
REACHES = ("targets d6", "turns d6")  # not a message


class Power(Frozen):
    """Its damage and its healing are what the Power Die shows. `any` heals the pool that is most hurt."""

    name: Name
    damage: Literal["endurance", "will", "threat"] | None = None
    heal: Pool | Literal["any"] | None = None
    condition: Condition | None = None
    passes: Pool | None = None
    targets: Annotated[int, Field(ge=1, le=MOST_FOES)] | Literal["d6", "all"] = 1
    turns: Rounds | Literal["d6"] | None = None
    note: Annotated[str, Field(min_length=1, max_length=TEXT_LENGTH, pattern=ONE_LINE)] | None = None

    @property
    def modifier(self) -> int:
        return self.condition.modifier if self.condition else 0

    @property
    def is_for_foes(self) -> bool:
        """Whether it harms. Whatever else it does for the better is then for its user."""
        return bool(self.damage) or self.modifier < 0

    @property
    def is_for_walkers(self) -> bool:
        """Whether it only helps. One that neither harms nor helps is for anyone."""
        ends_by_a_check = self.condition is not None and self.condition.until in POOLS
        return not self.is_for_foes and bool(self.heal or self.passes or self.modifier or ends_by_a_check)

    @property
    def fits_a_framework(self) -> bool:
        """Whether it has up to two effects on one target, or one effect on d6 targets or for d6 turns."""
        effects = sum(map(bool, (self.damage, self.heal, self.modifier, self.passes)))
        spreads = [each for each in (self.targets, self.turns) if each not in (None, 1)]
        if not spreads:
            return effects <= 2 and not (self.damage and self.heal)
        is_modest = spreads[0] == "d6" or (isinstance(spreads[0], int) and spreads[0] <= _LIKE_A_D6)
        return effects <= 1 and not self.passes and len(spreads) == 1 and is_modest

    def clauses(self) -> Iterator[str]:  # not a message
        """Yield what it does, in the notation."""
        values = (self.damage, self.heal, self.condition, self.passes, self.targets != 1 and self.targets, self.turns)
        for word, value in zip(_CLAUSES, (*values, self.note), strict=True):
            if value:
                yield f"{word} {value}"

    def _said_in(self, language: Language) -> Self:
        """Return a Power of ours with its names in a language."""
        condition = self.condition and self.condition.but(name=own_words(self.condition.name, language))
        return self.but(name=own_words(self.name, language), condition=condition)

    def __str__(self) -> str:
        return f"{self.name}: {'; '.join(self.clauses())}"

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        require(not self.condition or self.condition.pool != "checked", "a Power's condition names its pool")
        return self


def read_powers(text: str) -> tuple[Power, ...]:
    """Read Powers, a line each. `|` or `;` can also come before the next one's name."""
    if len(text) > _MOST_TEXT:
        raise RuleError(Text("That is more text than {most} Powers can hold.", most=MOST_POWERS))
    powers: list[Power] = []
    for name, clauses in _by_name(text):
        if exactly(name, powers):
            raise RuleError(Text("{power} is written twice. Keep one.", power=name))
        try:
            powers.append(_power(name, clauses))
        except RuleError as problem:
            raise RuleError(Text("{power}: {problem}", power=name, problem=str(problem))) from None
    if not powers:
        raise RuleError(_HOW)
    return tuple(powers)


def built_power(effect: str, also: str | None) -> Power | None:
    """Return a nameless Power of one or two clauses, or None if the author's rule does not allow them together."""
    try:
        power = _power("?", [effect, also] if also else [effect])
    except RuleError:
        return None
    if power.turns and power.condition:
        power = power.but(condition=power.condition.but(rounds=None))
    return power if power.fits_a_framework else None


def _by_name(text: str) -> list[tuple[str, list[str]]]:
    found: list[tuple[str, list[str]]] = []
    for _, line in content_lines(text):
        for position, part in enumerate(re.split(r"[;|]", straighten(line))):
            if ":" not in part and not re.match(" *note ", part, re.I):
                part = _A_DASH.sub(": ", part, count=1)
            name, colon, rest = part.partition(":")
            name = name.strip(" *_`")
            # At the start of a line a Power can be called Heal.
            is_a_clause = (
                _A_CLAUSE.match(part.strip()) and (position or not colon) and not _A_CLAUSE.match(rest.strip())
            )
            if colon and (not is_a_clause or not found):
                found.append((valid_name(name), []))
                part = rest
            elif not found:
                raise RuleError(_HOW)
            part = part.strip(" *_`.")
            found[-1][1].extend(filter(None, [part] if re.match("note", part, re.I) else _A_COMMA.split(part)))
    return found


def _power(name: str, clauses: list[str]) -> Power:
    fields: dict[str, Any] = {}
    for clause in clauses:
        if _ANOTHER.search(clause):
            raise RuleError(Text("{text} looks like two Powers. Put | between them.", text=quoted(clause)))
        if not (found := _A_CLAUSE.match(clause)):
            known = Text("Its clauses can be {words}.", words=listed(_CLAUSES, "or"))
            raise RuleError(sentences(Text("I do not know the clause {text}.", text=quoted(clause)), known, _WAYS))
        word = _SAME.get(_lower(found[1]), _lower(found[1]))
        field, read = _CLAUSES[word]
        if field in fields:
            raise RuleError(Text("{word} is given twice. Keep one.", word=word))
        fields[field] = read(clause[found.end() :])
    if not fields.keys() - {"targets", "turns"}:
        raise RuleError(Text("it does nothing. Give it a clause like “damage will” or “heal might”."))
    power = Power(name=name, **fields)
    if power.is_for_foes and power.modifier <= 0 and power.condition and power.condition.until in POOLS:
        raise RuleError(Text("a foe rolls no checks, so end its condition like “for 2 rounds”."))
    return power


def _one_of(word: str, *choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        # The size is always the Power Die's.
        choice = re.sub(r"^1?d6(?: to | |$)| 1?d6$", "", _lower(text))
        if choice in choices or (not choice and "any" in choices):
            return choice or "any"
        if not choice:
            raise RuleError(Text("after {word} comes {choices}.", word=word, choices=listed(choices, "or")))
        takes = Text("{word} takes {choices}, not {text}.", word=word, choices=listed(choices, "or"), text=quoted(text))
        size = Text("A Power always does what its Power Die shows.")
        raise RuleError(sentences(takes, size) if re.search(r"\d", choice) else takes)

    return read


def _how_many(word: str, most: int, *others: str) -> Callable[[str], int | str]:
    def read(text: str) -> int | str:
        if (choice := _lower(text).replace("1d6", "d6")) in others:
            return choice
        if not 1 <= (number := number_of(text)) <= most:
            raise RuleError(
                Text(
                    "{word} takes {choices} or a number up to {most}, not {text}.",
                    word=word,
                    choices=listed(others, "or"),
                    most=most,
                    text=quoted(text),
                )
            )
        return number

    return read


def _condition(text: str) -> Condition:
    if (condition := read_condition(text)).pool == "checked":
        raise RuleError(Text("name the pool that its condition is for, like “Blessed +2 mind”."))
    return condition


def _note(text: str) -> str:
    if not 0 < len(text) <= TEXT_LENGTH:
        raise RuleError(Text("a note holds 1 to {most:,} characters.", most=TEXT_LENGTH))
    return text


_HOW = Text("Write a Power as its name, a colon and its clauses, like “Fireball: damage endurance; targets d6”.")
_WAYS = Text("One is “Fireball: damage endurance; targets d6”, and /power define alone builds one from menus.")
# Other spellings of the clauses' words.
_SAME = {"damages": "damage", "heals": "heal", "passes": "pass", "target": "targets", "rounds": "turns"}
# Each clause's word, with its field and its reader.
_CLAUSES: dict[str, tuple[str, Callable[[str], object]]] = {
    "damage": ("damage", _one_of("damage", "endurance", "will", "threat")),
    "heal": ("heal", _one_of("heal", *POOLS, "any")),
    "condition": ("condition", _condition),
    "pass": ("passes", _one_of("pass", *POOLS)),
    "targets": ("targets", _how_many("targets", MOST_FOES, "d6", "all")),
    "turns": ("turns", _how_many("turns", MOST_ROUNDS_OF_A_CONDITION, "d6")),
    "note": ("note", _note),
}
_A_WORD = "|".join([*_CLAUSES, *_SAME])
_A_DASH = re.compile(rf" - (?=(?:{_A_WORD})\b)", re.I)
_A_CLAUSE = re.compile(rf"({_A_WORD})\b:? *", re.I)
_A_COMMA = re.compile(rf", *(?=(?:{_A_WORD}) )", re.I)
_ANOTHER = re.compile(rf" \S+: *(?:{_A_WORD}) ", re.I)
