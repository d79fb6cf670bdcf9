"""Reading a command as the manual prints it, such as `/table set setting:dice value:real`."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from cogs.kit.present.markdown import plain

# A command and an option, as simcord's catalog describes them.
Command = Mapping[str, Any]
Option = Mapping[str, Any]

_NAME = re.compile(r"(?<!\S)([A-Za-z_-]+):")
# These hold prose or roster lines, with colons of their own.
_FREE_TEXT = {"text", "label", "question"}
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class Mistyped(Exception):
    """Its text tells the user what is wrong."""


def read_command(
    line: str, commands: Sequence[Command], members: Mapping[str, int] | None = None
) -> tuple[Command, dict[str, str | bool]]:
    """The command, and its options as the page would send them. `members` are ids by names in lower case."""
    command, rest = _find(line.strip().removeprefix("/"), commands)
    options = {option["name"]: option for option in command["options"]}
    texts = _split(rest, command["invocation"], options)
    for name, option in options.items():
        if option["required"] and name not in texts:
            raise Mistyped(f"`/{command['invocation']}` needs `{name}:` and its value.")
    return command, {name: _value(options[name], text, members or {}) for name, text in texts.items()}


def _find(line: str, commands: Sequence[Command]) -> tuple[Command, str]:
    for command in commands:
        if found := re.match(r"\s*" + r"\s+".join(map(re.escape, command["path"])) + r"(?!\S)", line, re.IGNORECASE):
            return command, line[found.end() :].strip()
    words = _NAME.split(line)[0].lower().split()[:2]
    if group := [f"`{each['path'][-1]}`" for each in commands if each["path"][:1] == words[:1]]:
        raise Mistyped(f"After `/{words[0]}` comes one of {', '.join(group)}.")
    typed = " ".join(words)[:50]
    if close := difflib.get_close_matches(typed, [each["invocation"] for each in commands], n=1):
        raise Mistyped(f"There is no command /{plain(typed)}. Did you mean `/{close[0]}`?")
    raise Mistyped(f"There is no command /{plain(typed)}. Type `/` alone to see them all.")


def _split(rest: str, invocation: str, options: Mapping[str, Option]) -> dict[str, str]:
    if not rest:
        return {}
    if not options:
        raise Mistyped(f"`/{invocation}` takes no options.")
    # Text before any name is for the first option, as in `/roll 2d6`.
    name, start, parts = next(iter(options)), 0, []
    for found in _NAME.finditer(rest):
        word, is_spaced = found[1].lower(), rest[found.end() : found.end() + 1].isspace()
        if name in _FREE_TEXT and (found.start() > 0 or is_spaced) and (word not in options or is_spaced):
            continue
        if word not in options:
            known = ", ".join(f"`{each}`" for each in options)
            raise Mistyped(f"`/{invocation}` has no option `{word[:50]}`. It takes {known}.")
        if found.start() > 0:
            parts.append((name, rest[start : found.start()]))
        name, start = word, found.end()
    texts: dict[str, str] = {}
    for each, text in (*parts, (name, rest[start:])):
        if each in texts:
            raise Mistyped(f"Give `{each}:` only once.")
        if not text.strip():
            raise Mistyped(f"Put a value after `{each}:`.")
        texts[each] = text.strip()
    return texts


def _value(option: Option, text: str, members: Mapping[str, int]) -> str | bool:
    name = option["name"]
    if choices := option["choices"]:
        for choice in choices:
            if text.casefold() in (choice["name"].casefold(), str(choice["value"]).casefold()):
                return str(choice["value"])
        raise Mistyped(f"`{name}` takes one of {', '.join(plain(choice['name']) for choice in choices)}.")
    match option["type"]:
        case "boolean":
            if text.lower() not in _BOOLEANS:
                raise Mistyped(f"`{name}` takes True or False.")
            return _BOOLEANS[text.lower()]
        case "integer":
            return _whole_number(option, text)
        case "user":
            if (found := members.get(text.removeprefix("@").casefold())) is None:
                raise Mistyped(f"`{name}` takes one of {', '.join(each.title() for each in members)}.")
            return str(found)
        case "attachment":
            raise Mistyped(f"A file cannot be typed. Pick the command from the list that `/` opens, then `{name}`.")
    if option["maxLength"] is not None and len(text) > option["maxLength"]:
        raise Mistyped(f"`{name}` takes at most {option['maxLength']} characters.")
    return text


def _whole_number(option: Option, text: str) -> str:
    name, least, most = option["name"], option["minValue"], option["maxValue"]
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text):
        raise Mistyped(f"`{name}` takes a whole number.")
    if least is not None and int(text) < least:
        raise Mistyped(f"`{name}` must be at least {least}.")
    if most is not None and int(text) > most:
        raise Mistyped(f"`{name}` must be at most {most}.")
    return str(int(text))
