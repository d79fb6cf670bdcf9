"""Deleting a channel's games, and who must agree to it."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import delete, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import ACTIONS, BLOCKS, CHANNELS, ERASURES, LONG_BUTTONS, PEOPLE, RESULTS
from data.log._leagues import leave_channel
from data.log._stale_boards import mark_stale
from data.log.reading import NEWEST_INTERACTION
from engine.base.errors import RuleError
from engine.base.wording import Text
from engine.core.table import NOBODY

# The channels whose tables were deleted, each with the message of its board.
Forgotten = dict[int, int | None]


@dataclass
class Erased:
    """The tables that went with a user, those that they were taken out of, and what kept the rest from being done."""

    own: Forgotten = field(default_factory=dict)
    shared: list[int] = field(default_factory=list)
    failure: Exception | None = None


class Players(NamedTuple):
    """Everyone who has played in a channel. `newest` tells its newest step, and an agreement lasts until the next."""

    played: Set[int]
    agreed: Set[int]
    newest: int


class GameWentOn(RuleError):
    def __init__(self) -> None:
        super().__init__(
            Text("The game has gone on since that was asked, so nothing is deleted. /table forget asks again.")
        )


async def players_of(database: Database, channel: int) -> Players:
    async with database.transaction(read_only=True) as connection:
        return await _players(connection, channel)


async def agree(database: Database, channel: int, user: int, newest: int) -> Players:
    row = database.insert(PEOPLE).values(channel=channel, person=user, played=True, agreed=newest)
    async with database.transaction() as connection:
        await lock_channels(connection, [channel])
        if await connection.scalar(NEWEST_INTERACTION, {"channel": channel}) == newest:
            await connection.execute(
                row.on_conflict_do_update(index_elements=["channel", "person"], set_={"agreed": newest})
            )
        players = await _players(connection, channel)
    if players.newest != newest:
        raise GameWentOn
    return players


async def delete_channel(
    database: Database, channel: int, only_if_played_by: Set[int] | None = None
) -> Forgotten | None:
    """Delete a channel's games. If someone outside `only_if_played_by` has played there, return None instead.

    Without that, the channel is gone or out of the bot's reach, and so is its board.
    """
    async with database.transaction() as connection:
        await lock_channels(connection, [channel])
        if only_if_played_by is not None and not (await _players(connection, channel)).played <= only_if_played_by:
            return None
        boards = list(await connection.scalars(select(CHANNELS.c.board).where(CHANNELS.c.channel == channel)))
        forgotten: Forgotten = {channel: boards[0]} if boards else {}
        if only_if_played_by is not None:
            await mark_stale(connection, channel)
        await leave_channel(connection, channel)
        for table in (ACTIONS, BLOCKS, PEOPLE, RESULTS, LONG_BUTTONS, ERASURES, CHANNELS):
            await connection.execute(delete(table).where(table.c.channel == channel))
    return forgotten


async def _players(connection: AsyncConnection, channel: int) -> Players:
    newest = await connection.scalar(NEWEST_INTERACTION, {"channel": channel}) or 0
    people = select(PEOPLE.c.person).where(PEOPLE.c.channel == channel)
    # While an older release still runs beside this one, its steps add nobody to `people`.
    actors = select(ACTIONS.c.actor).where(ACTIONS.c.channel == channel)
    played = set(await connection.scalars(union(people.where(PEOPLE.c.played), actors))) - {NOBODY}
    return Players(played, set(await connection.scalars(people.where(PEOPLE.c.agreed == newest))), newest)
