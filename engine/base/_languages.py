"""The catalogues in `locale/`: a folder for each language, with a `.po` file for each domain.

| Domain | Holds |
|---|---|
| `terms` | The games' words. A player can type these too |
| `messages` | Every other `Text` |
| `names` | Our own foes, scenes and missions, which are stored in the language that they were made in |
| `commands` | What Discord shows of the commands |
"""

import functools
import gettext
import string
from collections.abc import Callable
from importlib import resources
from typing import Any, NamedTuple

from engine.base.wording import ENGLISH, Language

_FOLDER = resources.files(__package__) / "locale"
CODES = tuple(sorted(each.name for each in _FOLDER.iterdir() if each.is_dir()))
AUTO = "auto"
IN_ENGLISH = "en"


class _Domain(NamedTuple):
    # By the English, or for a plural, by both its forms.
    forms: dict[str | tuple[str, ...], tuple[str, ...]]
    form_for: Callable[[int], int]


def fields_of(template: str) -> set[tuple[str | None, ...]]:
    """Return each value that a template has, with its format. Raise ValueError for a stray brace."""
    return {tuple(field) for _, *field in string.Formatter().parse(template) if field[0] is not None}


def _fits(translation: str, english: tuple[str, ...]) -> bool:
    """Return whether it can be filled in wherever the English can. A plural always has its count."""
    try:
        known = set().union(*map(fields_of, english), {("count", "", None)} if len(english) > 1 else ())
        return bool(translation) and fields_of(translation) <= known
    except ValueError:
        return False


@functools.cache
def _domain(code: str, domain: str) -> _Domain:
    """Read a file, without the messages that are missing, fuzzy or broken. Those are said in English."""
    # An English table never needs it.
    from babel.messages.pofile import read_po

    with (_FOLDER / code / f"{domain}.po").open("rb") as file:
        catalogue = read_po(file, ignore_obsolete=True)
    forms: dict[str | tuple[str, ...], tuple[str, ...]] = {}
    for message in catalogue:
        english, said = _each_form(message.id), _each_form(message.string)
        is_whole = len(said) == (catalogue.num_plurals if message.pluralizable else 1)
        if message.id and is_whole and not message.fuzzy and all(_fits(each, english) for each in said):
            forms[english if message.pluralizable else english[0]] = said
    return _Domain(forms, gettext.c2py(catalogue.plural_expr))


def _each_form(text: Any) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


class Catalogue(Language):
    """One language. Each of its files is read when it is first needed."""

    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code
        self.is_read = False

    def read(self) -> None:
        """Read now what a card will need, which takes too long for the event loop."""
        for domain in ("terms", "messages", "names"):
            _domain(self.code, domain)
        self.info()
        self.is_read = True

    def gettext(self, message: str) -> str:
        if found := _domain(self.code, "messages").forms.get(message):
            return found[0]
        return self.pgettext("terms", message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        messages = _domain(self.code, "messages")
        if found := messages.forms.get((msgid1, msgid2)):
            return found[messages.form_for(abs(n))]
        return msgid1 if n == 1 else msgid2

    def pgettext(self, context: str, message: str) -> str:
        """`context` is a domain. A term is listed once, and takes a capital where the English has one."""
        forms = _domain(self.code, context).forms
        if found := forms.get(message):
            return found[0]
        if context == "terms" and (found := forms.get(message.lower()) or forms.get(message.lower().replace("-", " "))):
            return found[0][0].upper() + found[0][1:] if message[0].isupper() else found[0]
        return message

    def info(self) -> dict[str, str]:
        return _number_signs(self.code)

    def __reduce__(self) -> tuple[Any, ...]:
        return language_for, (self.code,)


@functools.cache
def _number_signs(code: str) -> dict[str, str]:
    from babel import numbers

    locale = code.replace("-", "_")
    return {",": numbers.get_group_symbol(locale), ".": numbers.get_decimal_symbol(locale)}


@functools.cache
def language_for(code: str) -> Language:
    return Catalogue(code) if code in CODES else ENGLISH


@functools.cache
def code_for(locale: str) -> str | None:
    """Return the language that we have for one of Discord's locales, such as es-419."""
    return next((each for each in (locale, locale.partition("-")[0]) if each in (*CODES, IN_ENGLISH)), None)


def own_words(english: str, language: Language) -> str:
    """Return a name or a line of ours as it is to be stored."""
    return language.pgettext("names", english)


@functools.cache
def names_of(code: str) -> tuple[str, ...]:
    """Return what else a language may be typed as: its code with no country, and its name in itself and in English."""
    from babel import Locale

    bare = code.partition("-")[0]
    return bare, *(Locale(bare).get_language_name(each) or bare for each in (bare, IN_ENGLISH))
