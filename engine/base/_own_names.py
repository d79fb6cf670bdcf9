"""Knowing one of our own stored names again. A table may have changed its language since, so any language's counts."""

import functools
import re
from collections.abc import Iterable, Sequence

from engine.base._languages import _FOLDER, CODES, own_words
from engine.base.names import Named, NamedT, exactly, fold
from engine.base.wording import Language, Text

_ENTRY = re.compile(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', re.M)


class OwnName(Text):
    """One of our names on a card that offers it. It is never stored."""

    def template_in(self, language: Language) -> str:
        return own_words(self.template, language)


@functools.cache
def _glossary(code: str) -> dict[str, str]:
    """Skim a language's names, by their English in lower case. An English table needs this, and no catalogue."""
    entries = _ENTRY.findall((_FOLDER / code / "names.po").read_text("utf-8"))
    return {_unquoted(english).lower(): _unquoted(said) for english, said in entries}


def _unquoted(lines: str) -> str:
    return lines.rstrip()[1:-1].replace('"\n"', "").replace('\\"', '"')


def spelling_in(code: str, english: str) -> str:
    return _glossary(code).get(english.lower()) or english


@functools.lru_cache(maxsize=256)
def spellings(english: str) -> tuple[str, ...]:
    return english, *(spelling_in(code, english) for code in CODES)


@functools.lru_cache(maxsize=256)
def _folded(english: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(english)))


def is_called(name: str, english: str) -> bool:
    return fold(name) in _folded(english)


def ours_among(english: str, things: Sequence[NamedT]) -> NamedT | None:
    """Return the thing that has this name of ours, in English or else in another language."""
    return exactly(english, things) or next((each for each in things if is_called(each.name, english)), None)


def as_named(typed: str, things: Sequence[Named], ours: Iterable[str] = ()) -> str:
    """Return what a name that was typed in English is among the things. Any of `ours` may be typed in any language."""
    wanted = fold(typed)
    if any(fold(each.name).startswith(wanted) for each in things):
        return typed
    meant = [typed, *(each for each in ours if fold(each).startswith(wanted) or is_called(typed, each))]
    found = {thing.name for each in meant if (thing := ours_among(each, things))}
    return found.pop() if len(found) == 1 else typed
