"""One row of a spreadsheet as a piece."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.base.errors import RuleError
from engine.base.names import fold
from engine.base.text import quoted
from engine.base.wording import Text, term
from engine.core.actions import RosterGroup, RosterLine
from engine.core.notation import Notation, Value, make_line, put, put_number, read_count, read_values
from engine.rosters._labels import names_an_owner, read_label, word_in_a_cell
from engine.rosters._sections import without_emphasis
from engine.rosters.headings import (
    BLANKS,
    COUNT,
    NAME,
    NO,
    NO_RESULT,
    OWNER,
    ROLE,
    TYPE,
    YES,
    _in_english,
    singular,
)

_SUMS = re.compile(r"(?:sub-? ?|grand )?totals?(?: (?:points|pts|cost|models))?|sum|average")


class Piece(NamedTuple):
    line: RosterLine
    groups: list[RosterGroup]


def read_row(senses: list[str | None], cells: list[str], notation: Notation, *, has_unread_numbers: bool) -> Piece:
    if any(cells[len(senses) :]):
        raise RuleError(
            Text(
                "it has more cells than the header's {count}. Put quotes around a name with a comma.", count=len(senses)
            )
        )
    name = ""
    count = None
    values: dict[str, Value] = {}
    labels = []
    for sense, cell in zip(senses, map(without_emphasis, cells), strict=False):
        if sense and cell == NO_RESULT:
            raise RuleError(
                Text("its {stat} is a formula with no result. Open the workbook and save it again.", stat=term(sense))
            )
        if sense == NAME:
            name = _name_in(cell, notation)
        elif sense is None or fold(cell) in BLANKS:
            continue
        elif sense in (OWNER, ROLE):
            labels.append((sense, cell))
        elif sense == COUNT:
            count = read_count(cell)
        elif stat := notation.stat(sense):
            put_number(values, stat, cell.removeprefix("'"))
        elif sense == TYPE:
            for field, value in read_values(singular(cell, notation), notation).items():
                put(values, field, value)
        else:
            _read_a_tick(values, sense, cell, notation)
    for _, cell in labels:
        if word := word_in_a_cell(cell, notation):
            put(values, *notation.words[word])
    _require_a_piece(name, cells, has_stats=bool(values) or has_unread_numbers)
    # An unread column may yet give a stat that the game requires.
    line = make_line(name, values, replace(notation, required=()) if has_unread_numbers else notation, count)
    return Piece(line, [group for sense, cell in labels if (group := _group(sense, cell, line, notation))])


def _name_in(cell: str, notation: Notation) -> str:
    if _SUMS.fullmatch(_in_english(cell, notation)):
        raise RuleError(Text("{name} looks like a row of totals. Remove the row.", name=quoted(cell)))
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _require_a_piece(name: str, cells: list[str], *, has_stats: bool) -> None:
    if not name and len(text := list(filter(None, cells))) == 1 and " " in text[0]:
        raise RuleError(Text("{typed} is not a piece. Remove it, or give it a name and stats.", typed=quoted(text[0])))
    if not name:
        raise RuleError(Text("The name is empty. Fill it in, or remove the row if it is not a piece."))
    if not has_stats:
        raise RuleError(
            Text("{name} has no stats. Fill one in, or remove the row if it is not a piece.", name=quoted(name))
        )


def _group(sense: str, cell: str, line: RosterLine, notation: Notation) -> RosterGroup | None:
    """Return the group of a cell that the game's words do not account for."""
    if sense == ROLE:
        if any(field in line.values for field, _ in notation.words.values()):
            return None
        return RosterGroup(name=cell, sort="owner" if notation.has_sides else "type")
    word, says_more = read_label(cell, notation, is_a_cell=True)
    if (word and not says_more) or (not word and word_in_a_cell(cell, notation)):
        return None
    return RosterGroup(name=cell, sort="comment" if word and not names_an_owner(cell) else "owner")


def _read_a_tick(values: dict[str, Value], word: str, cell: str, notation: Notation) -> None:
    field, value = notation.words[word]
    if named := notation.word(cell):
        put(values, *notation.words[named])
    elif notation._english(cell) not in (*YES, *NO):
        raise RuleError(Text("{word} is yes or no, not {typed}.", word=term(word), typed=quoted(cell)))
    elif notation._english(cell) in YES:
        put(values, field, value)
    elif value is False:
        # What is no hero is an enemy.
        put(values, field, True)
