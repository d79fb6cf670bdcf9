"""The real bot on a simulated Discord. Only this module and `preview` import simcord, which is young and may change."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import PERMISSIONS, Shardkeeper
from bot.serve import opened
from bot.settings import Settings
from data.db.address import Address
from data.db.database import Database

Member = simcord.MemberActor
Channel = simcord.ChannelHandle


class Simulator:
    """One server, whose members and channels are made on request."""

    def __init__(self, database: Database, *, emojis: bool = False) -> None:
        self._has_emojis = emojis
        self._database = database
        # Discord's codes for the server's language, and for each user's by their id.
        self.server_locale = "en-US"
        self.locales: dict[int, str] = {}
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, settle_timeout=30)

    async def start(self, guild_id: int | None = None) -> None:
        self.env.backend.bot_user.name = "Shardkeeper"
        await self.env.start()
        self._add_the_locales()
        self.guild = self.env.create_guild("Game night", id=guild_id)
        # simcord still asks for Manage Messages to pin.
        self.grant(PERMISSIONS | discord.Permissions(manage_messages=True))

    def _add_the_locales(self) -> None:
        """simcord says that every user and server is American."""
        state = self.bot._connection
        parse = state.parsers["INTERACTION_CREATE"]

        def with_locales(payload: dict[str, Any]) -> None:
            user = int(payload.get("member", payload)["user"]["id"])
            server = {"guild_locale": self.server_locale} if "guild_id" in payload else {}
            parse(payload | server | {"locale": self.locales.get(user, "en-US")})

        state.parsers["INTERACTION_CREATE"] = with_locales

    def grant(self, permissions: discord.Permissions) -> None:
        backend = self.env.backend
        role = self.guild.create_role("Shardkeeper", permissions=permissions)
        backend.get_guild(self.guild.id).members[backend.bot_user.id].role_ids[:] = [role.id]

    def member(self, name: str, permissions: discord.Permissions | None = None) -> Member:
        roles = [self.guild.create_role(name, permissions=permissions)] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def channel(self, name: str, topic: str | None = None) -> Channel:
        return self.guild.create_text_channel(name, topic=topic)

    async def restart(self) -> None:
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        self._add_the_locales()

    def _new_bot(self) -> Shardkeeper:
        settings = Settings(token=None, database=self._database.address, shard_count=1, actions_per_minute=0)
        # simcord waits out every short sleep before it answers, so the board is drawn at once.
        return Shardkeeper(settings, self._database, board_delay=0, emojis=self._has_emojis)


@contextlib.asynccontextmanager
async def simulated(file: Path, guild_id: int | None = None, *, emojis: bool = False) -> AsyncIterator[Simulator]:
    async with opened(Address(path=file)) as database:
        simulator = Simulator(database, emojis=emojis)
        await simulator.start(guild_id)
        try:
            yield simulator
        finally:
            await simulator.env.shutdown()
