"""Servers that have removed the bot. People do that to mend its permissions, so their games wait for its return."""

import time

from sqlalchemy import delete, exists, select

from data.db.database import Database
from data.db.schema import _LEAGUES, ACTIONS, CHANNELS, DEPARTURES, SAVED_ITEMS
from data.log._leagues import delete_leagues
from data.log.store import Store

KEPT_DAYS = 7


async def note_departure(database: Database, guild: int) -> None:
    now = int(time.time())
    row = database.insert(DEPARTURES).values(guild=guild, at=now)
    async with database.transaction() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=["guild"], set_={"at": now}))


async def note_return(database: Database, guild: int) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(DEPARTURES).where(DEPARTURES.c.guild == guild))


async def departures(database: Database) -> dict[int, int]:
    """When each server removed the bot."""
    return {row.guild: row.at for row in await database.read(select(DEPARTURES))}


async def forget_if_due(store: Store, guild: int, left_at: int) -> None:
    """A table that has been played at since, through someone's own install, is not the server's to take."""
    if left_at > time.time() - KEPT_DAYS * 86_400:
        return
    played_since = exists().where(ACTIONS.c.channel == CHANNELS.c.channel, ACTIONS.c.at > left_at)
    for row in await store.database.read(select(CHANNELS.c.channel).where(CHANNELS.c.guild == guild, ~played_since)):
        await store.forget_table(row.channel)
    async with store.database.transaction() as connection:
        await connection.execute(delete(SAVED_ITEMS).where(SAVED_ITEMS.c.owner == guild))
        await delete_leagues(connection, _LEAGUES.c.guild == guild)
        await connection.execute(delete(DEPARTURES).where(DEPARTURES.c.guild == guild))
