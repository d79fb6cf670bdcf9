"""The try-out's server: the same channels and members in every run, and today's date."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord
from simcord.backend.cdn import CDN_BASE

from bot.simulator import Channel, Member, Simulator
from cogs.kit.drawing.emojis import draw_emoji
from engine.base._languages import code_for

# Saved games hold the ids that come from this date, so it must not change.
_FOUNDED = datetime(2025, 1, 1, tzinfo=UTC)
GUILD_ID = discord.utils.time_snowflake(_FOUNDED)


@dataclass
class World:
    """`channel` is the one in view."""

    simulator: Simulator
    channel: Channel
    members: tuple[Member, Member]
    other_channel: Channel | None = None
    manager: Member | None = None

    @property
    def viewers(self) -> tuple[Member, ...]:
        return (*self.members, self.manager) if self.manager else self.members

    def change_channel(self) -> None:
        if self.other_channel:
            self.channel, self.other_channel = self.other_channel, self.channel

    def speak(self, code: str) -> None:
        """Make a language the server's and every member's."""
        locale = next(each.value for each in discord.Locale if code_for(each.value) == code)
        self.simulator.server_locale = locale
        self.simulator.locales = dict.fromkeys((each.id for each in self.viewers), locale)

    def rival_of(self, member: Member) -> Member:
        return next(each for each in self.members if each.id != member.id)


def make_world(simulator: Simulator) -> World:
    # simcord counts ids up from its clock. With a day each, they do not depend on what was made before them.
    _set_clock(simulator, _FOUNDED + timedelta(days=1))
    channel = simulator.channel("table")
    _set_clock(simulator, _FOUNDED + timedelta(days=2))
    hanna = simulator.member("Hanna")
    _set_clock(simulator, _FOUNDED + timedelta(days=3))
    nate = simulator.member("Nate")
    _set_clock(simulator, _FOUNDED + timedelta(days=4))
    other_channel = simulator.channel("table-2")
    _set_clock(simulator, _FOUNDED + timedelta(days=5))
    manager = simulator.member("Organiser", discord.Permissions(manage_channels=True))
    # The store refuses an interaction id that it has seen, so each run counts from its own start. The clock then
    # stands still while the page is idle: no interaction looks late, and no message grows too old to edit freely.
    _set_clock(simulator, datetime.now(UTC))
    # That clock would never let a user's allowance of forecasts come back.
    simulator.bot.services.simulations.clock = time.perf_counter
    _serve_emojis(simulator)
    return World(simulator, channel, (hanna, nate), other_channel, manager)


def _serve_emojis(simulator: Simulator) -> None:
    """simcord throws away the picture of an emoji that is registered."""
    backend = simulator.env.backend
    for name, markdown in simulator.bot.services.mentions.emojis.items():
        emoji = discord.PartialEmoji.from_str(markdown)
        backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = draw_emoji(name)


def _set_clock(simulator: Simulator, now: datetime) -> None:
    """Unlike advancing time, this fires no timers."""
    clock = simulator.env.backend.clock
    clock._epoch = now - timedelta(seconds=clock.elapsed)
