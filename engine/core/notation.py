"""Roster lines, such as `Trooper x3: follower, ingenuity 1`. One parser serves every game."""

import itertools
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.base.errors import RuleError
from engine.base.limits import PIECES_PER_PLAYER
from engine.base.names import Word, fold, meant_by, unknown, valid_name
from engine.base.text import listed, quoted, straighten, tidy, whole_number
from engine.base.wording import Language, Series, Text, sentences, term
from engine.core.actions import RosterLine
from engine.core.flattened import AFTER_A_NAME
from engine.core.table import Counter, Piece, Stat

Value = int | str | bool
COMMENTS = ("# ", "## ", "//", "```")
_LINE_LENGTH = 400
_COPIES = re.compile(r"(?P<name>.*\S) \(?[x×] ?(?P<count>\d{1,9})\)?|(?P<first>\d{1,9}) ?[x×] (?P<rest>.+)", re.I)
# As in 3 Wolves, x3 Wolf, Wolves (3) and Wolf 3x. Beside a column of counts, these are only names.
_LOOSE_COPIES = re.compile(
    r"[x×]?(?P<first>[1-9]\d?) (?P<rest>[^\W\d].*)|(?P<name>.*\S) \(?(?P<count>[1-9]\d?)(?:[x×]\)?|(?<=s \(\d)\))"
)
_LIST_NUMBER = re.compile(r"^(?:\(?\d{1,3}(?:\) ?|\. |\.(?=[^\W\d]))|\(?[a-z]\) |\[[ xX]?\] |> )")
_INITIALS = re.compile(r"[(\[](?:[A-Za-z] ?\d{1,2}\+?[ ,/]{0,3}){2,6}[)\]]")
_BESIDE_A_WORD = re.compile(r"[:,] | [-–—] ")
_A_ROW = re.compile(r", ?\d|\d\+? \d")
_TAG = re.compile(r" ?[(\[]([^()\[\]]+)[)\]]")
_NUMBER = re.compile(r"(?: ?\([a-z]+\))?\s*[:=]?\s*([+-]?\d+(?:\.\d+)?)\+?")
# What any roster may have besides its stats and words. Of two terms that translate alike, the first holds.
_ROSTER_TERMS = (
    *("name", "count", "type", "player", "side", "owner", "yes", "no", "total", "sum", "stat", "attribute"),
    *("hero", "heroes", "enemies", "foe", "foes", "model", "piece", "legacy", "walker", "citadel"),
)


@dataclass(frozen=True)
class Notation:
    """A game's vocabulary: stats that take a number, and words that stand alone.

    `synonyms` are what else a heading or a cell may call a word. Most pieces go without the `unusual` stats.
    """

    stats: tuple[Stat, ...]
    example: str
    words: Mapping[str, tuple[str, Value]] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    unusual: tuple[str, ...] = ()
    # Whether it has no vocabulary, and any name with a number is a counter.
    numbers_are_counters: bool = False
    # The English for each word of the other languages that a roster is read in.
    _translations: Mapping[str, str] = field(default_factory=dict)

    def _speaking(self, languages: Sequence[Language]) -> "Notation":
        """Return it with these languages' words too. The English keeps its meaning, and then the first language."""
        stats = [stat.name for stat in self.stats]
        english = [*stats, *self.words, *self.aliases, *_ROSTER_TERMS, *self.synonyms]
        found: dict[str, str] = {}
        for language, word in itertools.product(languages, english):
            said = language.pgettext("terms", word).lower().replace("-", " ")
            # These go into patterns, some of which see a text with its accents.
            for spelling in (fold(said), straighten(said), said):
                if spelling.replace(" ", "-") not in english and re.fullmatch(r"[\w'’ ]+", spelling):
                    found.setdefault(spelling, word)
        aliases = {said.replace(" ", "-"): stat.name for said, word in found.items() if (stat := self.stat(word))}
        return replace(
            self,
            words={**self.words, **{said: self.words[word] for said, word in found.items() if word in self.words}},
            aliases={**self.aliases, **aliases},
            synonyms={**self.synonyms, **{said: own for said, word in found.items() if (own := self.word(word))}},
            _translations=found,
        )

    def _english(self, text: str) -> str:
        """Return a text folded, and in English if it is a translation."""
        plain = fold(text)
        return self._translations.get(plain.replace("-", " "), plain)

    @property
    def _type_label(self) -> str:
        """A pattern for what may stand before a word, as in `type: champion`."""
        return "|".join(["type", *(said for said, word in self._translations.items() if word == "type")])

    def stat(self, text: str) -> Stat | None:
        name = re.sub(r"[\s_]+", "-", fold(text))
        name = self.aliases.get(name, name)
        return next((stat for stat in self.stats if stat.name == name), None)

    def word(self, text: str) -> str | None:
        """Return the word that a text is, in the plural or by a synonym too."""
        plain = fold(text)
        forms = (plain, re.sub(r"(?<=o)es$|s$", "", re.sub(r"ies$", "y", plain)))
        words = (self.synonyms.get(form, form) for form in forms)
        return next((word for word in words if word in self.words), None)

    @property
    def has_sides(self) -> bool:
        """Whether its words say which side a piece is on, and not what type it is."""
        return "enemy" in self.words

    @property
    def vocabulary(self) -> list[Word]:
        stats = [*(stat.name.replace("-", " ") for stat in self.stats), *filter(self.stat, self._translations)]
        return [Word(word) for word in (*self.words, *stats)]

    @property
    def terms(self) -> list[str]:
        """Its words, stats and their other names, the longest first."""
        return sorted({*self.vocabulary, *(alias.replace("-", " ") for alias in self.aliases)}, key=len, reverse=True)

    def _example(self, *, lines: int) -> Text:
        """Return the first lines of the example, with the game's words as terms, which can be typed as translated."""
        shown = "\n".join(self.example.splitlines()[:lines])
        parts = re.split(r"(?<=[:,] )([a-z]+)", shown)
        return Series("", [term(each) if each in self.vocabulary else each for each in parts])

    def print(self, piece: Piece) -> str:
        words = [word for word, (name, value) in self.words.items() if value and getattr(piece, name) == value]
        numbers = [(stat.name.replace("-", " "), getattr(piece, stat.field)) for stat in self.stats]
        return ", ".join([*words, *(f"{name} {value}" for name, value in numbers if value is not None)])

    def line_of(self, piece: Piece) -> RosterLine:
        """Return a piece as it would be entered afresh."""
        return RosterLine(name=piece.name, values=read_values(self.print(piece), self))


def put(values: dict[str, Value], name: str, value: Value) -> None:
    if values.setdefault(name, value) != value:
        first, second = (each if type(each) is int else term(str(each)) for each in (values[name], value))
        stat = term(name.replace("_", " "))
        raise RuleError(
            Text("{stat} is given twice, as {first} and {second}. Keep one.", stat=stat, first=first, second=second)
        )


def put_number(values: dict[str, Value], stat: Stat, text: str) -> None:
    number = whole_number(text.removesuffix("+"))
    if number is None or not stat.low <= number <= stat.high:
        raise RuleError(
            Text(
                "{stat} is a whole number from {low} to {high:,}, not {typed}.",
                stat=term(stat.name),
                low=stat.low,
                high=stat.high,
                typed=quoted(text),
            )
        )
    put(values, stat.field, number)


def read_values(text: str, notation: Notation) -> dict[str, Value]:
    values: dict[str, Value] = {}
    known = re.compile(rf"(?:(?:{notation._type_label})\s*[:=]?\s*)?({'|'.join(notation.terms)})(?![a-z])")
    rest = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(text))
    while rest := rest.lstrip(" ,.|/·-()[]"):
        if not (found := known.match(rest)):
            stranger = re.split(r"[,:\d]", rest)[0].strip() or rest.split(",")[0]
            english = [word for word in notation.vocabulary if word not in notation._translations]
            raise RuleError(unknown(stranger, english, "stat", term))
        rest = rest[found.end() :]
        if (stat := notation.stat(found[1])) is None:
            put(values, *notation.words[found[1]])
        elif number := _NUMBER.match(rest):
            put_number(values, stat, number[1])
            rest = rest[number.end() :]
        else:
            example = f"{found[1]} {max(stat.low, 2)}"
            name = term(notation._english(found[1]))
            raise RuleError(Text("{stat} needs a number, like “{example}”.", stat=name, example=example))
    return values


def make_line(name: str, values: dict[str, Value], notation: Notation, count: int | None = None) -> RosterLine:
    """`count` is from a sheet's own column. Beside that, Droid X9 is a name, and Trooper x3 may only repeat it."""
    values = dict(values)
    name = _without_tags(_LIST_NUMBER.sub("", name) or name, values, notation)
    if not values:
        _refuse_initials(name, notation)
    if count is None or (_COPIES.fullmatch(name) and not re.search(r" X\d+$", name)):
        name, in_name = name_and_count(name)
        count = in_name if count is None or count == in_name else count * in_name
    count = 1 if count is None else count
    _require_few(count)
    require_stats(name, values, notation)
    return RosterLine(name=valid_name(name), count=count, values=values)


def _refuse_initials(name: str, notation: Notation) -> None:
    """Refuse stats that would otherwise become part of a name, as in `Bowman (H2/W3)`."""
    found = _INITIALS.search(name)
    initials = {word[0] for word in notation.vocabulary if word not in notation.words}
    if found and initials.issuperset(re.findall(r"[a-z]", found[0].lower())):
        raise RuleError(
            Text(
                "I cannot tell which stats {typed} gives. Write them out, like “{example}”.",
                typed=quoted(found[0]),
                example=notation._example(lines=1),
            )
        )


def line_with_counters(name: str, counters: Iterable[Counter], count: int = 1) -> RosterLine:
    _require_few(count)
    return RosterLine(name=valid_name(name), count=count, values={"counters": json.dumps(list(map(vars, counters)))})


def read_count(text: str) -> int:
    if (count := whole_number(fold(text).strip("x× "))) is None:
        raise RuleError(Text("the count is a whole number, not {typed}.", typed=quoted(text)))
    _require_few(count)
    return count


def _require_few(count: int) -> None:
    if not 1 <= count <= PIECES_PER_PLAYER:
        raise RuleError(Text("a line makes 1 to {most} copies, not {count}.", most=PIECES_PER_PLAYER, count=count))


def require_stats(name: str, values: Mapping[str, Value], notation: Notation) -> None:
    if missing := [stat for stat in notation.required if stat not in values]:
        raise RuleError(
            Text(
                "{name} needs {stats}, like “{example}”.",
                name=quoted(name),
                stats=listed(map(term, missing)),
                example=notation._example(lines=1),
            )
        )


def _without_tags(name: str, values: dict[str, Value], notation: Notation) -> str:
    """Move what a name says of its piece, as in `Raider (enemy)` or `Enemy - Raider`, to its values."""

    def taken(tag: re.Match[str]) -> str:
        try:
            tagged = read_values(notation.word(tag[1]) or tag[1], notation)
        except RuleError:
            return tag[0]
        for stat, value in tagged.items():
            put(values, stat, value)
        return "" if tagged else tag[0]

    name = _TAG.sub(taken, name).strip() or name
    parts = _BESIDE_A_WORD.split(name)
    if len(parts) == 2:
        for word, rest in (parts[::-1], parts):
            if fold(word) in notation.words and rest:
                put(values, *notation.words[fold(word)])
                return rest
    return name


def read_line(text: str, notation: Notation) -> RosterLine:
    """Read one piece. Names and stats may both hold colons, so the split is the first after which all is stats."""
    if len(text) > _LINE_LENGTH:
        raise RuleError(Text("it is over {most} characters. Put one piece on each line.", most=_LINE_LENGTH))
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
    if problem:
        raise problem
    example = notation._example(lines=1)
    no_colon = Text("{typed} needs a colon after the name, like “{example}”.", typed=quoted(text), example=example)
    as_a_row = Text("A table needs a row of headings, with Name and the stats.") if _A_ROW.search(text) else None
    raise RuleError(sentences(no_colon, as_a_row))


def counts_as_typed(text: str, lines: Iterable[RosterLine]) -> tuple[str, ...]:
    """Return each name that had a count in it, such as `Droid X9` or `3 Wolves`."""
    text = straighten(text)
    tidied = tidy(text)
    found = []
    for line in lines:
        name = re.escape(line.name)
        typed = re.search(rf"{name} \(?[x×] ?\d{{1,9}}\)?|\d{{1,9}} ?[x×] {name}", tidied, re.I)
        if not typed and line.count > 1:
            typed = re.search(rf"\b{line.count} {name}", text)
        if typed:
            found.append(typed[0])
    return tuple(dict.fromkeys(found))


def name_and_count(typed: str) -> tuple[str, int]:
    """Split `Trooper x3`, `3x Trooper` or `3 Troopers`. A name with no count is one piece."""
    if copies := _COPIES.fullmatch(typed) or _LOOSE_COPIES.fullmatch(typed):
        return copies["name"] or copies["rest"], int(copies["count"] or copies["first"])
    return typed, 1


def within_limit(lines: Iterable[RosterLine]) -> tuple[RosterLine, ...]:
    """Collect lines, stopping at the first that passes the limit."""
    kept = []
    pieces = 0
    for line in lines:
        if (pieces := pieces + line.count) > PIECES_PER_PLAYER:
            raise RuleError(
                Text("That is over {most} pieces, the most that a player can have.", most=PIECES_PER_PLAYER)
            )
        kept.append(line)
    if not kept:
        raise RuleError(Text("That roster has no pieces in it."))
    return tuple(kept)
