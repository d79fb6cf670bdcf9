"""The try-out's server: the same channel and members in every run, and today's date."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord

from bot.simulator import Channel, Member, Simulator

# Saved games hold the ids that come from this date, so it must not change.
_FOUNDED = datetime(2025, 1, 1, tzinfo=UTC)
GUILD_ID = discord.utils.time_snowflake(_FOUNDED)


@dataclass(frozen=True)
class World:
    simulator: Simulator
    channel: Channel
    members: tuple[Member, Member]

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
    # The store refuses an interaction id that it has seen, so each run counts from its own start. The clock then
    # stands still while the page is idle: no interaction looks late, and no message grows too old to edit freely.
    _set_clock(simulator, datetime.now(UTC))
    return World(simulator, channel, (hanna, nate))


def _set_clock(simulator: Simulator, now: datetime) -> None:
    """Unlike advancing time, this fires no timers."""
    clock = simulator.env.backend.clock
    clock._epoch = now - timedelta(seconds=clock.elapsed)
