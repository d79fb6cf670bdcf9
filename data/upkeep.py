"""Whole-database jobs for whoever runs the bot: backing up and copying."""

import os
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import func, literal, select, tuple_

from data.address import Address
from data.database import Database
from data.errors import StoreError
from data.schema import METADATA

# Told how many rows have been copied, and how many there are.
Progress = Callable[[int, int], None]
_BATCH = 500


async def count_rows(database: Database) -> dict[str, int]:
    counts = {
        name: await database.read(select(func.count()).select_from(table)) for name, table in METADATA.tables.items()
    }
    return {name: rows[0][0] for name, rows in counts.items()}


async def copy(source: Database, target: Database, progress: Progress) -> int:
    """Copy one moment of `source` into an empty `target`, all or nothing. The bot can keep running."""
    await target.migrate()
    if any((await count_rows(target)).values()):
        raise StoreError(f"{target.address} already holds Shardkeeper data. Copy into an empty database.")
    tables, done = METADATA.sorted_tables, 0
    async with source.transaction(read_only=True) as reader, target.transaction() as writer:
        total = sum([(await reader.scalar(select(func.count()).select_from(table))) or 0 for table in tables])
        for table in tables:
            key = list(table.primary_key)
            page = everything = select(table).order_by(*key).limit(_BATCH)
            while rows := (await reader.execute(page)).mappings().all():
                await writer.execute(table.insert(), [dict(row) for row in rows])
                progress(done := done + len(rows), total)
                page = everything.where(
                    tuple_(*key) > tuple_(*(literal(rows[-1][column.name], column.type) for column in key))
                )
    return done


async def back_up(source: Database, path: Path, progress: Progress) -> int:
    """Write a SQLite file, from either sort of database. It appears under its name only when whole."""
    if path.exists():
        raise StoreError(f"{path} exists already. Give another name.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    target = Database(Address(path=partial))
    try:
        try:
            rows = await copy(source, target, progress)
        finally:
            await target.close()
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)
    return rows
