"""The translations cannot rot. `python3 run.py po` mends a stale template, and lists the rest."""

import tomllib

import pytest
from babel.messages.catalog import Message

from engine.base import _languages
from engine.base._languages import CODES, Catalogue, language_for
from engine.base.wording import Text, say, term
from tests.lint.catalogues import BUTTON, DOMAINS, FOLDER, ROOT, keys_of, problems_in, problems_of, read, template


@pytest.mark.parametrize("domain", DOMAINS[1:])
def test_each_template_is_what_the_source_says(domain):
    assert keys_of(read(FOLDER / f"{domain}.pot")) == keys_of(template(domain)), "Run: python3 run.py po"


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_and_fits_its_english(code):
    assert list(problems_in(code)) == []


@pytest.mark.parametrize(
    ("english", "translation", "more", "problem"),
    [
        ("Undo", "", {}, "missing"),
        (("{count} die", "{count} dice"), ("{count} Würfel", ""), {}, "missing"),
        ("Undo", "Zurück", {"flags": ["fuzzy"]}, "fuzzy"),
        ("{player} won", "Gewonnen", {}, "its placeholders differ"),
        ("{size:,} bytes", "{size} Bytes", {}, "its placeholders differ"),
        ("{player} won", "{player gewinnt", {}, "it has a stray brace"),
        ("Use /undo.", "Nimm /zurück.", {}, "a command is missing"),
        ("`/table set setting:dice`", "`/table set setting:würfel`", {}, "a command to type has changed"),
        ("**Go**", "**Los", {}, "its markdown differs"),
        ("Go", "L" * 39, {"auto_comments": [BUTTON]}, "too long for a button"),
    ],
)
def test_each_sort_of_problem_is_found(english, translation, more, problem):
    assert problem in problems_of(Message(english, translation, **more), "messages")


def test_a_broken_or_fuzzy_message_is_said_in_english_and_the_rest_in_its_language(tmp_path, monkeypatch):
    (tmp_path / "nl").mkdir()
    (tmp_path / "nl/terms.po").write_text('msgid "might"\nmsgstr "kracht"\n')
    entries = {"A {x}": "Een {y}", "B {x}": "Be {x", "C {x}": "Ce {x.real}", "D {x}": "De {x:s}", "E {x}": "Ee {x}"}
    text = "".join(f'msgid "{english}"\nmsgstr "{said}"\n\n' for english, said in entries.items())
    (tmp_path / "nl/messages.po").write_text(text + '#, fuzzy\nmsgid "F {x}"\nmsgstr "Ef {x}"\n')
    monkeypatch.setattr(_languages, "_FOLDER", tmp_path)
    dutch = Catalogue("nl")
    assert [say(Text(f"{each} {{x}}", x=1), dutch) for each in "ABCDEF"] == ["A 1", "B 1", "C 1", "D 1", "Ee 1", "F 1"]
    assert [say(term(each), dutch) for each in ("might", "Might", "mind")] == ["kracht", "Kracht", "mind"]


@pytest.mark.parametrize(
    ("code", "thousands", "share", "is_zero_one"),
    [
        ("de", "12.345", "16,7", False),
        ("es", "12.345", "16,7", False),
        ("fr", "12\u202f345", "16,7", True),
        ("pt-BR", "12.345", "16,7", True),
    ],
)
def test_numbers_and_plurals_have_each_languages_forms(code, thousands, share, is_zero_one):
    language = language_for(code)
    assert say(Text("{a:,} {b:g}", a=12_345, b=16.7), language) == f"{thousands} {share}"
    none, one, two = (language.ngettext("{count} point", "{count} points", count) for count in range(3))
    assert one != two
    assert none == (one if is_zero_one else two)


def test_the_package_is_built_with_every_catalogue():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["engine.base"]
    packed = {path for pattern in patterns for path in FOLDER.parent.glob(pattern)}
    assert packed == {FOLDER / code / f"{domain}.po" for code in CODES for domain in DOMAINS}
