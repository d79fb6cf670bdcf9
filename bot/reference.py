"""Prints docs/commands.md from the command tree: python -m bot.reference > docs/commands.md"""

from collections.abc import Iterator
from typing import Any

from discord import AppCommandOptionType, app_commands

from cogs.all import all_cogs, cogs_for
from engine.registry import GAMES

_INTRODUCTION = """\
# Commands

Generated from the command tree by `python -m bot.reference`. Options in *italics* can be left out. A name can be
typed in any letter case, without accents, or as a prefix that fits only one. `rolled` takes the faces of real dice,
separated by spaces or commas, in the order that the rules roll them."""
_SHOWN_TYPES = {AppCommandOptionType.boolean: "yes or no", AppCommandOptionType.attachment: "file"}


def _option(option: app_commands.Parameter) -> str:
    name = f"`{option.display_name}`" if option.required else f"*`{option.display_name}`*"
    values = ", ".join(str(choice.value) for choice in option.choices) or _SHOWN_TYPES.get(option.type)
    return f"{name}{f' ({values})' if values else ''}: {option.description}"


def _rows(commands: list[app_commands.Command[Any, ..., Any]]) -> Iterator[str]:
    yield "| Command | Does | Options |"
    yield "|---|---|---|"
    for command in commands:
        cells = (f"`/{command.qualified_name}`", command.description, "<br>".join(map(_option, command.parameters)))
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def reference() -> str:
    titles = {type(cog): game.title for key, game in GAMES.items() for cog in cogs_for(key)}
    sections: dict[str, list[app_commands.Command[Any, ..., Any]]] = {}
    for cog in all_cogs():
        found = cog.app_command.walk_commands() if cog.app_command else cog.walk_app_commands()
        section = sections.setdefault(titles.get(type(cog), "Shared"), [])
        section += [command for command in found if isinstance(command, app_commands.Command)]
    tables = (f"## {title}\n\n" + "\n".join(_rows(commands)) for title, commands in sections.items() if commands)
    return "\n\n".join([_INTRODUCTION, *tables])


if __name__ == "__main__":
    print(reference())
