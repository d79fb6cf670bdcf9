"""What a heading, a tab or a cell says about the pieces that it stands over or beside."""

import re
from typing import NamedTuple

from engine.base.names import fold, meant_by
from engine.core.notation import Notation

# Words for a group that do not say which group it is.
_GENERAL = re.compile(
    r"the|my|our|and|name|(?:side|team|faction|list|roster|warband|band|crew|force|squad|gang|model|unit|character|piece"
    r"|leader|troop|citadel|rift|walker|figure|stat)s?|(?:arm|part|compan|legac)(?:y|ies)"
)
_GENERAL_WITHOUT_SIDES = re.compile(r"hero(?:es)?|players?|pcs?")
_BEFORE_A_NAME = ("citadel", "player", "team ", "side ", "wave ", "group ", "faction")
_TOTAL = re.compile(r"[(\[]\d[^()\[\]]*[)\]]")
_LINKS = {"of", "vs", "v", "versus", "against", "not", "no", "non", "ex", "former"}


class Label(NamedTuple):
    """`word` is the game's word in it, and `says_more` whether the rest may name a player or a side."""

    word: str | None
    says_more: bool


def read_label(text: str, notation: Notation, *, is_a_cell: bool = False) -> Label:
    """Read `The Enemies (3)`, `Nate's heroes` or `My warband`. Outside a cell, `Enemy Archer` is only a name."""
    words = list(map(notation._english, _words_of(text)))
    rest = [word for word in words if not _GENERAL.fullmatch(word)]
    if not rest:
        return Label(next(filter(None, map(notation.word, words)), None), says_more=False)
    if word := notation.word(" ".join(rest)):
        return Label(word, says_more=False)
    if not notation.has_sides:
        return Label(None, says_more=not all(map(_GENERAL_WITHOUT_SIDES.fullmatch, rest)))
    is_a_group = is_a_cell or len(rest) < len(words)
    sides = {side for each in rest if (side := _side(each, notation)) and (is_a_group or each != side)}
    is_plain = len(sides) == 1 and _LINKS.isdisjoint(rest)
    return Label(sides.pop() if is_plain else None, says_more=True)


def _side(word: str, notation: Notation) -> str | None:
    """Return the side that a word names outright. Among other words, Monster or Player could be anything."""
    side = notation.word(word)
    return side if side and word.startswith(side[:-1]) else None


def word_in_a_cell(cell: str, notation: Notation) -> str | None:
    """Return the game's word that a cell such as `Enemy (boss)` holds, give or take a slip in typing."""
    if word := read_label(cell, notation, is_a_cell=True).word:
        return word
    plain = " ".join(_words_of(re.sub(r"\(.*", "", cell)))
    return notation.word(plain) or (meant_by(plain, notation.words) if plain.isalpha() else None)


def names_an_owner(text: str) -> bool:
    """Whether it is like `Nate's warband`, `Citadel: Nate` or `Player 2`, and so is no piece and no mere comment."""
    return bool(re.search(r"\w's\b|s'(?!\w)|\b(?:citadel|player|team|side)\b", fold(text)))


def names_a_group(text: str) -> bool:
    return any(_GENERAL.fullmatch(word) for word in _words_of(text)[-1:]) or fold(text).startswith(_BEFORE_A_NAME)


def _words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _TOTAL.sub("", fold(text)))
