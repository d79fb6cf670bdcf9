"""/counter and /condition, which any game has."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import plays
from cogs.kit.runtime.options import NameText, Number, given, on_any_table
from engine.base.model import Action
from engine.base.names import match
from engine.core.actions import SetCondition, SetCounter
from engine.core.table import AnyTable, Player
from engine.registry import GAMES
from engine.shared.marks import condition_names, counter_names


def _conditions(table: AnyTable, context: Context) -> Iterable[str]:
    if given(context, "clear") and (target := match(given(context, "target"), table.markables(), label=table.label)):
        return target.condition_names()
    return condition_names(table, context._language_for(private=False))


def _counters(table: AnyTable, context: Context) -> Iterable[str]:
    return counter_names(GAMES[table.game], table, None, context._language_for(private=False))


class MarkCommands(commands.Cog):
    @app_commands.command(description="Keep a number of your own, such as VP or wounds, on a player or a piece")
    @app_commands.describe(
        name="What is counted",
        target="Whose it is: by default yours. In Rift Walker, party is everyone",
        by="How much to add, or with a minus, to take. By default 1",
        to="The new value",
        remove="Take the counter away",
    )
    @app_commands.autocomplete(
        name=on_any_table(_counters),
        target=on_any_table(lambda table, _: table.markables()),
    )
    @plays
    async def counter(
        self,
        interaction: discord.Interaction,
        name: NameText,
        target: NameText | None = None,
        by: Number | None = None,
        to: Number | None = None,
        remove: bool = False,
    ) -> Action:
        return SetCounter(name=name, target=target, by=by, to=to, remove=remove)

    @app_commands.command(description="Put a condition on a piece or a foe, or clear one")
    @app_commands.describe(
        target="A piece, or a foe",
        name="Like Burning for 2 rounds, Frightened 2, or for a Walker, Shaken -2 mind",
        clear="Take it off instead",
    )
    @app_commands.autocomplete(
        target=on_any_table(lambda table, _: [each for each in table.markables() if not isinstance(each, Player)]),
        name=on_any_table(_conditions),
    )
    @plays
    async def condition(
        self, interaction: discord.Interaction, target: NameText, name: NameText | None = None, clear: bool = False
    ) -> Action:
        return SetCondition(target=target, name=name, clear=clear)
