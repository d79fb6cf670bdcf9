"""A condition's value and its length as they are typed: “Frightened 2”, “Burning for 2 rounds”."""

import re

from engine.base._languages import CODES, language_for
from engine.base.errors import RuleError
from engine.base.limits import MOST_ROUNDS_OF_A_CONDITION
from engine.base.names import _english_for, fold
from engine.base.text import _lower
from engine.base.wording import Text

_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}  # not a message
_LENGTH = re.compile(rf",? \(?(?:for )?(\d{{1,9}}|{'|'.join(_NUMBERS)}) (?:more )?rounds?(?: left)?\)?\.?$", re.I)
_ANY_LENGTH = re.compile(r"(?P<name>.+?)(?: (?P<word>[^\W\d]+))? (?P<count>\d{1,9}) (?P<unit>[^\W\d]+)")
_OTHER_LENGTH = re.compile(r" \(?for \S+ (?:round|turn|activation)s?\b", re.I)
_UNITS = ("round", "turn", "actions", "activation")
_VALUE = re.compile(r"(.+) (\d{1,3})")


def without_its_rounds(text: str) -> tuple[str, int | None]:
    """Return a typed condition, and apart from it how many rounds it lasts."""
    text = _with_its_length_in_english(text)
    if not (found := _LENGTH.search(text)):
        return text, None
    rounds = _NUMBERS.get(_lower(found[1])) or int(found[1])
    if not 1 <= rounds <= MOST_ROUNDS_OF_A_CONDITION:
        raise RuleError(Text("A condition can last 1 to {most} rounds.", most=MOST_ROUNDS_OF_A_CONDITION))
    return text[: found.start()], rounds


def _with_its_length_in_english(text: str) -> str:
    """Return “Brennend für 2 Runden” as “Brennend for 2 rounds”, and anything else as it is."""
    found = _ANY_LENGTH.fullmatch(text)
    if not found or found["word"] == "for" or not _english_for(found["unit"], ("round", "rounds")):
        return text
    lead_ins = {word for code in CODES for word in fold(language_for(code).pgettext("terms", "for")).split()}
    word = found["word"] if found["word"] and fold(found["word"]) not in lead_ins else None
    return " ".join(filter(None, (found["name"], word, f"for {found['count']} rounds")))  # not a message


def warning_of_its_length(name: str) -> Text | None:
    """Return a warning for a name that gives a length which is not counted."""
    if not (_OTHER_LENGTH.search(name) or _has_a_length_in_another_language(name)):
        return None
    return Text("I count only a number of rounds, as in “Burning for 2 rounds”. This stays until it is cleared.")


def _has_a_length_in_another_language(name: str) -> bool:
    """Return whether a name goes on like “Veneno por 2 turnos” or “Wirr bis zur nächsten Aktion”."""
    later = re.findall(r"\w+", fold(name))[2:]
    units = (fold(language_for(code).pgettext("terms", unit)) for code in CODES for unit in _UNITS)
    # The stem is enough, whatever the ending.
    return bool(later) and any(word.startswith(unit[:5]) for unit in units for word in later)


def name_and_value(name: str) -> tuple[str, int | None]:
    found = _VALUE.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def is_the_same_condition(one: str, other: str) -> bool:
    """Return whether two names differ at most in their value."""
    return fold(name_and_value(one)[0]) == fold(name_and_value(other)[0])
