"""What is left to do of forgetting a user. It is stored first, so that no failure or restart can lose it."""

import json
from collections.abc import Set

from sqlalchemy import BigInteger, ColumnElement, and_, delete, literal, select, true, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.schema import CHANNELS, ERASURES, LONG_BUTTONS, PEOPLE, SAVED_ITEMS
from data.log._leagues import forget_member

# In place of a channel: the parties that others have saved.
LIBRARIES = 0


async def begin_erasure(database: Database, user: int) -> None:
    """Delete a user's library, take them out of leagues, and list their channels. A later table is not listed."""
    places = union(
        select(PEOPLE.c.channel).where(PEOPLE.c.person == user),
        select(CHANNELS.c.channel).where(CHANNELS.c.starter == user),
        select(literal(LIBRARIES, BigInteger)),
    ).subquery()
    # SQLite cannot parse ON CONFLICT after a SELECT that has no WHERE.
    rows = select(literal(user, BigInteger), places.c.channel, literal("[]")).where(true())
    listing = database.insert(ERASURES).from_select(["person", "channel", "names"], rows)
    async with database.transaction() as connection:
        await connection.execute(delete(SAVED_ITEMS).where(SAVED_ITEMS.c.owner == user))
        await connection.execute(delete(LONG_BUTTONS).where(LONG_BUTTONS.c.actor == user))
        await forget_member(connection, user)
        await connection.execute(listing.on_conflict_do_nothing())


async def users_to_erase(database: Database) -> list[int]:
    return [row.person for row in await database.read(select(ERASURES.c.person).distinct())]


async def places_to_erase(database: Database, user: int) -> list[int]:
    listed = select(ERASURES.c.channel).where(ERASURES.c.person == user).order_by(ERASURES.c.channel)
    return [row.channel for row in await database.read(listed)]


async def names_found(database: Database, user: int, channel: int) -> set[str]:
    """Return the names that an earlier try met. The steps that it rewrote no longer tell them."""
    rows = await database.read(select(ERASURES.c.names).where(_is(user, channel)))
    return set(json.loads(rows[0].names)) if rows else set()


async def note_names(connection: AsyncConnection, user: int, channel: int, names: Set[str]) -> None:
    await connection.execute(update(ERASURES).where(_is(user, channel)).values(names=json.dumps(sorted(names))))


async def strike_off(connection: AsyncConnection, user: int, channel: int) -> None:
    await connection.execute(delete(ERASURES).where(_is(user, channel)))


def _is(user: int, channel: int) -> ColumnElement[bool]:
    return and_(ERASURES.c.person == user, ERASURES.c.channel == channel)
