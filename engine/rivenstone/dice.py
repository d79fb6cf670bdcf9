"""The shard die and the skill die. Their faces are unpublished, so the defaults are stand-ins."""

import functools
import re
from collections.abc import Callable

from engine.base.errors import RuleError
from engine.base.names import _english_for, fold
from engine.base.text import listed, quoted
from engine.base.wording import Text, term
from engine.dice.rolling import Die, words_of

INCHES = {"tight": 1, "close": 2, "short": 3, "medium": 6, "long": 9, "far": 12}
MOST_ICONS = 5
SUCCESSES = ("fist", "wild")
FOCUS = "focus"
SKILL_FACES = (*SUCCESSES, FOCUS, "blank", "shield", "miss")

STAND_IN_SHARD_DIE = (
    *("close 2", "close 2", "close 3", "short 1", "short 1", "short 2"),
    *("short 2", "medium 1", "medium 1", "medium 2", "long 1", "long 1"),
)
STAND_IN_SKILL_DIE = ("fist", "fist", "wild", "focus", "blank", "blank")

_SHARD_EXPECTS = Text(
    "a range ({ranges}) and 0 to {most} icons, like short 2", ranges=listed(map(term, INCHES), "or"), most=MOST_ICONS
)
_SKILL_EXPECTS = listed(map(term, SKILL_FACES), "or")


def read_shard_face(text: str) -> str | None:
    icons, _, reach = " ".join(sorted(text.split())).partition(" ")
    known = reach if reach in INCHES else _english_for(reach, INCHES)
    return f"{known} {icons}" if known and re.fullmatch(f"[0-{MOST_ICONS}]", icons) else None


def read_skill_face(text: str) -> str | None:
    return text if text in SKILL_FACES else _english_for(text, SKILL_FACES)


@functools.lru_cache(maxsize=64)
def shard_die(faces: tuple[str, ...] | None) -> Die:
    return Die(Text("shard die"), faces or STAND_IN_SHARD_DIE, read_shard_face, _SHARD_EXPECTS, faces is None, 2)


@functools.lru_cache(maxsize=64)
def skill_die(faces: tuple[str, ...] | None) -> Die:
    sides = faces or STAND_IN_SKILL_DIE
    return Die(Text("skill die"), sides, read_skill_face, _SKILL_EXPECTS, faces is None, succeeds=SUCCESSES)


def face_list(die: Die) -> Callable[[str], tuple[str, ...]]:
    """Return a parser for all the faces of a table's own copy of `die`."""

    def parse(text: str) -> tuple[str, ...]:
        words = words_of(text)
        width = die.words_per_face
        faces = []
        for start in range(0, len(words), width):
            entry = " ".join(words[start : start + width])
            if (face := die.read(fold(entry))) is None:
                raise RuleError(
                    Text("{entry} is not a face. Each is {expected}.", entry=quoted(entry), expected=die.expects)
                )
            faces.append(face)
        if len(faces) != len(die.faces):
            raise RuleError(
                Text(
                    "List all {sides} faces, repeats included. That was {given}.",
                    sides=len(die.faces),
                    given=len(faces),
                )
            )
        return tuple(faces)

    return parse
