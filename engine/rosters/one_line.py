"""A table that was pasted into an option, and so has lost its line breaks."""

import re

from engine.base.errors import RuleError
from engine.base.text import whole_number
from engine.base.wording import Text, sentences
from engine.core.flattened import USE_THE_FORM
from engine.core.notation import Notation
from engine.rosters.headings import (
    TYPE,
    meaning,
    name_position,
    names_a_stat,
    spelled,
)
from engine.rosters.rows import LONGEST_HEADER, MOST_ROWS, RULING, SEPARATORS, Row, rows_of, tidied_row


def unflattened(line: str, notation: Notation) -> list[Row] | None:
    """Find the line breaks again, where there is only one place for each."""
    words = [word for word in re.split(r"[\s,;|]+", line[:LONGEST_HEADER]) if word][:4]
    starts_with_headings = name_position(words, notation) is not None and any(
        names_a_stat(word, notation) for word in words
    )
    if not starts_with_headings or any(":" in word.strip(":-") or re.search(r"\w:$", word) for word in words):
        return None
    parts = re.split(r"\s*[|;]\s*", line.strip("|; "))
    if len(parts) > 1 and "," in parts[0]:
        # With commas between its cells, a bar or a semicolon can only end a row.
        return rows_of(parts, 1, ",")
    for separator in SEPARATORS:
        cells = line.split(separator)
        if name_position(cells, notation) is not None and all(_is_only_a_heading(cell, notation) for cell in cells):
            return rows_of([line], 1, separator)
        rows = _between_bars(cells) if separator == "|" and not cells[0] else _parted(cells, notation)
        if rows and '"' not in line and name_position(rows[0], notation) is not None:
            tidied = filter(None, (tidied_row(row, separator) for row in rows[: MOST_ROWS + 1]))
            return [Row(Text("Row {number}", number=number), row) for number, row in enumerate(tidied, 1)]
    problem = Text("That looks like a table all on one line, and I cannot tell where its rows end.")
    raise RuleError(sentences(problem, USE_THE_FORM))


def _is_only_a_heading(cell: str, notation: Notation) -> bool:
    return (
        bool(meaning(cell, notation))
        or name_position([cell], notation) == 0
        or bool(re.fullmatch(r"[^\s\d-]*", spelled(cell)))
    )


def _between_bars(cells: list[str]) -> list[list[str]] | None:
    """Each row of a Markdown table ends in what looks like an empty cell, and the ruling shows its width."""
    size = next((at - 1 for at, cell in enumerate(cells) if cell.strip() and RULING.fullmatch(cell.strip())), 0)
    if size < 2 or (len(cells) - 1) % size:
        return None
    rows = [cells[start : start + size] for start in range(1, len(cells), size)]
    return None if any(row[-1].strip() for row in rows) else [row[:-1] for row in rows]


def _parted(cells: list[str], notation: Notation) -> list[list[str]] | None:
    """Where two rows meet, a cell holds the end of one and the start of the next. That end must be one word."""
    odd = (at for at, cell in enumerate(cells) if " " in cell.strip() and not meaning(cell, notation))
    last = next((at for at in odd if name_position([cells[at]], notation) is None), 0)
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
