"""What is kept, and getting rid of it: exports, a server's defaults, and deletion."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.cards import Card, Choice, File
from cogs.kit.present.markdown import bold
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import show
from cogs.kit.runtime.options import PRIVATE
from cogs.kit.runtime.screens import Operation, Query
from data.history import last_readable
from data.library import DEFAULTS, ServerDefaults
from data.saves import write_save, write_sheet
from engine.base.errors import RuleError
from engine.base.text import counted
from engine.core.settings import chosen_settings
from engine.permissions import require_presiding
from engine.reducer import no_table
from engine.registry import GAMES
from engine.secrecy import table_to_save, view_for


class Export(Query):
    kind = "Export"

    format: Literal["json", "csv"]

    async def draw(self, context: Context) -> Card:
        if (table := (await context.unfiltered_head()).table) is None:
            raise no_table()
        if self.format == "csv":
            sheet = File(f"{table.game}.csv", write_sheet(view_for(table, context.actor)))
            return Card(["Every stat at this table, for a spreadsheet."], file=sheet)
        save = File(f"{table.game}.json", write_save(table_to_save(table, context.actor)))
        return Card(["`/table import` continues this save in any channel."], file=save)


class ForgetTable(Operation):
    """`sure_of` is the game that the confirmation was shown for, so that it cannot delete a later one."""

    kind = "ForgetTable"

    sure_of: int | None = None

    async def perform(self, context: Context) -> Card:
        head = await last_readable(context.services.store, context.channel)
        require_presiding(head.table, context.actor)
        began = head.snapshot.began
        if self.sure_of != began:
            warning = "Delete this channel's games, past and present, and its settings? **This cannot be undone.**"
            confirm = Choice("Delete it all", ForgetTable(sure_of=began), "danger")
            return Card([warning, "-# `/table export` gives you a save first."], buttons=[confirm])
        context.services.after_forgetting(await context.services.store.forget_table(context.channel))
        return Card(["All that was stored for this channel is deleted."])


class ForgetMe(Operation):
    kind = "ForgetMe"

    sure: bool = False

    async def perform(self, context: Context) -> Card:
        if not self.sure:
            warning = "Delete your saved rosters, foes and encounters, and every table at which only you have played?"
            shared = "-# A table that you shared stays until a player there uses `/table forget`."
            confirm = Choice("Delete what is mine", ForgetMe(sure=True), "danger")
            return Card([f"{warning} **This cannot be undone.**", shared], buttons=[confirm])
        tables = await context.services.store.forget_user(context.user)
        context.services.after_forgetting(tables)
        return Card(
            [f"Your rosters, foes and encounters are deleted, and {counted(len(tables), 'table')} of your own."]
        )


async def save_server_defaults(context: Context, *, clear: bool) -> None:
    guild, granted = context.interaction.guild_id, context.interaction.permissions
    if guild is None or not (granted.manage_guild or granted.manage_channels):
        raise RuleError("Defaults belong to a server, and need Manage Server or Manage Channels there.")
    table = await context.table()
    game = GAMES[table.game]
    settings = {} if clear else chosen_settings(game.settings, table.settings, game.defaults)
    await context.services.library.save(DEFAULTS, guild, [ServerDefaults(name=game.key, settings=settings)])
    lines = [f"- {name}: {bold(value)}" for name, value in settings.items()] or ["- the game's own defaults"]
    await context.answer_privately(Card([f"New games of {game.title} on this server start with:", *lines]))


class PrivacyCommands(commands.Cog):
    @app_commands.command(name="forget-me", description="Delete what the bot keeps for you", extras=PRIVATE)
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await show(interaction, ForgetMe())
