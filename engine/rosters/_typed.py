"""Rosters as people type them: a line for each piece, perhaps in a list and under headings."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.base.errors import RuleError, line_error
from engine.base.limits import NAME_LENGTH
from engine.base.names import fold
from engine.base.text import content_lines
from engine.base.wording import Text, sentences
from engine.core.actions import RosterLine
from engine.core.flattened import AFTER_A_NAME, USE_THE_FORM, pieces_in
from engine.core.notation import COMMENTS, Notation, make_line, name_and_count, read_line, read_values
from engine.rosters._labels import names_a_group, read_label
from engine.rosters._sections import Sections, undecorated, without_emphasis
from engine.rosters.rows import LONGEST_HEADER, MOST_ROWS

_MOST_PARTS = 4 * MOST_ROWS
_MOST_WORDS_IN_A_HEADING = 8
_LISTED = re.compile(r"\s*(?:[•·▪◦‣●]|[-*–—]\s|\(?\d{1,3}[.)])")
_RULE = re.compile(r"[-=_*~–— ]{3,}")
_A_SIDE = re.compile(r"(?:side|team|faction): ?[a-z ]+", re.I)
_HASHES = re.compile(r"#{1,6} ")
_BEFORE_A_COLON = re.compile(r"(?<!\S)((?:[Tt]he |[Bb]ad |[Gg]ood )?[^\W\d]{3,21}):")


class _Part(NamedTuple):
    """A line, or what a semicolon parts from one. It `is_set_off` by marks such as ## or by capitals."""

    number: int
    text: str
    is_set_off: bool = False
    is_listed: bool = False


def read_lines(text: str, notation: Notation) -> Iterator[RosterLine]:
    sections = Sections(notation)
    read_typed(text, sections)
    return iter(sections.lines)


def read_typed(text: str, sections: Sections) -> None:
    notation = sections.notation
    may_be_flattened = not re.search(r"[\r\n]", text.strip())
    # Comments do not count.
    most = _MOST_PARTS + text.count("\n# ")
    parts = list(itertools.islice(_parts(text, notation, may_be_flattened=may_be_flattened), most + 1))
    is_too_long = len(parts) > most
    parts = _with_stats_joined(parts, notation)
    # Another language's plural may have no s. A number that is read as a count is said to be, so nothing is lost.
    parts = parts if notation._translations else _without_numbering(parts)
    has_headings = any(_HASHES.match(part.text) and _is_a_word(part, notation) for part in parts)
    stats = [each for each in notation.terms if notation.stat(each)]
    is_a_list_of_names = False
    for at, part in enumerate(parts):
        try:
            if part.text.startswith("# ") and not has_headings:
                sections.head(part.text, is_a_comment=True)
            elif _is_a_word(part, notation):
                sections.head(part.text)
                section = itertools.takewhile(lambda each: not _is_a_word(each, notation), parts[at + 1 :])
                is_a_list_of_names = not any(_has_stats(each, notation) for each in section)
            elif _HASHES.match(part.text):
                sections.head(part.text)
            elif not is_a_list_of_names and _is_a_heading(part, parts[at + 1 :], notation):
                is_a_title = at == 0 and not part.text.endswith(":")
                is_surely_one = part.is_set_off or is_a_title or names_a_group(part.text)
                sections.head(part.text, may_be_a_piece=not is_surely_one)
            elif _is_only_a_name(part, notation) and (is_a_list_of_names or _is_marked_as_a_piece(part, notation)):
                sections.add(make_line(part.text, {}, notation))
            else:
                for piece in pieces_in(part.text, stats, notation.words.keys(), may_be_flattened, notation._type_label):
                    sections.add(read_line(piece, notation))
        except RuleError as problem:
            raise line_error(part.number, problem) from None
    if is_too_long:
        raise RuleError(Text("That is over {most} lines, far more than a roster needs.", most=_MOST_PARTS))


def _parts(text: str, notation: Notation, *, may_be_flattened: bool) -> Iterator[_Part]:
    as_typed = text.splitlines()
    for number, line in content_lines(text):
        if line.startswith(COMMENTS) or _HASHES.match(line):
            if may_be_flattened and ":" in line:
                raise RuleError(sentences(Text("That is all one line, and starts like a comment."), USE_THE_FORM))
            if line.startswith("//") and _is_short(line) and notation.word(line.strip("/: ")):
                yield _Part(number, line.strip("/ "))
            elif _HASHES.match(line) and _is_short(line) and not _has_stats(_Part(number, line), notation):
                yield _Part(number, line, is_set_off=True)
            elif not line.startswith(COMMENTS):
                yield _Part(number, _HASHES.sub("", line, count=1))
        elif not _RULE.fullmatch(line):
            is_listed = bool(_LISTED.match(as_typed[number - 1]))
            for found in re.finditer(r"[^;\s][^;]*", line):
                typed = found[0].strip()
                is_set_off = undecorated(typed) != typed.rstrip(":") or typed.isupper()
                for each in _around_headings(without_emphasis(typed), notation):
                    yield _Part(number, each, is_set_off, is_listed)


def _around_headings(text: str, notation: Notation) -> Iterator[str]:
    """Part a heading from the pieces on its line, as in `Heroes: Kara, Bo` or `Enemies: Orc: might 3`."""
    plurals = (
        found
        for found in _BEFORE_A_COLON.finditer(text)
        if found[1][-1] in "sSy" or fold(found[1]) in notation._translations
    )
    starts = [
        found
        for found in itertools.islice(plurals, _MOST_PARTS)
        if _is_a_heading_within(found[1], text[: found.start()][-50:], text[found.end() :][:50], notation)
    ]
    edges = [0, *(edge for found in starts for edge in found.span()), len(text)]
    for at, (start, end) in enumerate(itertools.pairwise(edges)):
        piece = text[start:end].strip()
        is_a_list = at > 0 and not AFTER_A_NAME.search(piece) and "(" not in piece
        yield from filter(None, map(str.strip, piece.split(",")) if is_a_list else [piece])


def _is_a_heading_within(name: str, before: str, after: str, notation: Notation) -> bool:
    if (
        not read_label(name, notation).word
        or fold(name) in notation.words
        or _starts_with(notation.terms, after, notation)
    ):
        return False
    ending = fold(before).rstrip(",.+")
    return not ending or ending[-1].isdecimal() or ending.endswith(tuple(notation.words))


def _starts_with(terms: list[str], text: str, notation: Notation) -> bool:
    return bool(re.match(rf"(?:{notation._type_label}|{'|'.join(terms)})(?![a-z])", fold(text)))


def _with_stats_joined(parts: list[_Part], notation: Notation) -> list[_Part]:
    """Join lines that hold only stats to the name above them, as on a card."""
    stats = [each for each in notation.terms if notation.stat(each)]
    joined: list[_Part] = []
    for part in parts:
        if joined and _starts_with(stats, part.text, notation) and _is_all_values(part.text, notation):
            above = _HASHES.sub("", joined[-1].text, count=1).rstrip(":")
            sign = "," if AFTER_A_NAME.search(above) else ":"
            joined[-1] = joined[-1]._replace(text=f"{above}{sign} {part.text}")
        else:
            joined.append(part)
    return joined


def _is_all_values(text: str, notation: Notation) -> bool:
    with contextlib.suppress(RuleError):
        return len(text) < LONGEST_HEADER and bool(read_values(text, notation))
    return False


def _without_numbering(parts: list[_Part]) -> list[_Part]:
    """Take 1 Kara, 2 Bo for a numbered list. 1 Kara, 2 Wolves are counts."""
    found = {at: each for at, part in enumerate(parts) if (each := re.match(r"(\d\d?) (?![x×] )([^:]+)", part.text))}
    numbers = [int(each[1]) for each in found.values()]
    is_in_order = all(number in (1, last + 1) for last, number in itertools.pairwise([0, *numbers]))
    if not is_in_order or all(each[1] == "1" or re.search(r"s\b", each[2]) for each in found.values()):
        return parts
    return [
        part._replace(text=part.text.partition(" ")[2], is_listed=True) if at in found else part
        for at, part in enumerate(parts)
    ]


def _is_short(text: str) -> bool:
    return len(text) <= 2 * NAME_LENGTH and len(undecorated(text).split()) <= _MOST_WORDS_IN_A_HEADING


def _has_stats(part: _Part, notation: Notation) -> bool:
    """Whether it gives a stat a number, or has one of the game's words after a name."""
    text = fold(undecorated(part.text))
    words = "|".join(notation.words) or "(?!)"
    return bool(re.search(rf"\b(?:{'|'.join(notation.terms)}) ?[:=]? ?[+-]?\d|[:,(\[-] ?(?:{words})\b", text))


def _is_only_a_name(part: _Part, notation: Notation) -> bool:
    """Whether it has nothing after the name but brackets."""
    name = _Part(part.number, re.sub(r"[(\[][^()\[\]]*[)\]]", "", part.text))
    return not AFTER_A_NAME.search(part.text) and "," not in name.text and not _has_stats(name, notation)


def _is_marked_as_a_piece(part: _Part, notation: Notation) -> bool:
    return part.is_listed or name_and_count(part.text.rstrip(":"))[1] > 1 or _has_stats(part, notation)


def _is_a_word(part: _Part, notation: Notation) -> bool:
    """Whether it is a heading such as `Enemies:`, which gives the pieces under it one of the game's words."""
    has_values = _has_stats(part, notation) or re.search(r": ?\S{1,80} \d", part.text)
    if not _is_short(part.text) or (has_values and not _gives_a_side(part.text, notation)):
        return False
    label = read_label(part.text, notation)
    is_counted = name_and_count(part.text.rstrip(":"))[1] > 1 and not part.text.rstrip(":").endswith(")")
    return bool(label.word) and not is_counted


def _gives_a_side(text: str, notation: Notation) -> bool:
    return bool(
        _A_SIDE.fullmatch(":".join(map(notation._english, text.split(":"))) if notation._translations else text)
    )


def _is_a_heading(part: _Part, below: list[_Part], notation: Notation) -> bool:
    """Whether it has no stats, and stands over pieces that have."""
    name = undecorated(part.text)
    is_a_group = names_a_group(name)
    if not _is_short(name) or _is_marked_as_a_piece(part, notation) or not any(map(str.isalpha, name)):
        return False
    if re.search(r"[,:：]| [-–—] ", name) and not (is_a_group and "," not in name):
        return False
    if not below or fold(name.split()[-1]) in notation.words:
        return False
    following = below[0]
    is_over_a_heading = _is_a_word(following, notation) or following.is_set_off or names_a_group(following.text)
    is_over_a_piece = _has_stats(following, notation) or bool(re.search(r": ?\S", following.text))
    return is_over_a_heading or is_over_a_piece or is_a_group or part.is_set_off
