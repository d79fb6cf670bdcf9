"""Rosters from a spreadsheet: a name and some stats for each piece."""

import re
from typing import NamedTuple

from engine.base.errors import RuleError
from engine.base.names import fold
from engine.base.text import quoted, whole_number
from engine.core.actions import RosterLine
from engine.core.notation import Notation, Value, make_line, put, put_number, read_lines, read_values, within_limit
from engine.rosters.headings import BLANKS, COUNT, NAME, TYPE, meanings, spelled
from engine.rosters.layout import Row, find_table

_YES, _NO = ("1", "yes", "y", "true", "x"), ("0", "no", "n", "false")


class Roster(NamedTuple):
    lines: tuple[RosterLine, ...]
    skipped: tuple[str, ...] = ()


def parse_roster(text: str, notation: Notation) -> Roster:
    """Read a roster, whether it is a spreadsheet or roster lines."""
    if table := find_table(text, notation):
        return _read_sheet(table[0], table[1:], notation)
    return Roster(within_limit(read_lines(text, notation)))


def _read_sheet(header: Row, rows: list[Row], notation: Notation) -> Roster:
    headings, place = list(map(spelled, header.cells)), header.place
    rows = [row for row in rows if list(map(spelled, row.cells)) != headings]
    columns = [[row.cells[at] for row in rows if at < len(row.cells)] for at in range(len(headings))]
    found = []
    try:
        senses = meanings(header.cells, columns, notation)
        for row in rows:
            place = row.place
            found.append(_read_row(senses, row.cells, notation))
    except RuleError as problem:
        raise RuleError(f"{place}: {problem}") from None
    skipped = (heading for heading, sense in zip(headings, senses, strict=True) if heading and not sense)
    return Roster(within_limit(found), tuple(skipped))


def _read_row(senses: list[str | None], cells: list[str], notation: Notation) -> RosterLine:
    if any(cells[len(senses) :]):
        raise RuleError(f"it has more cells than the header's {len(senses)}. Put quotes around a name with a comma.")
    name, count = "", 1
    values: dict[str, Value] = {}
    for sense, cell in zip(senses, cells, strict=False):
        if sense == NAME:
            name = re.sub(r"^'(?=[=+@-])", "", cell)
        elif sense is None or fold(cell) in BLANKS:
            continue
        elif sense == COUNT:
            if (copies := whole_number(fold(cell).strip("x× "))) is None:
                raise RuleError(f"the count is a whole number, not {quoted(cell)}.")
            count = copies
        elif stat := notation.stat(sense):
            put_number(values, stat, cell.removeprefix("'"))
        elif sense == TYPE:
            for field, value in read_values(cell, notation).items():
                put(values, field, value)
        else:
            _read_a_tick(values, sense, cell, notation)
    if not name:
        raise RuleError("The name is empty. Fill it in, or remove the row if it is not a piece.")
    if not values:
        raise RuleError(f"{quoted(name)} has no stats. Fill one in, or remove the row if it is not a piece.")
    if fold(name) in ("total", "totals", "sum", "grand total"):
        raise RuleError(f"{quoted(name)} looks like a row of totals. Remove the row.")
    return make_line(name, values, notation, count)


def _read_a_tick(values: dict[str, Value], word: str, cell: str, notation: Notation) -> None:
    field, value = notation.words[word]
    if fold(cell) not in (word, *_YES, *_NO):
        raise RuleError(f"{word} is yes or no, not {quoted(cell)}.")
    if fold(cell) not in _NO:
        put(values, field, value)
    elif value is False:
        # What is no hero is an enemy.
        put(values, field, True)
