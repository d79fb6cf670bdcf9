"""Rosters from a spreadsheet: a `name` column and a column for each stat."""

import csv
import io
import itertools
import re
from collections.abc import Iterator

from engine.actions import RosterLine
from engine.errors import RuleError, line_error
from engine.names import fold, unknown
from engine.roster import Notation, Value, make_line, put, put_number, read_lines, read_values, within_limit
from engine.text import quoted, tidy, whole_number

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_COUNT_COLUMNS = ("count", "copies", "quantity", "qty")
_SKIPPED_COLUMNS = ("notes", "note", "comment", "comments", "points", "pts", "cost", "id", "index", "#", "no", "")
_BLANKS = ("", "-", "n/a", "na", "null", "none")
_YES, _NO = ("1", "yes", "y", "true", "x"), ("0", "no", "n", "false")


def parse_roster(text: str, notation: Notation) -> tuple[RosterLine, ...]:
    """Read a roster, whether it is a spreadsheet or roster lines."""
    lines = io.StringIO(text, newline=None)
    for number, line in enumerate(itertools.islice(lines, _HEADER_WITHIN), 1):
        for separator in _SEPARATORS:
            cells = [fold(cell).strip("\"' ") for cell in line[:2000].split(separator)]
            if "name" in cells and len(cells) > 1:
                rows = itertools.chain([line], lines)
                return within_limit(_read_rows(rows, separator, number, notation))
    return within_limit(read_lines(text, notation))


def _read_rows(lines: Iterator[str], separator: str, header_line: int, notation: Notation) -> Iterator[RosterLine]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        header = [fold(cell).strip("'") for cell in next(rows)]
        _check_header(header, notation)
        for row in rows:
            if not "".join(row).strip():
                continue
            cells = [tidy(cell) for cell in row]
            repeats_header = [fold(cell) for cell in cells] == header
            if not repeats_header and not all(re.fullmatch(r"(:?-{3,}:?)?", cell) for cell in cells):
                yield _read_row(header, cells, notation)
    except (RuleError, csv.Error) as problem:
        raise line_error(header_line + max(rows.line_num, 1) - 1, problem) from None


def _check_header(header: list[str], notation: Notation) -> None:
    for position, column in enumerate(header):
        if column in _SKIPPED_COLUMNS or column.startswith("unnamed"):
            continue
        if not (column in ("name", "type", *_COUNT_COLUMNS, *notation.words) or notation.stat(column)):
            raise RuleError(f"{unknown(column, notation.vocabulary, 'stat')} Rename that column or remove it.")
        if column in header[:position]:
            raise RuleError(f"there are two {quoted(column)} columns. Keep one.")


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
    if not values:
        raise RuleError(f"{quoted(name)} has no stats. Fill one in, or remove the row if it is not a piece.")
    if fold(name) in ("total", "totals", "sum", "grand total"):
        raise RuleError(f"{quoted(name)} looks like a row of totals. Remove the row.")
    return make_line(name, values, notation, count)
