"""What is known of a user across channels: where they play, when they last acted, and when they last nudged."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Exists, exists, func, or_, select

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import _LEAGUES, _MEMBERS, ACTIONS, CHANNELS, PEOPLE
from engine.base.errors import RuleError
from engine.base.wording import Text
from engine.calls import NUDGE_SECONDS


class Venue(NamedTuple):
    """A channel with a table, its current card if it has one, and when its newest step was taken."""

    channel: int
    guild: int | None
    card: int | None
    at: int


def has_played_near(user: int | ColumnElement[Any], channel: int | ColumnElement[Any]) -> Exists:
    """Whether a user has played in a channel, or elsewhere on its server.

    A save can seat anyone's id, so a seat alone gets nobody a mention, a record or a place in their list.
    """
    person, there, here = PEOPLE.alias(), CHANNELS.alias(), CHANNELS.alias()
    is_near = or_(there.c.channel == here.c.channel, there.c.guild == here.c.guild)
    return exists().where(
        person.c.person == user,
        person.c.played,
        there.c.channel == person.c.channel,
        here.c.channel == channel,
        is_near,
    )


async def known_near(database: Database, channel: int, users: Iterable[int]) -> set[int]:
    """Return those who have played there, or have joined a league of its server."""
    leagues = (
        select(_LEAGUES.c.id).join(CHANNELS, CHANNELS.c.guild == _LEAGUES.c.guild).where(CHANNELS.c.channel == channel)
    )
    known = set()
    for user in users:
        has_joined = exists().where(_MEMBERS.c.person == user, _MEMBERS.c.league.in_(leagues))
        if (await database.read(select(or_(has_played_near(user, channel), has_joined))))[0][0]:
            known.add(user)
    return known


async def venues_of(database: Database, user: int, most: int) -> list[Venue]:
    """Return the channels in which a user may have a seat, the latest played first."""
    is_theirs = or_(PEOPLE.c.played, PEOPLE.c.told.is_not(None), has_played_near(user, PEOPLE.c.channel))
    theirs = select(PEOPLE.c.channel).where(PEOPLE.c.person == user, is_theirs)
    return await _venues(database, CHANNELS.c.channel.in_(theirs), most)


async def _venues_on(database: Database, guild: int, most: int) -> list[Venue]:
    return await _venues(database, CHANNELS.c.guild == guild, most)


async def _venues(database: Database, which: ColumnElement[bool], most: int) -> list[Venue]:
    newest = select(ACTIONS.c.at).where(ACTIONS.c.channel == CHANNELS.c.channel).order_by(ACTIONS.c.seq.desc())
    at = func.coalesce(newest.limit(1).scalar_subquery(), 0).label("at")
    query = select(CHANNELS.c.channel, CHANNELS.c.guild, CHANNELS.c.card, at).where(which)
    return [
        Venue(**row._asdict()) for row in await database.read(query.order_by(at.desc(), CHANNELS.c.channel).limit(most))
    ]


async def last_step_of(database: Database, channel: int, user: int) -> int:
    """Return the number of a user's newest step, or 0 if the log has none."""
    own = select(func.max(ACTIONS.c.seq)).where(ACTIONS.c.channel == channel, ACTIONS.c.actor == user)
    return int((await database.read(own))[0][0] or 0)


async def take_nudge(database: Database, channel: int, user: int, now: int) -> int | None:
    """Use up a user's nudge in a channel. If it is used already, return when they have another."""
    return await _once_an_hour(database, channel, user, now, "nudged")


async def _use_up_nudge(database: Database, channel: int, user: int, now: int) -> None:
    if again := await take_nudge(database, channel, user, now):
        raise RuleError(
            Text.plural(
                "You can nudge once an hour. Try again in {count} minute.",
                "You can nudge once an hour. Try again in {count} minutes.",
                count=math.ceil((again - now) / 60),
            )
        )


async def _may_tell(database: Database, channel: int, user: int, now: int) -> bool:
    """Use up the mention of a member who has been seated, so that undoing and seating again is no way to pester."""
    return await _once_an_hour(database, channel, user, now, "told") is None


async def _once_an_hour(database: Database, channel: int, user: int, now: int, column: str) -> int | None:
    own = (PEOPLE.c.channel == channel, PEOPLE.c.person == user)
    row = database.insert(PEOPLE).values({"channel": channel, "person": user, "played": False, column: now})
    async with database.transaction() as connection:
        await lock_channels(connection, [channel])
        last: int | None = await connection.scalar(select(PEOPLE.c[column]).where(*own))
        if last is not None and now < last + NUDGE_SECONDS:
            return last + NUDGE_SECONDS
        # The channel's games may have been deleted since the table was read.
        if await connection.scalar(select(CHANNELS.c.channel).where(CHANNELS.c.channel == channel)):
            await connection.execute(
                row.on_conflict_do_update(index_elements=["channel", "person"], set_={column: now})
            )
    return None
