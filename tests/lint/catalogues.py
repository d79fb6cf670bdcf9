"""Keep the catalogues in step with the source: `python3 run.py po`.

It writes each domain's template, merges it into every language's `.po` file, and lists what is left to mend.
`terms.pot` is kept by hand, since those words are only known at run time.
"""

import ast
import functools
import itertools
import re
import sys
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from cogs.all import all_cogs
from cogs.kit.present.markdown import length
from cogs.kit.present.phone import LABEL_LENGTH
from engine.base._languages import _each_form, fields_of
from engine.registry import GAMES
from tests.lint.messages import PACKAGES, TEMPLATES, cases_of, is_a_string, name_of
from tests.lint.own_words import own_words

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "engine" / "base" / "locale"
DOMAINS = ("terms", "messages", "names", "commands")
BUTTON = f"A button or a menu entry: at most {LABEL_LENGTH} characters"
_COMMAND = re.compile(r"(?<![\w/}])/[a-z][a-z-]*")
_CODE = re.compile(r"```.*?```|`[^`]+`", re.S)
_FIELD = re.compile(r"\{[^{}]*\}")
_LONGEST = {"commands": 100}


def codes():
    return sorted(each.name for each in FOLDER.iterdir() if each.is_dir())


def read(path):
    with path.open("rb") as file:
        return read_po(file, ignore_obsolete=True)


def _templates_of(call):
    """Yield the English of each text that a call makes."""
    name = name_of(call)
    if count := TEMPLATES.get(name):
        for forms in zip(*map(cases_of, call.args[:count]), strict=True):
            if forms and all(map(is_a_string, forms)):
                yield forms[0].value if count == 1 else tuple(each.value for each in forms)
    words = {"term": call.args, "require": call.args[1:], "Purpose": call.args[1:]}.get(name, [])
    if name == "Purpose":
        words = [*words, *(each.value for each in call.keywords if each.arg == "words")]
    yield from (case.value for each in words for case in cases_of(each) if is_a_string(case))


def _messages():
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        calls = [each for each in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(each, ast.Call)]
        labels = [
            case
            for each in calls
            if name_of(each) in ("Choice", "Option") and each.args
            for case in cases_of(each.args[0])
        ]
        for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
            for english in _templates_of(call):
                yield english, path.relative_to(ROOT).as_posix(), [BUTTON] if call in labels else []


def _commands():
    """Games that share a command's name share its description, so each choice of games has its own."""
    choices = (each for size in range(len(GAMES), 0, -1) for each in itertools.combinations(GAMES, size))
    for command in (command for games in choices for cog in all_cogs(games) for command in _with_its_group(cog)):
        yield command.description, f"/{command.qualified_name}"
        for option in getattr(command, "parameters", ()):
            yield option.description, f"/{command.qualified_name} {option.display_name}"
            for choice in option.choices:
                yield str.__str__(choice.name), f"A choice of /{command.qualified_name} {option.display_name}"


def _with_its_group(cog):
    return [*filter(None, [cog.app_command]), *cog.walk_app_commands()]


@functools.cache
def template(domain):
    if domain == "terms":
        return read(FOLDER / "terms.pot")
    catalogue = Catalog()
    if domain == "messages":
        for english, path, comments in _messages():
            if re.sub(r"[\s*`#>-]", "", _FIELD.sub("", _each_form(english)[0])) and not _is_a_term(english):
                # A plural and a sentence that starts alike would be one entry.
                context = "plural" if isinstance(english, tuple) else None
                catalogue.add(english, locations=[(path, None)], auto_comments=comments, context=context)
        return catalogue
    for english, about in _commands() if domain == "commands" else own_words():
        if english not in catalogue and not (about.startswith("A choice") and _is_a_term(english)):
            catalogue.add(english, auto_comments=[about])
    return catalogue


def _is_a_term(english):
    return isinstance(english, str) and english in template("terms")


def keys_of(catalogue):
    return {each.id for each in catalogue if each.id}


def problems_of(message, domain):
    english, said = _each_form(message.id), _each_form(message.string)
    if not said or not all(said):
        yield "missing"
        return
    if message.fuzzy:
        yield "fuzzy"
    for form in said:
        yield from _problems_of_a_form(form, english, domain)
        if BUTTON in message.auto_comments and length(_FIELD.sub("00", form)) > LABEL_LENGTH:
            yield "too long for a button"


def _problems_of_a_form(form, english, domain):
    try:
        # One of a plural's forms may say “a die” in place of its count.
        counts = {each for each in fields_of(english[-1]) | fields_of(form) if each[0] == "count" and len(english) > 1}
        if fields_of(form) - counts not in [fields_of(each) - counts for each in english]:
            yield "its placeholders differ"
        if not fields_of(form) <= set().union(*map(fields_of, english), {("count", "", None)}):
            yield "a placeholder's format differs"
    except ValueError:
        yield "it has a stray brace"
    if not set(_COMMAND.findall(english[-1])) <= set(_COMMAND.findall(form)):
        yield "a command is missing"
    if not {each for each in _CODE.findall(english[-1]) if each.startswith("`/")} <= set(_CODE.findall(form)):
        yield "a command to type has changed"
    if form.count("**") % 2 or form.count("`") != english[-1].count("`"):
        yield "its markdown differs"
    if length(form) > _LONGEST.get(domain, sys.maxsize):
        yield "too long for Discord"


def problems_in(code):
    for domain in DOMAINS:
        catalogue = read(FOLDER / code / f"{domain}.po")
        if keys_of(catalogue) != keys_of(template(domain)):
            yield f"{code}/{domain}.po is stale"
        for message in filter(lambda each: each.id, catalogue):
            yield from (f"{code}/{domain}.po: {message.id!r}: {each}" for each in problems_of(message, domain))


def merged(domain, code, old):
    """Return a template with a language's translations. One whose English has changed is not guessed at."""
    known = {each.id: each for each in old}
    catalogue = Catalog(locale=code and code.replace("-", "_"), fuzzy=False)
    if old:
        catalogue.mime_headers = [("Plural-Forms", old.plural_forms)]
    for each in filter(lambda each: each.id, template(domain)):
        blank = ("",) * catalogue.num_plurals if each.pluralizable else ""
        before = known.get(each.id) or Message(each.id, blank)
        message = catalogue.add(
            each.id, before.string, each.locations, (), each.auto_comments, before.user_comments, context=each.context
        )
        message.flags = {"fuzzy"} & before.flags
    return catalogue


def write(path, catalogue):
    """The header has no date or name, so that a file changes only with its messages."""
    plurals = [f"Language: {catalogue.locale}", f"Plural-Forms: {catalogue.plural_forms}"] if catalogue.locale else []
    header = [
        "Project-Id-Version: Shardkeeper",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=utf-8",
        *plurals,
    ]
    with path.open("wb") as file:
        file.write("\n".join(['msgid ""', 'msgstr ""', *(f'"{line}\\n"' for line in header), "", ""]).encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


def main(wanted):
    for domain in DOMAINS:
        if domain != "terms":
            write(FOLDER / f"{domain}.pot", merged(domain, None, ()))
        for code in wanted:
            path = FOLDER / code / f"{domain}.po"
            path.parent.mkdir(exist_ok=True)
            write(path, merged(domain, code, read(path) if path.exists() else ()))
    problems = [each for code in wanted for each in problems_in(code)]
    print(*problems, f"Translations: {len(problems)} to mend", sep="\n")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or codes()))
