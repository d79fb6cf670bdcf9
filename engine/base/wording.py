"""Everything that a player reads is a `Text`: one whole sentence as a template, and its values."""

import gettext
from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple, Self

from pydantic import PlainSerializer, PlainValidator

# A catalogue whose keys are the English templates.
Language = gettext.NullTranslations
ENGLISH = Language()

# A bare string is a user's own words, or notation such as `2d6`. It is never translated.
Value = str | int | float


class Text(str):
    """A template and its values. As a string it is the English, so an f-string or `+` loses the template.

    `many` is the template for a `count` other than 1.
    """

    template: str
    many: str | None
    values: dict[str, Value]

    def __new__(cls, template: str, /, **values: Value) -> Self:
        return cls._made(template, None, values)

    @classmethod
    def plural(cls, one: str, many: str, /, *, count: int, **values: Value) -> Self:
        """Return the sentence whose form depends on `count`."""
        return cls._made(one, many, {"count": count, **values})

    @classmethod
    def _made(cls, template: str, many: str | None, values: dict[str, Value]) -> Self:
        is_one = many is None or values["count"] == 1
        text = str.__new__(cls, cls._english(template if is_one else many or "", values))
        text.template = template
        text.many = many
        text.values = values
        return text

    @staticmethod
    def _english(template: str, values: dict[str, Value]) -> str:
        return template.format_map(values)

    def template_in(self, language: Language) -> str:
        if self.many is not None:
            return language.ngettext(self.template, self.many, int(self.values["count"]))
        # A catalogue keeps its own header under the empty key.
        return self.template and language.gettext(self.template)

    def with_words(self, change: Callable[[str], str]) -> "Text":
        """Return the same sentence with `change` applied to each of the users' words in it."""
        values = {name: _changed(value, change) for name, value in self.values.items()}
        return self._made(self.template, self.many, values)

    def __str__(self) -> Self:
        """Keep the template through `str()`, as in `str(error)`."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (self.template, self.many, self.values)


class Series(Text):
    """Parts that each stand alone, such as names or whole sentences, with a sign between them."""

    separator: str
    parts: tuple[str, ...]

    def __new__(cls, separator: str, parts: Iterable[Value]) -> Self:
        texts = tuple([part if isinstance(part, str) else _number(part) for part in parts])
        series = str.__new__(cls, separator.join(texts))
        series.separator = separator
        series.parts = texts
        return series

    def with_words(self, change: Callable[[str], str]) -> "Text":
        return Series(self.separator, (_changed(part, change) for part in self.parts))

    def __reduce__(self) -> tuple[Any, ...]:
        return Series, (self.separator, self.parts)


def term(word: str) -> Text:
    """Return one of our own fixed words that is only known at run time, such as a stat, a face or a game's noun."""
    return word if isinstance(word, Text) else Text._made(word.replace("{", "{{").replace("}", "}}"), None, {})


def sentences(*parts: str | None) -> Text:
    """Return whole sentences one after another, leaving out the empty ones."""
    return Series(" ", filter(None, parts))


def say(text: str, language: Language) -> str:
    """Return a text in a language, with no markdown."""
    if language is ENGLISH or not isinstance(text, Text):
        return text
    if isinstance(text, Series):
        return text.separator.join(say(part, language) for part in text.parts)
    values = {
        name: say(value, language) if isinstance(value, str) else _Figure(value, language)
        for name, value in text.values.items()
    }
    return text.template_in(language).format_map(values)


class _Figure(NamedTuple):
    """A number in a template. A language's `info` has its signs for the English comma and point."""

    number: float
    language: Language

    def __format__(self, form: str) -> str:
        return format(self.number, form).translate(str.maketrans(self.language.info()))


def _number(number: float) -> Text:
    return Text("{number}", number=number)


def _changed(value: Value, change: Callable[[str], str]) -> Value:
    if isinstance(value, Text):
        return value.with_words(change)
    return change(value) if isinstance(value, str) else value


def _to_stored(value: Value) -> Any:
    if isinstance(value, Series):
        return {"separator": value.separator, "parts": list(map(_to_stored, value.parts))}
    if not isinstance(value, Text):
        return value
    stored: dict[str, Any] = {"template": value.template}
    if value.many is not None:
        stored["many"] = value.many
    if value.values:
        stored["values"] = {name: _to_stored(each) for name, each in value.values.items()}
    return stored


def _from_stored(stored: Any) -> Value:
    match stored:
        case str() | int() | float():
            return stored
        case {"separator": str(separator), "parts": list(parts)}:
            return Series(separator, map(_from_stored, parts))
        case {"template": str(template)}:
            values = {name: _from_stored(each) for name, each in stored.get("values", {}).items()}
            return Text._made(template, stored.get("many"), values)
    raise ValueError("not a stored text")


def _read(stored: Any) -> str:
    try:
        text = _from_stored(stored)
    except (LookupError, AttributeError, TypeError) as error:
        raise ValueError("a stored text does not fit its template") from error
    if not isinstance(text, str):
        raise ValueError("a number is no text")
    return text


# A field that stores a `Text` as its template and values. Up to format 4 it held the English, which stays as it is.
StoredText = Annotated[str, PlainValidator(_read), PlainSerializer(_to_stored, when_used="json")]
