"""A manager's view of the server's running games, and nudging one of them from afar."""

import asyncio
import contextlib
from collections.abc import Iterable
from typing import NamedTuple

import discord

from cogs.kit.present.blocks import Result
from cogs.kit.present.cards import Card
from cogs.kit.runtime.calling import _as_one_message, _calls_in_words
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import channel_mention
from cogs.kit.runtime.screens import Operation
from cogs.kit.wire.patience import with_timeout
from cogs.kit.wire.reply import DISCORD_FAILURES, _allowing
from data.errors import Unreadable
from data.log.people import Venue, _use_up_nudge, _venues_on, known_near
from engine.base.errors import RuleError
from engine.base.wording import Text
from engine.calls import calls_of_a_nudge
from engine.core.table import AnyTable

MOST_CHANNELS = 100
# Discord tells a bot nothing of an archived thread unless it is asked.
_MOST_FETCHED = 20


class Watched(NamedTuple):
    venue: Venue
    table: AnyTable
    channel_name: str


async def running_at(context: Context, venues: Iterable[Venue]) -> list[tuple[Venue, AnyTable]]:
    running = []
    for venue in venues:
        with contextlib.suppress(Unreadable):
            table = (await context.services.store.head(venue.channel)).table
            if table and table.players and not table.ended:
                running.append((venue, table))
    return running


async def games_on_the_server(context: Context) -> tuple[list[Watched], bool]:
    """Return the running games that this manager can see, the longest idle first, and whether there may be more."""
    venues = await _venues_on(context.services.store.database, context.interaction.guild_id or 0, MOST_CHANNELS)
    running = await running_at(context, venues)
    unknown = [venue.channel for venue, _ in running if _known(context, venue.channel) is None]
    running = [each for each in running if each[0].channel not in unknown[_MOST_FETCHED:]]
    names = await asyncio.gather(*(_name_if_seen(context, venue.channel, table) for venue, table in running))
    seen = [Watched(*game, name) for game, name in zip(running, names, strict=True) if name is not None]
    return seen[::-1], len(venues) == MOST_CHANNELS or len(unknown) > _MOST_FETCHED


def _known(context: Context, channel: int) -> object:
    return (
        context.interaction.channel if channel == context.channel else context.interaction.client.get_channel(channel)
    )


async def _name_if_seen(context: Context, identifier: int, table: AnyTable) -> str | None:
    """Return a channel's name, unless the user cannot see it or there is no telling."""
    client, member = context.interaction.client, context.interaction.user
    try:
        channel = _known(context, identifier) or await with_timeout(client.fetch_channel(identifier), client)
        if identifier == context.channel:
            return getattr(channel, "name", None) or Text("This channel")
        if not (isinstance(channel, discord.abc.GuildChannel | discord.Thread) and isinstance(member, discord.Member)):
            return None
        granted = channel.permissions_for(member)
    except (*DISCORD_FAILURES, discord.ClientException):
        return None
    is_shut = isinstance(channel, discord.Thread) and channel.is_private() and not granted.manage_threads
    return channel.name if granted.view_channel and not (is_shut and member.id not in table.users) else None


class NudgeThere(Operation):
    kind = "NudgeThere"

    channel: int

    async def perform(self, context: Context) -> Card:
        store = context.services.store
        context.keeps_tapped_card = True
        table = (await store.head(self.channel)).table
        if not context.actor.manager or table is None or await _name_if_seen(context, self.channel, table) is None:
            raise RuleError(Text("Only a manager who can see that game can nudge it from here."))
        calls = calls_of_a_nudge(table, context.actor)
        known = await known_near(store.database, self.channel, calls)
        if not known:
            raise RuleError(Text("I cannot mention them here. I mention only those who have played on this server."))
        await _use_up_nudge(store.database, self.channel, context.user, int(context.interaction.created_at.timestamp()))
        lines = _calls_in_words(table.game, {user: calls[user] for user in known}, is_a_nudge=True)
        text = _as_one_message(context, lines, await context.services.languages.in_channel(self.channel, table))
        client = context.interaction.client
        try:
            await with_timeout(
                client.get_partial_messageable(self.channel).send(text, allowed_mentions=_allowing(known)), client
            )
        except discord.Forbidden:
            raise RuleError(Text("I may not post in {channel}.", channel=channel_mention(self.channel))) from None
        done = Text("I have nudged them in {channel}. You can again in an hour.", channel=channel_mention(self.channel))
        return Card([Result(done)])
