"""Table settings as players type and read them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from engine.base.errors import RuleError
from engine.base.names import find_word, fold
from engine.base.text import listed, quoted, whole_number
from engine.core.table import Settings


@dataclass(frozen=True)
class Setting:
    name: str
    about: str
    parse: Callable[[str], Any]
    examples: tuple[str, ...]
    # What None is called. A stand-in is None until the table sets its own.
    unset: str = "default"

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    def read(self, text: str, defaults: Settings) -> Any:
        if fold(text) in ("default", self.unset):
            return getattr(defaults, self.field)
        try:
            return self.parse(text)
        except RuleError as problem:
            raise RuleError(f"{self.name} cannot be {quoted(text)}. {problem}") from None

    def show(self, settings: Settings) -> str:
        """Text that `read` turns back into the same value."""
        value = getattr(settings, self.field)
        if value is None:
            return self.unset
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def number_from(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = whole_number(text)
        if number is None or not low <= number <= high:
            raise RuleError(f"Give a number from {low} to {high:,}.")
        return number

    return parse


def one_of(name: str, about: str, *words: str) -> Setting:
    def parse(text: str) -> str:
        try:
            return find_word(text, words, "value")
        except RuleError:
            raise RuleError(f"Choose {listed(words, 'or')}.") from None

    return Setting(name, about, parse, words)


DICE = one_of("dice", "Who rolls: the bot, or you with real dice", "bot", "real")
PACE = one_of("pace", "By post, I mention whoever owes a move", "live", "post")
SEATS = Setting("seats", "How many can play", number_from(1, 6), ("2", "3", "4", "5", "6"))


def chosen_settings(listing: Iterable[Setting], settings: Settings, defaults: Settings) -> dict[str, str]:
    """The settings that differ from the game's defaults, as text."""
    return {each.name: each.show(settings) for each in listing if each.show(settings) != each.show(defaults)}
