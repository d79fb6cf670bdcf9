"""Making names, and finding the one that a player meant."""

import difflib
import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from engine.base._languages import CODES, language_for
from engine.base.errors import Lapsed, RuleError
from engine.base.limits import NAME_LENGTH
from engine.base.model import Ref
from engine.base.text import listed, quoted, straighten, tidy
from engine.base.wording import Language, Text, sentences, term

# Letters that Unicode does not split into a base and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th", "ı": "i"})


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Identified(Named, Protocol):
    @property
    def id(self) -> int: ...


NamedT = TypeVar("NamedT", bound=Named)
IdentifiedT = TypeVar("IdentifiedT", bound=Identified)


def fold(text: str) -> str:
    """Return the form in which names are compared: no case, accents or curly punctuation."""
    return _fold(text[: 8 * NAME_LENGTH])


@functools.lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", straighten(tidy(text)).casefold())
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", bare.translate(_LETTERS))


def valid_name(text: str) -> str:
    name = straighten(tidy(text))
    if not fold(name):
        raise RuleError(Text("The name is empty."))
    if len(name) > NAME_LENGTH:
        raise RuleError(
            Text(
                "{name} has {length} characters, and a name holds {most}. Shorten it.",
                name=quoted(name),
                length=len(name),
                most=NAME_LENGTH,
            )
        )
    return name


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: NAME_LENGTH - len(suffix)].rstrip() + suffix


def fresh_names(name: str, count: int, taken: Iterable[str], *, always_number: bool = False) -> list[str]:
    """Return names for copies. A lone one goes bare, and later ones take the next number."""
    used = {fold(each) for each in taken}
    if fold(name) in used and (copy := re.fullmatch(r"(.+) \d{1,6}", name)):
        name = copy[1]
        always_number = True
    suffixes = {int(last) for each in used if (last := each.rpartition(" ")[2]).isdecimal()}
    highest = max([int(fold(name) in used), *(n for n in suffixes if n < 10**6 and fold(numbered(name, n)) in used)])
    if count == 1 and not highest and not always_number:
        return [name]
    candidates = (numbered(name, number) for number in itertools.count(highest + 1))
    return list(itertools.islice((each for each in candidates if fold(each) not in used), count))


def exactly(text: str, things: Iterable[NamedT]) -> NamedT | None:
    wanted = fold(text)
    for thing in things:
        if fold(thing.name) == wanted:
            return thing
    return None


def match(
    text: str,
    things: Sequence[NamedT],
    own: Callable[[NamedT], bool] | None = None,
    label: Callable[[NamedT], str] = lambda thing: thing.name,
) -> NamedT | None:
    """Return the thing meant. An exact name wins over a prefix, and your own things over others'.

    `label` tells namesakes apart.
    """
    wanted = fold(text)
    if not wanted:
        return None
    tests: tuple[Callable[[NamedT], bool], ...] = (
        lambda thing: fold(thing.name) == wanted,
        lambda thing: wanted.startswith(fold(thing.name)) and fold(label(thing)) == wanted,
        lambda thing: fold(thing.name).startswith(wanted),
    )
    for test in tests:
        fits = [thing for thing in things if test(thing)]
        fits = [thing for thing in fits if own and own(thing)] or fits
        if len(fits) == 1:
            return fits[0]
        if fits:
            names = [label(thing) for thing in fits[:6]]
            if len(fits) > 6:
                names.append(Text("{count} more", count=len(fits) - 6))
            raise RuleError(
                Text("{typed} could be {names}. Type more of the name.", typed=quoted(text), names=listed(names, "or"))
            )
    return None


def meant_by(word: str, words: Iterable[str]) -> str | None:
    """Return which of the words it is, give or take a slip in typing."""
    return next(iter(difflib.get_close_matches(word, words, n=1, cutoff=0.8)), None)


def similar(text: str, things: Sequence[NamedT]) -> list[NamedT]:
    wanted = fold(text)
    close = difflib.get_close_matches(wanted, [fold(thing.name) for thing in things], n=3, cutoff=0.6)
    inside = [thing for thing in things if wanted and wanted in fold(thing.name)]
    meant = meant_by(wanted, {word for thing in things for word in fold(thing.name).split()})
    inside += [thing for thing in things if meant in fold(thing.name).split() and thing not in inside]
    ranked = [thing for name in dict.fromkeys(close) for thing in things if fold(thing.name) == name]
    return (ranked + [thing for thing in inside if thing not in ranked])[:3]


def unknown(
    text: str, things: Sequence[NamedT], noun: str, label: Callable[[NamedT], str] = lambda thing: thing.name
) -> str:
    """Say that nothing has that name, and what to type instead. Namesakes that `label` cannot part are named once.

    `noun` is a word of ours. One that holds a user's words must be a `Text`.
    """
    if close := similar(text, things):
        advice = Text("Did you mean {names}?", names=listed(dict.fromkeys(map(label, close)), "or"))
    elif len(things) > 12:
        advice = Text("Pick one from the list that appears as you type.")
    elif things:
        advice = Text("Choose {names}.", names=listed(dict.fromkeys(map(label, things)), "or"))
    else:
        advice = Text("There are none yet.")
    return sentences(Text("There is no {noun} called {typed}.", noun=term(noun), typed=quoted(text)), advice)


def find_named(
    text: str, things: Sequence[NamedT], noun: str, label: Callable[[NamedT], str] = lambda thing: thing.name
) -> NamedT:
    if (found := match(text, things, label=label)) is None:
        raise RuleError(unknown(text, things, noun, label))
    return found


def find(
    ref: Ref,
    things: Sequence[IdentifiedT],
    noun: str,
    own: Callable[[IdentifiedT], bool] | None = None,
    label: Callable[[IdentifiedT], str] = lambda thing: thing.name,
) -> IdentifiedT:
    if isinstance(ref, int):
        if (found := by_id(ref, things)) is None:
            raise Lapsed(Text("That {noun} is no longer at the table.", noun=term(noun)))
    elif (found := match(ref, things, own, label)) is None:
        raise RuleError(unknown(ref, things, noun, label))
    return found


def by_id(identifier: int | None, things: Iterable[IdentifiedT]) -> IdentifiedT | None:
    for thing in things:
        if thing.id == identifier:
            return thing
    return None


class Word(str):
    """A fixed word, such as a stat or a setting, that can be matched like a name."""

    @property
    def name(self) -> str:
        return str(self)


def find_word(text: str, words: Iterable[str], noun: str, label: Callable[[str], str] = term) -> str:
    """Return which of our own `words` was typed. `label` is how a refusal says each of them."""
    spelled = fold(text).replace("armor", "armour").replace("flavor", "flavour").replace("vigour", "vigor")
    words = list(words)
    if run_together := next((word for word in words if word.replace("-", "") == spelled), None):
        return run_together
    hyphenated = spelled.replace(" ", "-").replace("_", "-")
    try:
        return find_named(hyphenated, [Word(word) for word in words], noun, label).name
    except RuleError:
        if translated := _english_for(text, words):
            return translated
        raise


def _english_for(text: str, words: Iterable[str], languages: Iterable[Language] | None = None) -> str | None:
    """Return which of our `words` a text is in another language: by default, in any.

    It reads catalogues, so ask only once the English has not matched.
    """
    wanted = _letters_of(text)
    pairs = itertools.product(map(language_for, CODES) if languages is None else languages, words)
    return next((word for language, word in pairs if _letters_of(language.pgettext("terms", word)) == wanted), None)


def _letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _translates(text: str, word: str, names: Iterable[str]) -> bool:
    """Return whether a text is our `word` in another language, where it could not be one of the `names`."""
    # A label tells namesakes apart in brackets.
    wanted = fold(text).partition(" (")[0]
    return not any(fold(name).startswith(wanted) for name in names) and bool(_english_for(text, [word]))


def split_names(text: str, things: Sequence[Named]) -> list[str]:
    """Split a comma-separated list, keeping whole any name that has a comma in it."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    names = []
    known = {fold(thing.name).replace(", ", ",") for thing in things if "," in thing.name}
    while parts:
        size = next((size for size in range(min(len(parts), 5), 1, -1) if fold(",".join(parts[:size])) in known), 1)
        joined = ",".join(parts[:size])
        names.append(
            next(t.name for t in things if fold(t.name).replace(", ", ",") == fold(joined)) if size > 1 else joined
        )
        del parts[:size]
    return names
