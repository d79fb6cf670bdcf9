"""`shardkeeper backup` and `shardkeeper copy`."""

import contextlib
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from tqdm import tqdm

from bot.serve import opened
from bot.settings import StartupError
from data import upkeep
from data.address import Address, parse_address
from data.database import Database
from data.errors import StoreError


def address_of(text: str) -> Address:
    """A DATABASE_URL, or the path of a SQLite file."""
    try:
        return parse_address(text) if "://" in text else Address(path=Path(text))
    except StoreError as error:
        raise StartupError(str(error)) from None


@contextlib.asynccontextmanager
async def _reading(source: Address) -> AsyncIterator[tuple[Database, upkeep.Progress]]:
    if source.path and not source.path.is_file():
        raise StartupError(f"There is no {source}. Check DATABASE_URL, and the folder that you are in.")
    async with opened(source, read_only=True) as database:
        with tqdm(unit=" rows", desc="Copying", leave=False) as bar:

            def progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            try:
                yield database, progress
            except (StoreError, OSError) as error:
                raise StartupError(f"Nothing was copied: {error}") from None


async def back_up(source: Address, path: Path | None) -> None:
    path = path or Path(f"shardkeeper-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
    async with _reading(source) as (database, progress):
        rows = await upkeep.back_up(database, path, progress)
    print(f"Backed up {rows:,} rows to {path}. To restore it, point DATABASE_URL at it, or use `shardkeeper copy`.")


async def copy(source: Address, target: Address) -> None:
    async with _reading(source) as (database, progress), opened(target) as destination:
        rows = await upkeep.copy(database, destination, progress)
    print(f"Copied {rows:,} rows from the {source} to the {target}.")
