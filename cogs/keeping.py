"""What is kept, and getting rid of it: exports, a server's defaults, and deletion."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.cards import Card, Choice, File, Screen
from cogs.kit.flow import show
from cogs.kit.options import PRIVATE
from cogs.kit.text import bold
from cogs.kit.visit import Visit
from data.history import last_readable
from data.library import DEFAULTS, ServerDefaults
from data.saves import write_save, write_sheet
from engine.access import presides, require_presiding
from engine.errors import RuleError
from engine.games import GAMES
from engine.settings import chosen_settings
from engine.text import counted


class Export(Screen):
    kind = "Export"

    format: Literal["json", "csv"]

    async def draw(self, visit: Visit) -> Card:
        shown, whole = await visit.table(), (await visit.unfiltered_head()).table
        assert whole is not None
        may_see_all = presides(whole, visit.actor) or not GAMES[whole.game].hides(whole)
        if self.format == "csv":
            sheet = write_sheet(whole if may_see_all else shown)
            return Card(["Every stat at this table, for a spreadsheet."], file=File(f"{whole.game}.csv", sheet))
        if not may_see_all:
            raise RuleError("A save holds the hidden numbers, so only the GM can export one. You can have format:csv.")
        return Card(
            ["`/table import` continues this save in any channel."], file=File(f"{whole.game}.json", write_save(whole))
        )


class ForgetTable(Screen):
    """`sure_of` is the game that the confirmation was shown for, so that it cannot delete a later one."""

    kind = "ForgetTable"

    sure_of: int | None = None

    async def draw(self, visit: Visit) -> Card:
        head = await last_readable(visit.desk.store, visit.channel)
        require_presiding(head.table, visit.actor)
        began = head.snapshot.began
        if self.sure_of != began:
            warning = "Delete this channel's games, past and present, and its settings? **This cannot be undone.**"
            confirm = Choice("Delete it all", ForgetTable(sure_of=began), "danger")
            return Card([warning, "-# `/table export` gives you a save first."], buttons=[confirm])
        visit.desk.after_forgetting(await visit.desk.store.forget_table(visit.channel))
        return Card(["All that was stored for this channel is deleted."])


class ForgetMe(Screen):
    kind = "ForgetMe"

    sure: bool = False

    async def draw(self, visit: Visit) -> Card:
        if not self.sure:
            warning = "Delete your saved rosters, foes and encounters, and every table at which only you have played?"
            shared = "-# A table that you shared stays until a player there uses `/table forget`."
            confirm = Choice("Delete what is mine", ForgetMe(sure=True), "danger")
            return Card([f"{warning} **This cannot be undone.**", shared], buttons=[confirm])
        tables = await visit.desk.store.forget_user(visit.user)
        visit.desk.after_forgetting(tables)
        return Card(
            [f"Your rosters, foes and encounters are deleted, and {counted(len(tables), 'table')} of your own."]
        )


async def save_server_defaults(visit: Visit, *, clear: bool) -> None:
    guild, granted = visit.interaction.guild_id, visit.interaction.permissions
    if guild is None or not (granted.manage_guild or granted.manage_channels):
        raise RuleError("Defaults belong to a server, and need Manage Server or Manage Channels there.")
    table = await visit.table()
    game = GAMES[table.game]
    settings = {} if clear else chosen_settings(game.settings, table.settings, game.defaults)
    await visit.desk.library.save(DEFAULTS, guild, [ServerDefaults(name=game.key, settings=settings)])
    lines = [f"- {name}: {bold(value)}" for name, value in settings.items()] or ["- the game's own defaults"]
    await visit.whisper(Card([f"New games of {game.title} on this server start with:", *lines]))


class Keeping(commands.Cog):
    @app_commands.command(name="forget-me", description="Delete what the bot keeps for you", extras=PRIVATE)
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await show(interaction, ForgetMe())
