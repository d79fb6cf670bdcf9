"""The Discord client: it loads the cogs, and passes every interaction to them."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot._translator import Translator
from bot.emojis import register_emojis
from bot.settings import Settings
from bot.sync import sync_commands
from cogs.all import all_cogs
from cogs.kit.runtime.channel_permissions import PERMISSIONS, invite_link
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.errors import answer_error
from cogs.kit.runtime.router import admit, route
from cogs.kit.runtime.services import Services
from data.db.database import Database
from data.keeping.departures import departures, forget_if_due, note_departure, note_return
from engine.registry import offer_only

__all__ = ["BOARD_DELAY_SECONDS", "PERMISSIONS", "Shardkeeper", "Tree", "invite_link"]

BOARD_DELAY_SECONDS = 1.5

# The bot has no use for voice, so discord.py need not say that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree["Shardkeeper"]):
    async def interaction_check(self, interaction: discord.Interaction["Shardkeeper"], /) -> bool:
        private = interaction.command is None or bool(interaction.command.extras.get("private"))
        return await admit(self.client.services, interaction, private=private)

    async def on_error(
        self, interaction: discord.Interaction["Shardkeeper"], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await answer_error(Context.of(interaction), error)


class Shardkeeper(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, database: Database, board_delay: float = BOARD_DELAY_SECONDS, *, emojis: bool = True
    ) -> None:
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids and list(settings.shard_ids),
        }
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            **shards,
        )
        self.services = Services(self, database, settings.actions_per_minute, board_delay, settings.games)
        self.services.privacy_url = settings.privacy_url
        self.services.report_to = settings.report_to
        self._has_emojis = emojis
        self._registering: asyncio.Task[None] | None = None

    async def load_cogs(self) -> None:
        # For a host's own cogs, which may ask `offered_games`. Ours are told.
        offer_only(self.services.offered)
        for cog in all_cogs(self.services.offered):
            await self.add_cog(cog)

    async def setup_hook(self) -> None:
        if self.application and not self.services.privacy_url:
            self.services.privacy_url = self.application.privacy_policy_url
        await self.load_cogs()
        await self.tree.set_translator(Translator())
        self._syncing = await sync_commands(self)
        if self._has_emojis:
            self._registering = asyncio.create_task(register_emojis(self, self.services))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await route(self.services, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.services.in_background(self.services.store.forget_channel(channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        self.services.in_background(self.services.store.forget_channel(thread.thread_id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage does not come here: discord.py reports that as an unavailable guild."""
        self.services.in_background(note_departure(self.services.store.database, guild.id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.in_background(note_return(self.services.store.database, guild.id))

    async def on_ready(self) -> None:
        if not self.sweep_departures.is_running():
            self.sweep_departures.start()

    async def on_commands_listed(self, listed: list[app_commands.AppCommand]) -> None:
        self.services.mentions.learn(listed)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.services.boards.try_again(thread.id)

    @tasks.loop(hours=1)
    async def sweep_departures(self) -> None:
        self.services.in_background(self._settle_departures())
        self.services.in_background(self.services.forgetting.resume())

    async def _settle_departures(self) -> None:
        """The bot may have been invited back while it was offline, which only that server's own shard can tell."""
        store = self.services.store
        for guild, left_at in (await departures(store.database)).items():
            if self.get_guild(guild):
                await note_return(store.database, guild)
            elif self.is_ready() and (guild >> 22) % (self.shard_count or 1) in self.shards:
                await forget_if_due(store, guild, left_at)

    async def close(self) -> None:
        self.sweep_departures.cancel()
        if self._registering:
            self._registering.cancel()
        await super().close()
