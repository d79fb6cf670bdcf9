"""Roster lines, such as `Trooper x3: follower, ingenuity 1`. One parser serves every game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from engine.base.errors import RuleError, line_error
from engine.base.limits import PIECES_PER_PLAYER
from engine.base.names import Word, fold, meant_by, unknown, valid_name
from engine.base.text import content_lines, counted, listed, quoted, straighten, tidy, whole_number
from engine.core.actions import RosterLine
from engine.core.flattened import AFTER_A_NAME, USE_THE_FORM, pieces_in
from engine.core.table import Piece, Stat

Value = int | str | bool
COMMENTS = ("# ", "## ", "//", "```")
_LINE_LENGTH = 400
_COPIES = re.compile(r"(?P<name>.*\S) \(?[x×] ?(?P<count>\d{1,9})\)?|(?P<first>\d{1,9}) ?[x×] (?P<rest>.+)", re.I)
_NUMBER = re.compile(r"\s*[:=]?\s*([+-]?\d+(?:\.\d+)?)\+?")


@dataclass(frozen=True)
class Notation:
    """A game's vocabulary: stats that take a number, and words that stand alone."""

    stats: tuple[Stat, ...]
    example: str
    words: Mapping[str, tuple[str, Value]] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    required: tuple[str, ...] = ()

    def stat(self, text: str) -> Stat | None:
        name = re.sub(r"[\s_]+", "-", fold(text))
        name = self.aliases.get(name, name)
        return next((stat for stat in self.stats if stat.name == name), None)

    @property
    def vocabulary(self) -> list[Word]:
        return [Word(word) for word in (*self.words, *(stat.name.replace("-", " ") for stat in self.stats))]

    @property
    def terms(self) -> list[str]:
        """Its words, stats and their other names, the longest first."""
        return sorted({*self.vocabulary, *(alias.replace("-", " ") for alias in self.aliases)}, key=len, reverse=True)

    def print(self, piece: Piece) -> str:
        words = [word for word, (name, value) in self.words.items() if value and getattr(piece, name) == value]
        numbers = [(stat.name.replace("-", " "), getattr(piece, stat.field)) for stat in self.stats]
        return ", ".join([*words, *(f"{name} {value}" for name, value in numbers if value is not None)])

    def line_of(self, piece: Piece) -> RosterLine:
        """A piece as it would be entered afresh."""
        return RosterLine(name=piece.name, values=read_values(self.print(piece), self))


def put(values: dict[str, Value], name: str, value: Value) -> None:
    if values.setdefault(name, value) != value:
        raise RuleError(f"{name.replace('_', ' ')} is given twice, as {values[name]} and {value}. Keep one.")


def put_number(values: dict[str, Value], stat: Stat, text: str) -> None:
    number = whole_number(text.removesuffix("+"))
    if number is None or not stat.low <= number <= stat.high:
        raise RuleError(f"{stat.name} is a whole number from {stat.low} to {stat.high:,}, not {quoted(text)}.")
    put(values, stat.field, number)


def read_values(text: str, notation: Notation) -> dict[str, Value]:
    values: dict[str, Value] = {}
    term = re.compile(rf"(?:type\s*[:=]?\s*)?({'|'.join(notation.terms)})(?![a-z])")
    rest = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(text))
    while rest := rest.lstrip(" ,.|/·-"):
        if not (found := term.match(rest)):
            stranger = re.split(r"[,:\d]", rest)[0].strip() or rest.split(",")[0]
            raise RuleError(unknown(stranger, notation.vocabulary, "stat"))
        rest = rest[found.end() :]
        if (stat := notation.stat(found[1])) is None:
            put(values, *notation.words[found[1]])
        elif number := _NUMBER.match(rest):
            put_number(values, stat, number[1])
            rest = rest[number.end() :]
        else:
            raise RuleError(f"{found[1]} needs a number, like “{found[1]} {max(stat.low, 2)}”.")
    return values


def make_line(name: str, values: dict[str, Value], notation: Notation, count: int | None = None) -> RosterLine:
    """`count` is from a sheet's own column. Beside that, Droid X9 is a name, and Trooper x3 may only repeat it."""
    if (copies := _COPIES.fullmatch(name)) and not (count is not None and re.search(r" X\d+$", name)):
        name, in_name = copies["name"] or copies["rest"], int(copies["count"] or copies["first"])
        count = in_name if count is None or count == in_name else count * in_name
    count = 1 if count is None else count
    if not 1 <= count <= PIECES_PER_PLAYER:
        raise RuleError(f"a line makes 1 to {PIECES_PER_PLAYER} copies, not {count}.")
    if missing := [stat for stat in notation.required if stat not in values]:
        raise RuleError(f"{quoted(name)} needs {listed(missing)}, like “{notation.example.splitlines()[0]}”.")
    return RosterLine(name=valid_name(name), count=count, values=values)


def _read_line(text: str, notation: Notation) -> RosterLine:
    """Names and stats may both hold colons, so the split is the first one after which all is stats."""
    if len(text) > _LINE_LENGTH:
        raise RuleError(f"it is over {_LINE_LENGTH} characters. Put one piece on each line.")
    problem = None
    for split in AFTER_A_NAME.finditer(text):
        try:
            values = read_values(text[split.end() :], notation)
        except RuleError as error:
            problem = problem or error
            continue
        name = text[: split.start()].strip()
        if problem and re.search(rf"[:,] ?(?:{'|'.join(notation.vocabulary)})$", fold(name)):
            break
        # A misspelled stat, and then the next piece.
        slip = re.search(r": ?([a-z]+) ?[:=]? ?\d", fold(name))
        if problem and slip and meant_by(slip[1], notation.vocabulary):
            break
        return make_line(name, values, notation)
    as_a_row = " A table needs a row of headings, with Name and the stats." if re.search(r", ?\d", text) else ""
    raise problem or RuleError(
        f"{quoted(text)} needs a colon after the name, like “{notation.example.splitlines()[0]}”.{as_a_row}"
    )


def read_lines(text: str, notation: Notation) -> Iterator[RosterLine]:
    may_be_flattened = not re.search(r"[\r\n]", text.strip())
    stats = [term for term in notation.terms if notation.stat(term)]
    for number, line in content_lines(text):
        if line.startswith(COMMENTS):
            if may_be_flattened and ":" in line:
                raise RuleError(f"That is all one line, and starts like a comment. {USE_THE_FORM}")
            continue
        for part in re.finditer(r"[^;]+", line):
            try:
                for piece in pieces_in(part[0].strip(), stats, notation.words.keys(), may_be_flattened):
                    yield _read_line(piece, notation)
            except RuleError as problem:
                raise line_error(number, problem) from None


def counts_as_typed(text: str, lines: Iterable[RosterLine]) -> tuple[str, ...]:
    """Each name that had a count in it, such as `Droid X9`."""
    text = straighten(tidy(text))
    names = (re.escape(line.name) for line in lines)
    found = (re.search(rf"{name} \(?[x×] ?\d{{1,9}}\)?|\d{{1,9}} ?[x×] {name}", text, re.I) for name in names)
    return tuple(dict.fromkeys(each[0] for each in found if each))


def count_in_words(typed: str) -> str:
    copies = _COPIES.fullmatch(typed)
    count, name = (int(copies["count"] or copies["first"]), copies["name"] or copies["rest"]) if copies else (1, typed)
    return f"{quoted(typed)} as {counted(count, 'copy', 'copies')} of {name}"


def within_limit(lines: Iterable[RosterLine]) -> tuple[RosterLine, ...]:
    """Collect lines, stopping at the first that passes the limit."""
    kept, pieces = [], 0
    for line in lines:
        if (pieces := pieces + line.count) > PIECES_PER_PLAYER:
            raise RuleError(f"That is over {PIECES_PER_PLAYER} pieces, the most that a player can have.")
        kept.append(line)
    if not kept:
        raise RuleError("That roster has no pieces in it.")
    return tuple(kept)
