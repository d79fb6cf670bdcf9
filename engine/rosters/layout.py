"""Finding the table in a text: its separator, its header, and which way round it is."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.base.errors import RuleError, line_error
from engine.base.limits import PIECES_PER_PLAYER, SHEET_COLUMNS
from engine.base.text import tidy, whole_number
from engine.core.flattened import AFTER_A_NAME, USE_THE_FORM
from engine.core.notation import COMMENTS, Notation
from engine.rosters.headings import NAME, TYPE, meaning, name_position, spelled

_SEPARATORS = ",;\t|"
_HEADER_WITHIN, _LONGEST_HEADER, _MOST_ROWS = 50, 2_000, 4 * PIECES_PER_PLAYER
_CORNERS = ("", "stat", "stats", "attribute", "attributes")
_RULING = re.compile(r"(?::?[-=+]+:?|```\w*)?")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(\S(?:.*\S)?)\1")


class Row(NamedTuple):
    """`place` is where to look for it, as in `Line 3`."""

    place: str
    cells: list[str]


def find_table(text: str, notation: Notation) -> list[Row] | None:
    """The header, then a row for each piece. None if the text is no table."""
    lines = io.StringIO(text, newline=None).readlines()
    if len(filled := [line for line in lines if line.strip()]) == 1:
        return _unflattened(filled[0].strip(), notation)
    unlikely, nameless = None, None
    for number, separator, cells in _candidates(lines):
        name = name_position(cells)
        if (corner := _corner(cells, name, lines[number : number + _HEADER_WITHIN], separator, notation)) is not None:
            return _transposed(_rows(lines, number, separator), corner)
        if name is not None and any(meaning(cell, notation) for cell in cells[:name] + cells[name + 1 :]):
            return _rows(lines, number, separator)
        if name is not None and (spelled(cells[name]) == NAME or ":" not in lines[number - 1]):
            unlikely = unlikely or (number, separator)
        elif name is None and _heads_stats(cells, notation):
            nameless = nameless or (number, separator)
    # A header with no stat in it is still the best place to say what is wrong.
    if unlikely:
        return _rows(lines, *unlikely)
    return _named_by_a_blank(_rows(lines, *nameless), notation) if nameless else None


def has_a_header(text: str) -> bool:
    return any(name_position(cells) is not None for _, _, cells in _candidates(text.splitlines()))


def _candidates(lines: Sequence[str]) -> Iterator[tuple[int, str, list[str]]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for separator in _SEPARATORS:
            if len(cells := line[:_LONGEST_HEADER].split(separator)) > 1 and any(map(spelled, cells)):
                yield number, separator, cells


def _corner(cells: list[str], name: int | None, below: Sequence[str], separator: str, notation: Notation) -> int | None:
    """In a sheet with a column for each piece, the position of the column that names the stats."""
    first = next(position for position, cell in enumerate(cells) if spelled(cell))
    corner = first if name == first or spelled(cells[first]) in _CORNERS else first - 1
    pieces = [cell for cell in cells[corner + 1 :] if spelled(cell)]
    if corner < 0 or not pieces or any(_names_a_stat(cell, notation) for cell in pieces):
        return None
    rows = (line[:_LONGEST_HEADER].split(separator) for line in below)
    labels = [row[corner] for row in rows if len(row) > corner + 1 and spelled(row[corner]).strip("-:")]
    is_a_title = any(spelled(label) == NAME for label in labels)
    return corner if not is_a_title and any(_names_a_stat(label, notation) for label in labels) else None


def _heads_stats(cells: Sequence[str], notation: Notation) -> bool:
    is_a_roster_line = any(AFTER_A_NAME.search(cell.rstrip().rstrip(":")) for cell in cells)
    return (
        not is_a_roster_line
        and not cells[0].lstrip().startswith(COMMENTS)
        and any(_names_a_stat(cell, notation) for cell in cells)
    )


def _named_by_a_blank(rows: list[Row], notation: Notation) -> list[Row]:
    """People often leave the cell above the names empty."""
    header, *pieces = rows
    at = next((at for at, cell in enumerate(header.cells) if cell), 0) - 1
    names = [row.cells[at] for row in pieces if at < len(row.cells)]
    if at < 0 or not any(re.search(r"[^\W\d]", name) and spelled(name) not in notation.words for name in names):
        raise RuleError(f"{header.place}: I see stats, but no column of names. Put Name at the top of that column.")
    return [Row(header.place, [*header.cells[:at], NAME, *header.cells[at + 1 :]]), *pieces]


def _names_a_stat(cell: str, notation: Notation) -> bool:
    """Not a word such as Champion, which may be a piece's name."""
    return meaning(cell, notation) not in (None, *notation.words)


def _rows(lines: Sequence[str], header_line: int, separator: str) -> list[Row]:
    reader, rows = csv.reader(lines[header_line - 1 :], delimiter=separator, skipinitialspace=True), list[Row]()
    try:
        for cells in (cells for cells in reader if "".join(cells).strip()):
            if any(cells[SHEET_COLUMNS:]):
                raise RuleError(f"it has over {SHEET_COLUMNS} columns. Keep the name and the stats.")
            if len(rows) > _MOST_ROWS:
                raise RuleError(f"that is over {PIECES_PER_PLAYER} pieces, the most that a player can have.")
            if row := _tidied(cells[:SHEET_COLUMNS], separator):
                rows.append(Row(f"Line {header_line + reader.line_num - 1}", row))
    except (RuleError, csv.Error) as problem:
        raise line_error(header_line + max(reader.line_num, 1) - 1, problem) from None
    return rows


def _tidied(cells: Sequence[str], separator: str) -> list[str] | None:
    """None for a ruling."""
    row = [tidy(cell) for cell in cells]
    if separator == "|":
        row = [found[2] if len(cell) < 100 and (found := _EMPHASIS.fullmatch(cell)) else cell for cell in row]
    return None if all(map(_RULING.fullmatch, row)) else row


def _transposed(rows: list[Row], corner: int) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    columns = [[(row.cells[at : at + 1] or [""])[0] for row in rows] for at in range(corner, width)]
    pieces = [Row(f"Column {number}", cells) for number, cells in enumerate(columns[1:], corner + 2) if any(cells)]
    return [Row(f"Column {corner + 1}", [NAME, *columns[0][1:]]), *pieces]


def _unflattened(line: str, notation: Notation) -> list[Row] | None:
    """A table on one line has lost its line breaks. They are found again where there is only one place for each."""
    words = [word for word in re.split(r"[\s,;|]+", line[:_LONGEST_HEADER]) if word][:4]
    starts_with_headings = name_position(words) is not None and any(_names_a_stat(word, notation) for word in words)
    if not starts_with_headings or any(":" in word.strip(":-") or re.search(r"\w:$", word) for word in words):
        return None
    for separator in _SEPARATORS:
        cells = line.split(separator)
        if name_position(cells) is not None and all(_is_only_a_heading(cell, notation) for cell in cells):
            return _rows([line], 1, separator)
        rows = _between_bars(cells) if separator == "|" and not cells[0] else _parted(cells, notation)
        if rows and '"' not in line and name_position(rows[0]) is not None:
            tidied = filter(None, (_tidied(row, separator) for row in rows[: _MOST_ROWS + 1]))
            return [Row(f"Row {number}", row) for number, row in enumerate(tidied, 1)]
    raise RuleError(f"That looks like a table all on one line, and I cannot tell where its rows end. {USE_THE_FORM}")


def _is_only_a_heading(cell: str, notation: Notation) -> bool:
    return (
        bool(meaning(cell, notation)) or name_position([cell]) == 0 or bool(re.fullmatch(r"[^\s\d-]*", spelled(cell)))
    )


def _between_bars(cells: list[str]) -> list[list[str]] | None:
    """Each row of a Markdown table ends in what looks like an empty cell, and the ruling shows its width."""
    size = next((at - 1 for at, cell in enumerate(cells) if cell.strip() and _RULING.fullmatch(cell.strip())), 0)
    if size < 2 or (len(cells) - 1) % size:
        return None
    rows = [cells[start : start + size] for start in range(1, len(cells), size)]
    return None if any(row[-1].strip() for row in rows) else [row[:-1] for row in rows]


def _parted(cells: list[str], notation: Notation) -> list[list[str]] | None:
    """Where two rows meet, a cell holds the end of one and the start of the next. That end must be one word."""
    odd = (at for at, cell in enumerate(cells) if " " in cell.strip() and not meaning(cell, notation))
    last = next((at for at in odd if name_position([cells[at]]) is None), 0)
    heading, _, start = cells[last].strip().partition(" ")
    if not last or (len(cells) - 1) % last or not (sense := meaning(heading, notation)):
        return None
    rows = [[*cells[:last], heading]]
    for position in range(last + 1, len(cells) - last, last):
        *middle, joint = cells[position : position + last]
        end, _, following = joint.strip().partition(" ")
        is_a_value = spelled(end) in notation.words if sense == TYPE else whole_number(end.rstrip("+")) is not None
        # With its last cell empty, a row would take a name such as “3 Hounds” apart.
        if not is_a_value or not following or (joint[0] == " " and not cells[1].startswith(" ")):
            return None
        rows.append([start, *middle, end])
        start = following
    return [*rows, [start, *cells[-last:]]]
