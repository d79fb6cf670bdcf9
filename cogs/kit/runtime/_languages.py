"""Which language a card is in."""

import asyncio

import discord
from cachetools import LRUCache

from engine.base._languages import AUTO, IN_ENGLISH, Catalogue, code_for, language_for
from engine.base.wording import ENGLISH, Language
from engine.core.table import AnyTable

_CHANNELS = 10_000


class Languages:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # What stands for English. A test puts its own here, to find the words that are never translated.
        self.english: Language = ENGLISH
        # For the cards that are drawn with no interaction at hand: what `auto` last came to in each channel.
        self._places: LRUCache[int, str] = LRUCache(_CHANNELS)
        self._reading = asyncio.Lock()

    def of_the_place(self, interaction: discord.Interaction) -> str:
        """Return the code of a server's language, or outside one, the user's."""
        locale = interaction.guild_locale if interaction.guild_id else interaction.locale
        code = (locale and code_for(locale.value)) or IN_ENGLISH
        self._places[interaction.channel_id or 0] = code
        return code

    def at(self, table: AnyTable | None, otherwise: str) -> Language:
        chosen = table.settings.language if table else AUTO
        return self.named(otherwise if chosen == AUTO else chosen)

    def named(self, code: str) -> Language:
        return self.english if code == IN_ENGLISH else language_for(code)

    async def in_channel(self, channel: int, table: AnyTable | None) -> Language:
        """Return the language of a channel's public cards, ready for use."""
        code = self._places.get(channel)
        if code is None and (guild := getattr(self._client.get_channel(channel), "guild", None)):
            code = code_for(guild.preferred_locale.value)
        return await self.ready(self.at(table, code or IN_ENGLISH))

    async def ready(self, language: Language) -> Language:
        if isinstance(language, Catalogue) and not language.is_read:
            async with self._reading:
                await asyncio.to_thread(language.read)
        return language
