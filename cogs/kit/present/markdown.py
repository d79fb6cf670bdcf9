"""Discord markdown. `to_markdown` is the one place where a user's words are escaped."""

import functools
import itertools
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Self

from engine.base.text import listed
from engine.base.wording import ENGLISH, Language, Series, Text, Value, _Figure, say

SHARD = "💎"
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=//|\w+:)|^[-+]|\.(?=gg/)|(?<!\w)/(?=[a-z])")
_FIELD = re.compile(r"\{\w+(?::[^{}]*)?\}")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


class Markdown(Text):
    """A text whose template holds markdown. As a string it is the English, with its values escaped."""

    @staticmethod
    def _english(template: str, values: dict[str, Value]) -> str:
        return _filled(template, values, ENGLISH)


class Verbatim(str):
    """Finished markdown, which is neither translated nor escaped."""


class Pictured(Series):
    """Words that pictures take the place of, or with `keeps_words` go before, where Discord has them all."""

    pictures: Sequence[str]
    keeps_words: bool

    def __new__(cls, words: str, pictures: Sequence[str], *, keeps_words: bool = False) -> Self:
        pictured = super().__new__(cls, "", [words])
        pictured.pictures = pictures
        pictured.keeps_words = keeps_words
        return pictured


class Illustrated(Language):
    """A language, and the markdown for each picture that Discord has."""

    def __init__(self, language: Language, emojis: Mapping[str, str]) -> None:
        super().__init__()
        self.add_fallback(language)
        self.emojis = emojis
        self._info = language.info()


def to_markdown(text: str, language: Language = ENGLISH) -> str:
    """Return a text in a language, as markdown in which users' words stay text."""
    if not isinstance(text, Text):
        return text if isinstance(text, Verbatim) else _escaped(text)
    if isinstance(text, Series):
        return _with_pictures(text, language) if isinstance(text, Pictured) else _joined(text, language)
    if not isinstance(text, Markdown):
        return _filled(_escaped_template(text.template_in(language)), text.values, language)
    return text if language is ENGLISH else _filled(text.template_in(language), text.values, language)


def _joined(series: Series, language: Language) -> str:
    return series.separator.join([to_markdown(part, language) for part in series.parts])


def _with_pictures(text: Pictured, language: Language) -> str:
    if not isinstance(language, Illustrated) or not all(name in language.emojis for name in text.pictures):
        return _joined(text, language)
    pictures = "".join([language.emojis[name] for name in text.pictures])
    return f"{pictures} {_joined(text, language)}" if text.keeps_words else pictures


def _filled(template: str, values: dict[str, Value], language: Language) -> str:
    in_code = _fields_in_code(template) if "`" in template else ()
    shown: dict[str, object] = dict(values)
    for name, value in values.items():
        if isinstance(value, str):
            # Nothing can be escaped inside a code span.
            shown[name] = say(value, language).replace("`", "´") if name in in_code else to_markdown(value, language)
        elif language is not ENGLISH:
            shown[name] = _Figure(value, language)
    return template.format_map(shown)


@functools.lru_cache(maxsize=1_024)
def _fields_in_code(template: str) -> frozenset[str]:
    fields = set()
    is_in_code = False
    for literal, name, _, _ in string.Formatter().parse(template):
        if (literal.count("`") - literal.count("\\`")) % 2:
            is_in_code = not is_in_code
        if name and is_in_code:
            fields.add(name)
    return frozenset(fields)


@functools.lru_cache(maxsize=4_096)
def _escaped_template(template: str) -> str:
    """Escape our own words, but for the slashes of commands, which become mentions."""
    fields = iter(_FIELD.findall(template))
    escaped = _escaped(_FIELD.sub("\0", template)).replace("\\/", "/")
    return re.sub("\0", lambda _: next(fields), escaped)


def _escaped(text: str) -> str:
    # Most of what is escaped is a name with nothing in it to escape.
    if text.replace(" ", "").isalpha():
        return text
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def plain(text: str) -> str:
    """Return finished text as markdown that shows it as it is."""
    return _escaped(text)


def sentence(text: str, names: Iterable[str] = ()) -> str:
    """Like `plain`, for finished English in which commands stay commands, except within quotes or `names`."""
    theirs = "|".join(["“[^”]*”", *(re.escape(name) for name in names if "/" in name)])
    parts = re.split(f"({theirs})", text)
    return "".join(
        plain(part) if position % 2 else plain(part).replace("\\/", "/") for position, part in enumerate(parts)
    )


def message_of(text: str, names: Iterable[str] = ()) -> str:
    """Return a refusal or a remark for a block. One from an earlier release or another program is finished English."""
    return text if isinstance(text, Text) else Verbatim(sentence(text, names))


def markdown_of(text: str) -> str:
    """Return what a presenter gave for a line. Another program's presenter gives finished markdown."""
    parts = text.parts if isinstance(text, Series) else (text,)
    return text if any(isinstance(part, Text) for part in parts) else Verbatim(text)


def bold(text: object) -> Markdown:
    return Markdown("**{text}**", text=str(text))


def bullet(text: str) -> Markdown:
    return Markdown("- {text}", text=text)


def names(texts: Iterable[str]) -> Text:
    return listed(map(bold, texts))


def faces(rolled: Iterable[object]) -> Text:
    """Return one code span for a roll. A face that is a word should be a `term`."""
    shown = Series(" ", map(str, rolled))
    return Markdown("`{faces}`", faces=shown) if shown else shown


def dotted(*parts: object) -> Text:
    """Return facts that each stand alone on one line, leaving out the empty ones."""
    return Series(" · ", [str(part) for part in parts if part])


def signed(number: int, noun: str = "") -> Text:
    """Return a term of a sum, such as `+ 3` or `- Laborers 2`."""
    if noun:
        return Markdown("- {noun} {size}" if number < 0 else "+ {noun} {size}", noun=noun, size=abs(number))
    return Markdown("- {size}" if number < 0 else "+ {size}", size=abs(number))


def percent(chance: Fraction) -> str:
    """Return a chance to a tenth of a percent. Only the impossible is 0% and only the certain 100%."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return Text(">{percent:g}%", percent=99.9) if tenths else Text("<{percent:g}%", percent=0.1)
    return _percent(tenths)


@functools.cache
def _percent(tenths: int) -> Text:
    return Text("{percent:g}%", percent=tenths / 10)


def bar(share: Fraction, width: int = 10) -> str:
    eighths = max(round(share * width * 8), share > 0)
    return "█" * (eighths // 8) + ("", *"▏▎▍▌▋▊▉")[eighths % 8]


def length(text: str) -> int:
    """Return the length in UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def own_ending(name: str, others: Iterable[str]) -> str:
    """Return a name from the first word that tells it from the others. A copy's number and an owner do not count."""
    words = _without_a_number(name).split(" ")
    shared = 0
    for other in map(_without_a_number, others):
        if (theirs := other.split(" ")) != words:
            shared = max(shared, _words_in_common(words[:-1], theirs))
    return name.split(" ", shared)[-1]


def _words_in_common(words: Sequence[str], others: Sequence[str]) -> int:
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(words, others, strict=False)))


def _without_a_number(name: str) -> str:
    return re.sub(r"( \d+)?( \(.*\))?$", "", name, count=1)


def clip(text: str, limit: int) -> str:
    """Shorten from the middle, so that a copy's number survives."""
    if 2 * len(text) <= limit:
        return text
    keep = limit
    clipped = text
    while length(clipped) > limit:
        keep -= 1
        clipped = f"{text[: keep - keep // 4]}…{text[len(text) - keep // 4 :]}"
    return clipped
