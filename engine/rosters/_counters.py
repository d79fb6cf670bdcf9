"""A roster with no vocabulary, whose numbers are counters: `Red Baron: fuel 5, ammo 3`, or a sheet."""

import re
from collections.abc import Sequence

from engine.base.errors import RuleError, line_error
from engine.base.limits import MOST_COUNTERS, STAT_MAX
from engine.base.names import exactly, valid_name
from engine.base.text import content_lines, quoted, straighten, whole_number
from engine.base.wording import Text
from engine.core.actions import RosterLine
from engine.core.notation import (
    _LIST_NUMBER,
    COMMENTS,
    Notation,
    line_with_counters,
    name_and_count,
    read_count,
    within_limit,
)
from engine.core.table import Counter
from engine.shared.table_files.grids import cells_of

_A_COUNTER = re.compile(r"(?P<name>[^\d:=]+?) ?[:=]? ?(?P<value>[+-]?\d+)|(?P<first>\d+) (?P<then>[^\d:=]+)")
_EMPHASIS = re.compile(r"(\*{1,2})([^*]+)\1")
# “Bandit Guard 2” is a name, and “Brute hp 10” is not.
_COUNTERS_IN_A_NAME = re.compile(
    r",|\d \D+ \d|\S[ (]+(?:hp|xp|vp|health|life|wounds) \d|\d ?(?:hp|xp|vp)\b|= ?\d", re.I
)
_NAME_HEADINGS = ("name", "names", "piece", "pieces", "unit", "model", "character")
_COUNT_HEADINGS = ("count", "qty", "quantity", "copies")


def read_with_counters(text: str, notation: Notation) -> tuple[tuple[RosterLine, ...], tuple[str, ...]]:
    """Return the pieces, and the headings of the columns that hold no numbers."""
    unpiped = re.sub(r"(?m)^\|[-:| ]*$|^\||\|\s*?$", "", text).replace("|", "\t")
    rows = [row for row in cells_of(unpiped) or () if any(row)]
    has_headings = len(rows) > 1 or any(notation._english(row[0]) in _NAME_HEADINGS for row in rows)
    if has_headings and ":" not in rows[0][0] and not any(re.search(r"\d", cell) for cell in rows[0]):
        return _from_a_sheet(rows, notation)
    lines = (
        _on_line(number, part.strip())
        for number, line in content_lines(text)
        if not line.startswith(COMMENTS)
        for part in line.split(";")
        if part.strip()
    )
    return within_limit(lines), ()


def _on_line(number: int, text: str) -> RosterLine:
    text = straighten(text[:1_000])
    name, colon, rest = (_LIST_NUMBER.sub("", text) or text).partition(": " if ": " in text else ":")
    try:
        if not colon and _COUNTERS_IN_A_NAME.search(name):
            raise RuleError(Text("{typed} needs a colon after the name, or ; between pieces.", typed=quoted(name)))
        counters = []
        for part in filter(None, map(str.strip, re.split(r",|(?<=\d) (?=[^\d,]+\d)", rest))):
            if not (found := _A_COUNTER.fullmatch(part.rstrip("."))):
                raise RuleError(
                    Text(
                        "{typed} needs a name and a number, like “fuel 5”. /note keeps words on a piece.",
                        typed=quoted(part),
                    )
                )
            counters.append((found["name"] or found["then"], found["value"] or found["first"]))
        return _line(name, counters)
    except RuleError as problem:
        raise line_error(number, problem) from None


def _line(typed: str, numbers: Sequence[tuple[str, str]], count: int | None = None) -> RosterLine:
    counters: list[Counter] = []
    for name, text in numbers:
        if (value := whole_number(text)) is None or not 0 <= value <= STAT_MAX:
            raise RuleError(
                Text(
                    "{counter} is a whole number from 0 to {most:,}, not {typed}.",
                    counter=name,
                    most=STAT_MAX,
                    typed=quoted(text),
                )
            )
        if exactly(name, counters) or len(counters) == MOST_COUNTERS:
            raise RuleError(Text("a piece holds {most} counters, each named once.", most=MOST_COUNTERS))
        counters.append(Counter(name=valid_name(name), value=value))
    name, copies = name_and_count(_EMPHASIS.sub(r"\2", typed.strip())) if count is None else (typed, count)
    return line_with_counters(name, counters, copies)


def _from_a_sheet(rows: list[list[str]], notation: Notation) -> tuple[tuple[RosterLine, ...], tuple[str, ...]]:
    headings, *body = rows
    plain = list(map(notation._english, headings))
    names = next((column for column, heading in enumerate(plain) if heading in _NAME_HEADINGS), 0)
    body = [row + [""] * (len(headings) - len(row)) for row in body]
    others = [column for column, heading in enumerate(headings) if column != names and heading]
    numeric = [column for column in others if any(whole_number(row[column]) is not None for row in body)]
    counts = next((column for column in numeric if plain[column] in _COUNT_HEADINGS), None)

    def line(number: int, row: list[str]) -> RosterLine:
        numbers = [(headings[column], row[column]) for column in numeric if row[column] and column != counts]
        try:
            return _line(row[names], numbers, None if counts is None else read_count(row[counts] or "1"))
        except RuleError as problem:
            raise line_error(number, problem) from None

    lines = within_limit(line(number, row) for number, row in enumerate(body, 2))
    return lines, tuple(headings[column] for column in others if column not in numeric)
