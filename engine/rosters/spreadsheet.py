"""Rosters from a spreadsheet: a name and some stats for each piece."""

import re
from typing import NamedTuple

from engine.base.errors import RuleError, line_error
from engine.base.limits import PIECES_PER_PLAYER
from engine.base.names import fold
from engine.base.text import quoted
from engine.base.wording import Text
from engine.core.actions import RosterGroup, RosterLine, UnreadColumn
from engine.core.notation import Notation
from engine.rosters._blocks import Block, blocks_of, title_in
from engine.rosters._cells import read_row
from engine.rosters._labels import names_a_group, read_label, word_in_a_cell
from engine.rosters._sections import Cell, Sections, undecorated
from engine.rosters._tabs import tabs_in
from engine.rosters._typed import read_typed
from engine.rosters.headings import (
    AS_ABOVE,
    AS_ON_THE_LEFT,
    BLANKS,
    COUNT,
    NAME,
    NO,
    NO_RESULT,
    OWNER,
    ROLE,
    TYPE,
    YES,
    meanings,
    name_position,
    spelled,
)
from engine.rosters.layout import find_sheet
from engine.rosters.rows import MOST_ROWS, Row

_DITTOS = (AS_ABOVE, '"')
_WITHOUT_MARKS = str.maketrans("", "", AS_ABOVE + AS_ON_THE_LEFT)
_A_NUMBER = re.compile(r"'?[-+−x×]?\d")
_ROW_NUMBERS = ("#", "no", "nr", "id", "row", "index")
# not a message
_MAY_BE_A_COUNT = ("number", "num", "#", "no", "nr", "models", "x", "×", "group size", "unit size", "squad size")
_NPC = "NPC"  # not a message
_NO_STAT = re.compile(r"\b(?:points?|pts|cost|price|gold|xp|level|lvl|age|base|size|page|total|id)\b")
_NO_RESULT = Text("it has a formula with no result. Open the workbook and save it again.")


class Roster(NamedTuple):
    lines: tuple[RosterLine, ...]
    skipped: tuple[str, ...] = ()
    groups: tuple[RosterGroup, ...] = ()
    unread: tuple[UnreadColumn, ...] = ()


def parse_roster(text: str, notation: Notation) -> Roster:
    """Read a roster, whether it is a spreadsheet, roster lines or a workbook's tabs."""
    sections = Sections(notation)
    for title, tab in tabs_in(text):
        try:
            _read_tab(title, tab, sections)
        except RuleError as error:
            problem = str(error)
            if isinstance(problem, Text):
                problem = problem.with_words(lambda words: words.translate(_WITHOUT_MARKS).strip())
            raise RuleError(_at(Text("Sheet {title}", title=quoted(title)), problem) if title else problem) from None
        if len(sections.lines) > MOST_ROWS:
            raise RuleError(
                Text("That is over {most} pieces, the most that a player can have.", most=PIECES_PER_PLAYER)
            )
    if not sections.lines:
        raise RuleError(Text("That roster has no pieces in it."))
    return Roster(tuple(sections.lines), tuple(dict.fromkeys(sections.skipped)), sections.groups, sections.unread)


def _at(place: str, problem: str) -> Text:
    return Text("{place}: {problem}", place=place, problem=problem)


def _read_tab(title: str | None, text: str, sections: Sections) -> None:
    notation = sections.notation
    sections.start_afresh()
    if title:
        sections.head(title)
    sheet = find_sheet(text, notation)
    if sheet is None:
        if NO_RESULT in text:
            raise line_error(text.count("\n", 0, text.index(NO_RESULT)) + 1, _NO_RESULT)
        read_typed(text.translate(_WITHOUT_MARKS), sections)
        return
    blocks = list(blocks_of(sheet.above, sheet.table, notation))
    is_one_list = len(blocks) == 1 and not any(_heading_in(row, blocks[0], notation) for row in blocks[0].rows)
    for block in blocks:
        for each in block.titles:
            sections.head(each, is_a_comment=is_one_list)
        _read_block(block, sections)


def _heading_in(row: Row, block: Block, notation: Notation) -> str | None:
    """Return the heading in a row that has nothing else. A lone cell further along is more likely a note."""
    title = title_in(row, notation)
    if title is None or title == NO_RESULT:
        return None
    is_in_front = any(map(spelled, row.cells[: (name_position(block.header.cells, notation) or 0) + 1]))
    is_a_word = read_label(title, notation).word and AS_ABOVE not in row.cells
    return title if is_in_front or is_a_word else None


def _read_block(block: Block, sections: Sections) -> None:
    notation = sections.notation
    header = block.header
    headings = list(map(spelled, header.cells))
    titles = [_heading_in(row, block, notation) for row in block.rows]
    pieces = [row.cells for row, title in zip(block.rows, titles, strict=True) if not title]
    filled = [[cell if cell not in _DITTOS else "" for cell in cells] for cells in pieces]
    columns = [["".join(cells[at : at + 1]) for cells in filled] for at in range(len(headings))]
    place = header.place
    try:
        if NO_RESULT in header.cells:
            raise RuleError(_NO_RESULT)
        senses = meanings(header.cells, columns, notation)
        if NAME in senses and read_label(heading := headings[senses.index(NAME)], notation).word:
            _head_by_the_names(heading, sections)
        ticked = _only_ticked(senses, columns, notation)
        doubts = _doubts(headings, senses, columns, notation)
        above: list[str] = []
        for at, (row, title) in enumerate(zip(block.rows, titles, strict=True)):
            place = row.place
            if title and _head(title, titles[at + 1 :], sections):
                continue
            if _only_continues(senses, row.cells):
                continue
            above = _with_dittos(senses, _with_owner_carried(row.cells, senses, columns), above)
            unread = _unread_cells(above, headings, doubts)
            line, groups = read_row(senses, _with_unticked(above, ticked), notation, has_unread_numbers=bool(unread))
            if not groups and "enemy" not in line.values and _is_an_npc(above, headings, notation):
                groups = [RosterGroup(name=_NPC)]
            if not groups and not sections.word and _lacks_an_owner(line, above, senses, columns, notation):
                groups = [RosterGroup(name=line.name)]
            sections.add(line, groups, unread)
    except RuleError as problem:
        raise RuleError(_at(place, str(problem))) from None
    sections.skipped += [heading for heading, sense in zip(headings, senses, strict=True) if heading and not sense]


def _head_by_the_names(heading: str, sections: Sections) -> None:
    """Take Enemy over the names for a heading. Hero there is often only a word for a piece, under any title."""
    is_only_a_word = read_label(heading, sections.notation).word == "hero" and not sections.word
    if not is_only_a_word:
        sections.head(heading)


def _head(title: str, below: list[str | None], sections: Sections) -> bool:
    """Take a row for a heading, unless nothing stands under it."""
    notation = sections.notation

    def is_surely_one(text: str) -> bool:
        return bool(read_label(text, notation).word) or names_a_group(text) or undecorated(text) != text

    stands_over_something = bool(below) and (below[0] is None or is_surely_one(below[0]) or is_surely_one(title))
    if not stands_over_something and not read_label(title, notation).word:
        return False
    sections.head(title, may_be_a_piece=not is_surely_one(title))
    return True


def _doubts(
    headings: list[str], senses: list[str | None], columns: list[list[str]], notation: Notation
) -> dict[int, tuple[str, ...]]:
    """Return what each unread column of numbers could be, where that is anything."""
    missing = [stat.name for stat in notation.stats if stat.name not in senses]
    doubts: dict[int, tuple[str, ...]] = {}
    for at, (heading, sense) in enumerate(zip(headings, senses, strict=True)):
        cells = [cell for cell in columns[at] if fold(cell) not in BLANKS]
        numbers = [cell for cell in cells if _A_NUMBER.match(cell)]
        is_in_order = cells == [str(number) for number in range(1, len(cells) + 1)]
        if sense or not numbers or 2 * len(numbers) < len(cells) or (is_in_order and heading in ("", *_ROW_NUMBERS)):
            continue
        if heading in _MAY_BE_A_COUNT:
            doubts[at] = () if COUNT in senses else (COUNT,)
        else:
            doubts[at] = tuple(each for each in missing if not (each in notation.unusual and _NO_STAT.search(heading)))
    return {at: stats for at, stats in doubts.items() if stats}


def _unread_cells(cells: list[str], headings: list[str], doubts: dict[int, tuple[str, ...]]) -> dict[str, Cell]:
    return {
        headings[at] or str(at + 1): Cell(cell.removeprefix("'"), doubts[at])
        for at, cell in enumerate(cells)
        if at in doubts and fold(cell) not in BLANKS
    }


def _with_owner_carried(cells: list[str], senses: list[str | None], columns: list[list[str]]) -> list[str]:
    """Read an empty cell as a ditto, where a column before the names gives each owner once, at their first row."""
    if OWNER not in senses or NAME not in senses or (at := senses.index(OWNER)) > senses.index(NAME):
        return cells
    owners = list(filter(None, columns[at]))
    if not columns[at][0] or not len(owners) == len(set(owners)) > 1 or any(cells[at : at + 1]):
        return cells
    return [*cells[:at], AS_ABOVE, *cells[at + 1 :]]


def _lacks_an_owner(
    line: RosterLine, cells: list[str], senses: list[str | None], columns: list[list[str]], notation: Notation
) -> bool:
    """Whether its cell is empty in a column that names several sides or players."""
    if OWNER not in senses or "enemy" in line.values:
        return False
    at = senses.index(OWNER)
    owners = {word_in_a_cell(cell, notation) or fold(cell) for cell in set(columns[at])}.difference(BLANKS)
    return fold("".join(cells[at : at + 1])) in BLANKS and len(owners) > 1


def _is_an_npc(cells: list[str], headings: list[str], notation: Notation) -> bool:
    """Whether it is ticked under NPC, which could be on either side."""
    ticks = (cell for heading, cell in zip(headings, cells, strict=False) if heading in ("npc", "is npc"))
    return notation.has_sides and any(notation._english(cell) in YES for cell in ticks)


def _only_continues(senses: list[str | None], cells: list[str]) -> bool:
    """Whether a row only carries on the piece above, whose cells are merged over a row for each weapon."""
    used = {sense: cell for sense, cell in zip(senses, cells, strict=False) if sense and cell}
    return NAME in used and set(used.values()) == {AS_ABOVE}


def _with_dittos(senses: list[str | None], cells: list[str], above: list[str]) -> list[str]:
    if any(sense == NAME and cell in _DITTOS for sense, cell in zip(senses, cells, strict=False)):
        raise RuleError(Text("it shares its name with the row above, and has other stats. Give each piece one row."))
    return ["".join(above[at : at + 1]) if cell in _DITTOS else cell for at, cell in enumerate(cells)]


def _only_ticked(senses: list[str | None], columns: list[list[str]], notation: Notation) -> int | None:
    """Find a column such as Hero that has ticks and no noes, where no other says which side a piece is on."""
    words = {at: notation.words[sense] for at, sense in enumerate(senses) if sense and sense in notation.words}
    for at, (field, value) in words.items():
        is_alone = not {TYPE, ROLE, OWNER} & set(senses) and (field, True) not in words.values()
        if value is False and is_alone and any(columns[at]) and set(map(notation._english, columns[at])).isdisjoint(NO):
            return at
    return None


def _with_unticked(cells: list[str], at: int | None) -> list[str]:
    """Read an empty cell in that column as a no."""
    if at is None or any(cells[at : at + 1]):
        return cells
    return [*cells[:at], *[""] * (at - len(cells)), NO[0], *cells[at + 1 :]]
