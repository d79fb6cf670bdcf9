"""Table settings as players type and read them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from engine.base._languages import AUTO, CODES, IN_ENGLISH, names_of
from engine.base.errors import RuleError
from engine.base.names import _english_for, find_word, fold
from engine.base.text import listed, quoted, whole_number
from engine.base.wording import Series, Text, sentences, term
from engine.core.table import Settings


@dataclass(frozen=True)
class Setting:
    """`about` is a `Text`. The name is the same in every language, and a value is stored in English."""

    name: str
    about: str
    parse: Callable[[str], Any]
    examples: tuple[str, ...]
    # What None is called. A stand-in is None until the table sets its own.
    unset: str = "default"
    # Whether an imported game's value is for that game alone, and not for the channel's later ones.
    stays_with_its_game: bool = False

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    def read(self, text: str, defaults: Settings) -> Any:
        if fold(text) in ("default", self.unset):
            return getattr(defaults, self.field)
        try:
            return self.parse(text)
        except RuleError as problem:
            if _english_for(text, ("default", self.unset)):
                return getattr(defaults, self.field)
            refusal = Text("{setting} cannot be {typed}.", setting=self.name, typed=quoted(text))
            raise RuleError(sentences(refusal, str(problem))) from None

    def show(self, settings: Settings) -> str:
        """Return text that `read` turns back into the same value."""
        value = getattr(settings, self.field)
        if value is None:
            return self.unset
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _value_in_words(setting: str, value: str) -> str:
    """Return a value that `Setting.show` gave, to be said in its reader's language."""
    # These hold a user's own words, and a code.
    if setting in ("name", "language"):
        return value
    return Series("", (term(part) if part[:1].isalpha() else part for part in re.split(r"([a-z-]+)", value)))


def number_from(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = whole_number(text)
        if number is None or not low <= number <= high:
            raise RuleError(Text("Give a number from {low} to {high:,}.", low=low, high=high))
        return number

    return parse


def one_of(name: str, about: str, *words: str) -> Setting:
    def parse(text: str) -> str:
        try:
            return find_word(text, words, "value")
        except RuleError:
            raise RuleError(Text("Choose {names}.", names=listed(map(term, words), "or"))) from None

    return Setting(name, about, parse, words)


def _read_a_language(text: str) -> str:
    """Read a code, or a language's name in English or in itself."""
    codes = {fold(code): code for code in (AUTO, IN_ENGLISH, *CODES)}
    wanted = fold(text).replace("_", "-")
    if wanted not in codes:
        codes |= {fold(name): code for code in (IN_ENGLISH, *CODES) for name in names_of(code)}
    if found := codes.get(wanted) or codes.get(wanted.partition("-")[0]):
        return found
    raise RuleError(Text("Choose {names}.", names=listed((AUTO, IN_ENGLISH, *CODES), "or")))


DICE = one_of("dice", Text("Who rolls: the bot, or you with real dice"), "bot", "real")
PACE = one_of("pace", Text("By post, I mention whoever owes a move"), "live", "post")
_UNDO = replace(
    one_of("undo", Text("With ask, taking back a roll or another's step needs an opponent's tap"), "free", "ask"),
    stays_with_its_game=True,
)
_LANGUAGE = Setting(
    "language",
    Text("The language of this table's cards. With auto, the server's, and for a private reply its reader's"),
    _read_a_language,
    (AUTO, IN_ENGLISH, *CODES),
    stays_with_its_game=True,
)
SEATS = Setting("seats", Text("How many can play"), number_from(1, 6), ("2", "3", "4", "5", "6"))


def chosen_settings(listing: Iterable[Setting], settings: Settings, defaults: Settings) -> dict[str, str]:
    """Return the settings that differ from the game's defaults, as text."""
    return {each.name: each.show(settings) for each in listing if each.show(settings) != each.show(defaults)}
