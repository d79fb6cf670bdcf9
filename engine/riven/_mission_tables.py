"""The tables that missions are drawn from, and what the bot reads in their rows."""

import bisect
import functools
import itertools
import math
import re
import zlib
from collections.abc import Sequence
from importlib import resources

from engine.base._languages import own_words
from engine.base._own_names import ours_among
from engine.base.limits import NAME_LENGTH
from engine.base.names import exactly, fold
from engine.base.text import _lower, tidy
from engine.base.wording import ENGLISH, Language
from engine.core.play import Play
from engine.dice.rolling import Purpose
from engine.dice.tables import RandomTable, filled_in
from engine.riven.state import POWER_NAMES, Goal, RivenTable
from engine.shared.rolls import _with_ours
from engine.shared.table_files.reader import read_tables

# not a message: a player's own table of the same name takes the place of one
PLACE, GOAL, BAND, TWIST, COMPLICATION = NAMES = tuple(
    f"Mission {each}" for each in ("Place", "Goal", "Enemy Band", "Twist", "Complication")
)
_ROW = Purpose(key="row of {table}", words="row of {table}")
_A_GOAL = re.compile(
    r"(?P<words>.+) \((?:(?P<leader>leader down)|(?P<rounds>[1-9]\d?) rounds?"
    r"|(?:(?P<tests>[1-9]\d?) )?(?:(?P<attribute>might|agility|wit|power|arcana|tech) )?tests?)\)\.?",
    re.I,
)
_A_TWIST = re.compile(r"(?P<words>.+) \((?P<sign>[+-])1 enemy\)\.?", re.I)
_UNNAMED_BAND = ("Leader", "Fighter", "Shooter")  # not a message: they are stored as models' names


@functools.cache
def our_tables(flavour: str) -> list[RandomTable]:
    return read_tables(resources.files(__package__).joinpath(f"{flavour}.md").read_text("utf-8")).tables


@functools.cache
def tables_in(flavour: str, language: Language) -> list[RandomTable]:
    return [
        table.but(
            name=own_words(table.name, language),
            rows=tuple(row.but(text=_row_in(language, table.name, row.text)) for row in table.rows),
        )
        for table in our_tables(flavour)
    ]


def _row_in(language: Language, table: str, row: str) -> str:
    """Translate a row of ours. The rule in its brackets is notation, and stays as it is."""
    if table == BAND:
        words, names = band_of(row)
        return f"{own_words(words, language)} ({', '.join(own_words(each, language) for each in names)})"
    found = _A_GOAL.fullmatch(row) or _A_TWIST.fullmatch(row)
    words = found["words"] if found else row
    return own_words(words, language) + row.removeprefix(words)


def draw(play: Play[RivenTable], name: str, own: Sequence[RandomTable], seen: Sequence[int] = ()) -> tuple[str, int]:
    """Return a row and its mark. It is one that has not been `seen`, or else one of those seen longest ago."""
    english = our_tables(play.table.settings.flavour)
    known = _with_ours(own, english, tables_in(play.table.settings.flavour, play.language))
    table = exactly(name, known)
    # A row of ours has one mark in every language.
    marked = ours_among(name, own) or exactly(name, english)
    assert table is not None and marked is not None
    marks = [zlib.crc32(row.text.encode()) for row in marked.rows]
    ages = [max((position for position, each in enumerate(seen) if each == mark), default=-1) for mark in marks]
    chances = table.chances()
    scale = math.lcm(*(each.denominator for each in chances))
    ends = list(
        itertools.accumulate(int(each * scale) * (age == min(ages)) for each, age in zip(chances, ages, strict=True))
    )
    chosen = bisect.bisect_right(ends, play.dice.draw(ends[-1], _ROW.of(table=own_words(name, play.language))))
    with play.dice.never_asked_for():
        return filled_in(table.rows[chosen], known, play.dice), marks[chosen]


def goal_of(row: str, heroes: int) -> Goal:
    """Read what a row ends with, as in `(Wit tests)`, `(leader Down)` or `(4 rounds)`. With none, any tests count."""
    usual = min(heroes, 6) + 2
    if not (found := _A_GOAL.fullmatch(row)):
        return Goal(words=row, sort="tests", need=usual)
    if found["leader"]:
        return Goal(words=found["words"], sort="leader")
    if found["rounds"]:
        return Goal(words=found["words"], sort="rounds", need=int(found["rounds"]))
    attribute = _lower(found["attribute"] or "")
    fields = {"words": found["words"], "sort": "tests", "need": found["tests"] or usual}
    return Goal.model_validate(
        fields | {"attribute": "power" if attribute in POWER_NAMES.values() else attribute or None}
    )


def band_of(row: str, language: Language = ENGLISH) -> tuple[str, Sequence[str]]:
    """Return a band's description, and the names in its brackets: a leader, a fighter and a shooter."""
    found = re.fullmatch(r"(.+) \(([^(),]+),([^(),]+),([^(),]+)\)\.?", row)
    names = [tidy(each) for each in found.groups()[1:]] if found else []
    is_named = found and all(fold(each) and len(each) <= NAME_LENGTH for each in names)
    return (
        (found[1], names) if found and is_named else (row, tuple(own_words(each, language) for each in _UNNAMED_BAND))
    )


def twist_of(row: str) -> tuple[str, int]:
    """Return a twist's words, and how many enemies it brings or takes away."""
    found = _A_TWIST.fullmatch(row)
    return (found["words"], int(f"{found['sign']}1")) if found else (row, 0)
