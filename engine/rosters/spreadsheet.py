"""Rosters from a spreadsheet: a `name` column and a column for each stat."""

import csv
import difflib
import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.base.errors import RuleError, line_error
from engine.base.limits import PIECES_PER_PLAYER
from engine.base.names import fold
from engine.base.text import quoted, tidy, whole_number
from engine.core.actions import RosterLine
from engine.core.notation import Notation, Value, make_line, put, put_number, read_lines, read_values, within_limit

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_COUNT_COLUMNS = ("count", "copies", "quantity", "qty")
_MOST_COLUMNS = 100
_BLANKS = ("", "-", "n/a", "na", "null", "none")
_YES, _NO = ("1", "yes", "y", "true", "x"), ("0", "no", "n", "false")


class Roster(NamedTuple):
    lines: tuple[RosterLine, ...]
    skipped: tuple[str, ...] = ()


def parse_roster(text: str, notation: Notation) -> Roster:
    """Read a roster, whether it is a spreadsheet or roster lines."""
    lines = io.StringIO(text, newline=None)
    for number, line in enumerate(itertools.islice(lines, _HEADER_WITHIN), 1):
        for separator in _SEPARATORS:
            cells = [fold(cell).strip("\"' ") for cell in line[:2000].split(separator)]
            if "name" in cells and len(cells) > 1:
                return _read_sheet(itertools.chain([line], lines), separator, number, notation)
    return Roster(within_limit(read_lines(text, notation)))


def _read_sheet(lines: Iterator[str], separator: str, header_line: int, notation: Notation) -> Roster:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    found: list[RosterLine] = []
    try:
        header = [fold(cell).strip("'") for cell in next(rows)]
        skipped = _foreign_columns(header, notation)
        for row in (row for row in rows if "".join(row).strip()):
            cells = [tidy(cell) for cell in row]
            is_ruling = all(re.fullmatch(r"(:?-{3,}:?|```)?", cell) for cell in cells)
            if not is_ruling and [fold(cell) for cell in cells] != header:
                found.append(_read_row(header, cells, notation))
            if len(found) > PIECES_PER_PLAYER:
                break
    except (RuleError, csv.Error) as problem:
        raise line_error(header_line + max(rows.line_num, 1) - 1, problem) from None
    return Roster(within_limit(found), skipped)


def _foreign_columns(header: list[str], notation: Notation) -> tuple[str, ...]:
    """Columns such as notes or points are left out. One that looks like a misspelled stat is an error."""
    if len(header) > _MOST_COLUMNS:
        raise RuleError(f"it has over {_MOST_COLUMNS} columns. Keep the name and the stats.")
    foreign = []
    for position, column in enumerate(header):
        if column in ("name", "type", *_COUNT_COLUMNS, *notation.words) or notation.stat(column):
            if column in header[:position]:
                raise RuleError(f"there are two {quoted(column)} columns. Keep one.")
        elif close := difflib.get_close_matches(column, ["type", *notation.vocabulary], n=1, cutoff=0.8):
            raise RuleError(f"There is no stat called {quoted(column)}. Did you mean {close[0]}? Rename that column.")
        elif column:
            foreign.append(column)
    return tuple(foreign)


def _read_row(header: list[str], cells: list[str], notation: Notation) -> RosterLine:
    if any(cells[len(header) :]):
        raise RuleError(f"it has more cells than the header's {len(header)}. Put quotes around a name with a comma.")
    name, count = "", 1
    values: dict[str, Value] = {}
    for column, cell in zip(header, cells, strict=False):
        if column == "name":
            name = re.sub(r"^'(?=[=+@-])", "", cell)
        elif fold(cell) in _BLANKS:
            continue
        elif column in _COUNT_COLUMNS:
            if (copies := whole_number(cell)) is None:
                raise RuleError(f"{column} is a whole number, not {quoted(cell)}.")
            count = copies
        elif stat := notation.stat(column):
            put_number(values, stat, cell.removeprefix("'"))
        elif column == "type":
            for field, value in read_values(cell, notation).items():
                put(values, field, value)
        elif column in notation.words:
            if fold(cell) not in (column, *_YES, *_NO):
                raise RuleError(f"{column} is yes or no, not {quoted(cell)}.")
            if fold(cell) not in _NO:
                put(values, *notation.words[column])
    if not name:
        raise RuleError("The name is empty. Fill it in, or remove the row if it is not a piece.")
    if not values:
        raise RuleError(f"{quoted(name)} has no stats. Fill one in, or remove the row if it is not a piece.")
    if fold(name) in ("total", "totals", "sum", "grand total"):
        raise RuleError(f"{quoted(name)} looks like a row of totals. Remove the row.")
    return make_line(name, values, notation, count)
