"""What a spreadsheet's headings mean, as people spell them."""

import functools
import re
from collections.abc import Sequence

from engine.base.errors import RuleError
from engine.base.names import fold, meant_by
from engine.base.text import quoted, whole_number
from engine.base.wording import Text, term
from engine.core.notation import Notation
from engine.rosters._labels import word_in_a_cell

NAME, COUNT, TYPE = "name", "count", "type"
# not a message
_PIECES = ("model", "character", "legacy", "walker", "rift walker", "piece", "figure", "miniature", "unit", "hero")
_PLURALS = ("names", "legacies", "heroes", *(f"{each}s" for each in _PIECES))
_ENEMIES = ("enemy name", "enemies", "foe", "foes", "monster", "monsters")  # not a message
_OTHER_NAMES = ("card name", "card", "fighter", "creature")  # not a message
# Where a sheet has several of these, the first is the name.
# not a message
_NAMES = (NAME, *(f"{each} name" for each in _PIECES), *_PIECES, *_PLURALS, *_ENEMIES, *_OTHER_NAMES)
_COUNTS = (COUNT, "copies", "quantity", "qty", "amount", "how many", "model count")  # not a message
_COUNT_OF = re.compile(r"(?:number|no\.?|#) of (?:models|copies|figures|minis|miniatures|units|pieces)")
# These may count a row's pieces, or number the rows.
_NUMBERS = ("number", "num")
# A column that says whose a piece is. Where a sheet has several, the first that tells pieces apart does.
OWNER = "owner"
# not a message
OWNERS = (
    *("player", "player name", "played by", OWNER, "controller", "citadel"),
    *("side", "team", "faction", "allegiance", "army", "warband"),
)
# A column that has some of the game's words, and perhaps others.
ROLE = "role"
_ROLES = (TYPE, ROLE, "rank", "class", "kind", "category", "group", "model type", "unit type")  # not a message
_AROUND_A_STAT = re.compile(r"^(?:is|base|starting|max) | (?:stat|score|value|rating|pool|dice|skill|level|max)$")
BLANKS = ("", "-", "n/a", "na", "null", "none")
YES = ("1", "yes", "y", "true", "x", "✓", "✔", "✔️", "✅", "☑")
NO = ("0", "no", "n", "false", "❌", "☐")
# What a workbook's cell is given as, where it is merged with another or is a formula that was never worked out.
AS_ABOVE = "〃"
AS_ON_THE_LEFT = "⇠"
NO_RESULT = "(a formula with no result)"  # not a message


@functools.lru_cache(maxsize=4096)
def spelled(cell: str) -> str:
    return fold(cell).strip(f"\"'*_`:.? {AS_ABOVE}{AS_ON_THE_LEFT}")


def singular(cell: str, notation: Notation) -> str:
    """Return the game's word for a cell such as Heroes or Enemies, and any other cell as it is."""
    return notation.word(cell) or cell


def _in_english(cell: str, notation: Notation | None) -> str:
    heading = spelled(cell)
    return notation._translations.get(heading, heading) if notation else heading


def name_position(headings: Sequence[str], notation: Notation | None = None) -> int | None:
    plain = [_in_english(each, notation).replace("_", " ") for each in headings]
    # Further along, Enemy heads a column of ticks.
    names = (*_NAMES, "enemy") if next(filter(None, plain), None) == "enemy" else _NAMES
    return next((plain.index(name) for name in names if name in plain), None)


def meaning(cell: str, notation: Notation) -> str | None:
    """Return the stat, the game's word, the count or the type that a heading names, even glossed or cut short."""
    heading = spelled(cell)
    unglossed = re.sub(r" ?[(\[][^()\[\]]*[)\]]$", "", heading)
    for typed in dict.fromkeys((re.sub(r"[()]", "", heading), unglossed, _AROUND_A_STAT.sub("", unglossed))):
        form = notation._translations.get(typed, typed)
        if stat := notation.stat(form):
            return stat.name
        if form in _COUNTS or _COUNT_OF.fullmatch(form):
            return COUNT
        if form in (TYPE, *notation.words):
            return form
    if "/" in heading and len(stats := set(map(notation.stat, heading.split("/")))) == 1 and (stat := stats.pop()):
        return stat.name
    if len(heading) > 2 and cell.rstrip("*_` ").endswith("."):
        return next((stat.name for stat in notation.stats if stat.name.startswith(heading)), None)
    return None


def names_a_stat(cell: str, notation: Notation) -> bool:
    """Whether it heads a stat. A word such as Champion does not, as it may be a piece's name."""
    return meaning(cell, notation) not in (None, *notation.words)


def meanings(headings: Sequence[str], columns: Sequence[Sequence[str]], notation: Notation) -> list[str | None]:
    """Return what each column holds, or None if the game has no use for it. Refuse a misspelled Type or word."""
    name = name_position(headings, notation)
    filled = [[cell for cell in column if fold(cell) not in BLANKS] for column in columns]
    plain = [_in_english(each, notation).replace("_", " ") for each in headings]
    owners = [plain.index(each) for each in OWNERS if each in plain and filled[plain.index(each)]]
    owner = max(owners, key=lambda at: _names_several(filled[at], notation), default=None)
    has_a_type = not notation.has_sides and any(meaning(each, notation) == TYPE for each in headings)
    found: list[str | None] = []
    for position, (heading, cells) in enumerate(zip(plain, filled, strict=True)):
        sense = meaning(headings[position], notation)
        if position == name:
            sense = NAME
        elif position == owner:
            sense = OWNER
        elif sense == TYPE and not notation.has_sides:
            sense = TYPE if not cells or any(_is_near(singular(cell, notation), notation) for cell in cells) else None
        elif sense == TYPE or heading in (*OWNERS, *_ROLES):
            sense = ROLE if not has_a_type and any(word_in_a_cell(cell, notation) for cell in cells) else None
        elif heading in _NUMBERS:
            is_counted = any(meaning(each, notation) == COUNT for each in headings)
            sense = None if is_counted or _may_number_the_rows(cells, is_first=position < (name or 0)) else COUNT
        elif sense is None and not has_a_type and 2 * sum(bool(notation.word(cell)) for cell in cells) > len(cells):
            sense = ROLE
        elif sense is None:
            sense = _ticked_word(heading, cells, notation)
        if (sense not in (None, ROLE) and sense in found) or (heading == NAME and sense is None):
            raise RuleError(Text("there are two “{heading}” columns. Keep one.", heading=term(sense or NAME)))
        found.append(sense)
    return found


def _names_several(cells: list[str], notation: Notation) -> bool:
    return len({fold(cell) for cell in cells if not notation.word(cell)}) > 1


def _is_near(cell: str, notation: Notation) -> bool:
    return any(meant_by(word, notation.vocabulary) for word in re.findall(r"[a-z]+", fold(cell))[:5])


def _may_number_the_rows(cells: list[str], *, is_first: bool) -> bool:
    """Whether they are in order like 1, 2, 3, or stand before the names and are all different."""
    numbers = list(map(whole_number, cells))
    if is_first:
        return len(numbers) == len(set(numbers)) > 1
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _ticked_word(heading: str, cells: list[str], notation: Notation) -> str | None:
    """Return the word that a column of ticks stands for, such as `Foe?`. Refuse a slip for a word."""
    if all(notation._english(cell) in (*YES, *NO) for cell in cells) and (
        word := notation.word(heading.removeprefix("is "))
    ):
        return word
    if meant := meant_by(heading, [TYPE, *notation.words]):
        raise RuleError(
            Text(
                "There is no stat called {typed}. Did you mean {stat}? Rename that column.",
                typed=quoted(heading),
                stat=term(notation._english(meant)),
            )
        )
    return None
