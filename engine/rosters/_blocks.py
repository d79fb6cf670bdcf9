"""The blocks of a sheet, one under another or side by side, each with a header of its own."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.notation import Notation
from engine.rosters.headings import AS_ABOVE, OWNERS, _in_english, meaning, name_position, names_a_stat, spelled
from engine.rosters.rows import Row


class Block(NamedTuple):
    titles: list[str]
    header: Row
    rows: list[Row]


def blocks_of(above: list[Row], table: list[Row], notation: Notation) -> Iterator[Block]:
    for start, end in _side_by_side(table[0].cells, notation):
        tops, (header, *rows) = (_between(each, start, end) for each in (above, table))
        block = Block([title for row in tops if (title := title_in(row, notation))], header, [])
        for row in rows:
            if not _is_a_header(row, block.header, notation):
                block.rows.append(row)
                continue
            titles: list[str] = []
            # The title stands just above a header. A lone cell before that one may be a piece with no stats.
            if block.rows and (title := title_in(block.rows[-1], notation)):
                titles.append(title)
                block.rows.pop()
            yield block
            block = Block(titles, row, [])
        yield block


def title_in(row: Row, notation: Notation) -> str | None:
    """Return a row's one cell, or the second of two such as `Player`, `Nate`."""
    cells = [cell for cell in row.cells if spelled(cell) and cell != AS_ABOVE]
    if len(cells) == 2 and _in_english(cells[0], notation) in OWNERS and not cells[1].isdecimal():
        return cells[1]
    return cells[0] if len(cells) == 1 and any(map(str.isalpha, cells[0])) else None


def _between(rows: list[Row], start: int, end: int | None) -> list[Row]:
    return [Row(row.place, row.cells[start:end]) for row in rows if any(row.cells[start:end])]


def _side_by_side(header: list[str], notation: Notation) -> list[tuple[int, int | None]]:
    """Return the columns of each block. Two blocks each have names, and have a stat in common."""
    names = [at for at, cell in enumerate(header) if name_position([cell], notation) == 0]
    after_gaps = [at for at in range(1, len(header)) if header[at] and not header[at - 1] and any(header[:at])]
    for starts in (after_gaps, names[1:]):
        spans = list(zip([0, *starts], [*starts, None], strict=True))
        parts = [header[start:end] for start, end in spans]
        stats = [{meaning(cell, notation) for cell in part if names_a_stat(cell, notation)} for part in parts]
        have_names = all(name_position(part, notation) is not None for part in parts)
        if starts and have_names and all(left & right for left, right in itertools.pairwise(stats)):
            return spans
    return [(0, None)]


def _is_a_header(row: Row, header: Row, notation: Notation) -> bool:
    if list(map(spelled, row.cells)) == list(map(spelled, header.cells)):
        return True
    if name_position(row.cells, notation) is None or any(cell.rstrip("+").isdecimal() for cell in row.cells):
        return False
    return any(names_a_stat(cell, notation) for cell in row.cells)
