"""Putting one channel back as a backup has it, while the bot plays on in the others."""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

from sqlalchemy import Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.address import Address
from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import _LEAGUES, _MATCHES, _MEMBERS, CHANNELS, ERASURES, METADATA, STALE_BOARDS
from data.db.upkeep import back_up, is_free, with_a_channel
from data.errors import StoreError, Unconfirmed

# Everything that is stored for one channel, and the whole of each league that it has games in.
ChannelRows = dict[Table, list[dict[str, Any]]]
_BATCH = 500


async def read_channel(database: Database, channel: int) -> ChannelRows:
    """Return a channel's rows as this release stores them. An earlier release's database is left as it is."""
    if (await database.revision())[1]:
        async with database.transaction(read_only=True) as connection:
            return await _read(connection, channel)
    with tempfile.TemporaryDirectory() as folder:
        await back_up(database, path := Path(folder, "earlier.db"), lambda *_: None, channel=channel)
        scratch = Database(Address(path=path))
        try:
            await scratch.migrate()
            return await read_channel(scratch, channel)
        finally:
            await scratch.close()


async def replace_channel(database: Database, channel: int, rows: ChannelRows, way_back: Path) -> bool:
    """Give a channel these rows, all or nothing, and return whether it had any.

    Those go into `way_back`, a new backup, under the same lock. So it has even a step that was taken a moment ago.
    """
    if not is_free(way_back):
        raise StoreError(f"{way_back} exists already. Try again.")
    kept = Database(Address(path=way_back))
    is_needed = False
    try:
        await _prepare(kept)
        async with database.transaction() as connection:
            await lock_channels(connection, [channel])
            replaced = await _read(connection, channel)
            async with kept.transaction() as keeper:
                await _write(keeper, replaced)
            for table in with_a_channel(list(reversed(replaced))):
                await connection.execute(delete(table).where(table.c.channel == channel))
            merged = {CHANNELS: _place(rows, replaced), ERASURES: _erasures(rows, replaced)}
            await _write(connection, rows | merged | await _league_rows(connection, channel, rows))
        is_needed = any(replaced.values())
    except Unconfirmed:
        is_needed = True
        raise
    finally:
        await kept.close()
        if not is_needed:
            way_back.unlink(missing_ok=True)
    return is_needed


async def restorations(database: Database) -> set[tuple[int, int]]:
    """Return each channel that has been restored, with a mark that changes if it is restored again."""
    rows = await database.read(select(CHANNELS.c.channel, CHANNELS.c.restored).where(CHANNELS.c.restored > 0))
    return {(row.channel, row.restored) for row in rows}


async def _prepare(kept: Database) -> None:
    try:
        await kept.migrate()
    except StoreError as error:
        raise StoreError(f"{kept.address.path} cannot be written: {error}. Run this in another folder.") from None


def _place(rows: ChannelRows, replaced: ChannelRows) -> list[dict[str, Any]]:
    """Return the channel's own row. Discord's messages are not restored, so it names those that are up now."""
    messages = {name: now[name] for now in replaced[CHANNELS] for name in ("board", "pinned", "warned", "card")}
    # The current card tells steps that are gone, so the next step starts another.
    return [row | messages | {"card_seq": 0, "restored": time.time_ns()} for row in rows[CHANNELS]]


def _erasures(rows: ChannelRows, replaced: ChannelRows) -> list[dict[str, Any]]:
    """Return the unfinished requests to be forgotten, of then and of now. Each was promised to be seen through."""
    names: dict[tuple[int, int], set[str]] = {}
    for row in rows[ERASURES] + replaced[ERASURES]:
        names.setdefault((row["person"], row["channel"]), set()).update(json.loads(row["names"]))
    return [
        {"person": person, "channel": channel, "names": json.dumps(sorted(found))}
        for (person, channel), found in names.items()
    ]


async def _league_rows(connection: AsyncConnection, channel: int, rows: ChannelRows) -> ChannelRows:
    """Return what to write of the channel's leagues: all of one that is missing, and of others this channel's games."""
    present = set(await connection.scalars(select(_LEAGUES.c.id)))
    matches = [row for row in rows[_MATCHES] if row["league"] not in present or row["channel"] == channel]
    for row in matches:
        # Its league kept it when the channel's games were deleted.
        await connection.execute(delete(_MATCHES).filter_by(league=row["league"], id=row["id"]))
    return {
        _LEAGUES: [row for row in rows[_LEAGUES] if row["id"] not in present],
        _MEMBERS: [row for row in rows[_MEMBERS] if row["league"] not in present],
        _MATCHES: matches,
    }


async def _read(connection: AsyncConnection, channel: int) -> ChannelRows:
    rows: ChannelRows = {}
    for table in with_a_channel(METADATA.sorted_tables):
        if table is STALE_BOARDS:
            # It lists Discord's messages, which are not restored.
            continue
        found = await connection.execute(select(table).where(table.c.channel == channel).order_by(*table.primary_key))
        rows[table] = [dict(row) for row in found.mappings()]
    leagues = {row["league"] for row in rows[_MATCHES]}
    for table, league in ((_LEAGUES, "id"), (_MEMBERS, "league"), (_MATCHES, "league")):
        found = await connection.execute(select(table).where(table.c[league].in_(leagues)).order_by(*table.primary_key))
        rows[table] = [dict(row) for row in found.mappings()]
    return rows


async def _write(connection: AsyncConnection, rows: ChannelRows) -> None:
    for table, values in rows.items():
        for start in range(0, len(values), _BATCH):
            await connection.execute(table.insert(), values[start : start + _BATCH])
