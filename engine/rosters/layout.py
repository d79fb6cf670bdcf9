"""Finding the table in a text: its separator, its header, and which way round it is."""

import functools
import io
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.base.errors import RuleError
from engine.base.text import quoted
from engine.base.wording import Text
from engine.core.flattened import AFTER_A_NAME
from engine.core.notation import COMMENTS, Notation
from engine.rosters.headings import (
    AS_ABOVE,
    AS_ON_THE_LEFT,
    COUNT,
    NAME,
    TYPE,
    _in_english,
    meaning,
    name_position,
    names_a_stat,
    spelled,
)
from engine.rosters.one_line import unflattened
from engine.rosters.rows import LONGEST_HEADER, SEPARATORS, Row, rows_of, tidied_row

_HEADER_WITHIN = 50
_CORNERS = ("", "stat", "stats", "attribute", "attributes")
_NO_PIECE = ("score", "value", "current", "maximum", "rating", "total")


class Sheet(NamedTuple):
    """`table` is the header, then a row for each piece."""

    above: list[Row]
    table: list[Row]


def find_table(text: str, notation: Notation) -> list[Row] | None:
    """Return the header, then a row for each piece. None if the text is no table."""
    return sheet.table if (sheet := find_sheet(text, notation)) else None


def find_sheet(text: str, notation: Notation) -> Sheet | None:
    lines = io.StringIO(text, newline=None).readlines()
    if len(filled := [line for line in lines if line.strip()]) == 1:
        return Sheet([], table) if (table := unflattened(filled[0].strip(), notation)) else None
    unlikely = nameless = None
    # Each line may be looked at from every line above it.
    split = {each: [line[:LONGEST_HEADER].split(each) for line in lines[: 2 * _HEADER_WITHIN]] for each in SEPARATORS}
    is_a_stat = functools.cache(lambda cell: names_a_stat(cell, notation))
    for number, separator, cells in _candidates(lines):
        name = name_position(cells, notation)
        below = split[separator][number : number + _HEADER_WITHIN]
        if (corner := _corner(cells, name, below, is_a_stat, notation)) is not None:
            return _titled(lines, number, separator, _transposed(rows_of(lines, number, separator), corner))
        if name is not None and any(meaning(cell, notation) for cell in cells[:name] + cells[name + 1 :]):
            return _titled(lines, number, separator, _upright(rows_of(lines, number, separator), notation))
        if name is not None and (
            _in_english(cells[name], notation) == NAME or not re.search(r"[:\d]", lines[number - 1])
        ):
            unlikely = unlikely or (number, separator)
        elif name is None and _heads_stats(cells, notation):
            nameless = nameless or (number, separator)
    # A header with no stat in it is still the best place to say what is wrong.
    if unlikely:
        return _titled(lines, *unlikely, _upright(rows_of(lines, *unlikely), notation))
    if nameless:
        return _titled(lines, *nameless, _named_by_a_blank(_upright(rows_of(lines, *nameless), notation), notation))
    return None


def _titled(lines: Sequence[str], header_line: int, separator: str, table: list[Row]) -> Sheet:
    place = table[0].place
    above = (tidied_row(line[:LONGEST_HEADER].split(separator), separator) for line in lines[: header_line - 1])
    return Sheet([Row(place, [cell.strip(f'"{AS_ON_THE_LEFT}') for cell in row]) for row in above if row], table)


def headings_known(text: str, notation: Notation) -> int:
    """Count how many of a table's headings mean something in a game, the name aside."""
    try:
        table = find_table(text, notation)
    except RuleError:
        return 0
    return sum(meaning(cell, notation) not in (None, COUNT, TYPE) for cell in table[0].cells) if table else 0


def _candidates(lines: Sequence[str]) -> Iterator[tuple[int, str, list[str]]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for separator in SEPARATORS:
            if len(cells := line[:LONGEST_HEADER].split(separator)) > 1 and any(map(spelled, cells)):
                yield number, separator, cells


def _corner(
    cells: list[str], name: int | None, below: list[list[str]], is_a_stat: Callable[[str], bool], notation: Notation
) -> int | None:
    """Return which column names the stats, in a sheet with a column for each piece."""
    first = next(position for position, cell in enumerate(cells) if spelled(cell))
    corner = first if name == first or _in_english(cells[first], notation) in _CORNERS else first - 1
    pieces = [cell for cell in cells[corner + 1 :] if spelled(cell)]
    if corner < 0 or not pieces or any(map(is_a_stat, pieces)):
        return None
    labels = {row[corner] for row in below if len(row) > corner + 1}
    is_a_title = any(_in_english(label, notation) == NAME for label in labels)
    return corner if not is_a_title and any(map(is_a_stat, labels)) else None


def _heads_stats(cells: Sequence[str], notation: Notation) -> bool:
    is_a_roster_line = any(AFTER_A_NAME.search(cell.rstrip().rstrip(":")) for cell in cells)
    return (
        not is_a_roster_line
        and not cells[0].lstrip().startswith(COMMENTS)
        and any(names_a_stat(cell, notation) for cell in cells)
    )


def _named_by_a_blank(rows: list[Row], notation: Notation) -> list[Row]:
    """Head the column of names, whose top cell people often leave empty."""
    header, *pieces = rows
    at = next((at for at, cell in enumerate(header.cells) if cell), 0) - 1
    names = [row.cells[at] for row in pieces if at < len(row.cells)]
    if at < 0 or not any(re.search(r"[^\W\d]", name) and spelled(name) not in notation.words for name in names):
        raise RuleError(
            Text(
                "{place}: I see stats, but no column of names. Put Name at the top of that column.", place=header.place
            )
        )
    return [Row(header.place, [*header.cells[:at], NAME, *header.cells[at + 1 :]]), *pieces]


def _upright(rows: list[Row], notation: Notation) -> list[Row]:
    """Join a header that takes two rows, as where Stats stands over Harvest and War."""
    header, *pieces = (Row(row.place, [cell.replace(AS_ON_THE_LEFT, "") for cell in row.cells]) for row in rows)
    name = name_position(header.cells, notation)
    lower = pieces[0].cells if pieces else []
    if name is None or not lower or any(map(spelled, lower[name : name + 1])) or not _heads_stats(lower, notation):
        return [header, *pieces]
    pairs = itertools.zip_longest(header.cells, lower, fillvalue="")
    return [Row(header.place, [below if spelled(below) else above for above, below in pairs]), *pieces[1:]]


def _transposed(rows: list[Row], corner: int) -> list[Row]:
    width = max(corner + 1, *(len(row.cells) for row in rows))
    turned = {AS_ABOVE: "", AS_ON_THE_LEFT: AS_ABOVE}
    columns = [[(row.cells[at : at + 1] or [""])[0] for row in rows] for at in range(corner, width)]
    columns = [[turned.get(cell, cell) for cell in cells] for cells in columns]
    if odd := next((cells[0] for cells in columns[1:] if spelled(cells[0]) in _NO_PIECE), None):
        raise RuleError(
            Text(
                "{place}: {typed} is where a piece's name should be. Keep one column for each piece, under its name.",
                place=rows[0].place,
                typed=quoted(odd),
            )
        )
    columns[0][0] = NAME
    numbered = enumerate(columns, corner + 1)
    return [Row(Text("Column {number}", number=number), cells) for number, cells in numbered if any(cells)]
