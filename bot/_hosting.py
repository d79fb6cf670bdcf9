"""`shardkeeper status`, `block` and `unblock`. None makes or migrates a database, which an older bot may be using."""

import contextlib
import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from bot import __version__
from bot._orders import CHECK_SECONDS
from bot.settings import StartupError
from data.db.address import Address
from data.db.census import DAY_SECONDS, take_census
from data.db.database import Database
from data.db.formats import FORMAT
from data.errors import StoreError
from data.keeping import blocked

_DAYS = 7


@contextlib.asynccontextmanager
async def existing(address: Address) -> AsyncIterator[Database]:
    """A database of this release or an earlier one."""
    if address.path and not address.path.is_file():
        raise StartupError(f"There is no {address}. Check its name, and the folder that you are in.")
    async with contextlib.AsyncExitStack() as stack:
        try:
            database = Database(address)
            stack.push_async_callback(database.close)
            await database.revision()
        except StoreError as error:
            raise StartupError(f"Cannot use the {address}: {str(error).rstrip('.')}.") from None
        yield database


@contextlib.asynccontextmanager
async def live(address: Address) -> AsyncIterator[Database]:
    async with existing(address) as database:
        if not (await database.revision())[1]:
            raise StartupError(f"The {address} is an earlier release's. Start this release on it first.")
        yield database


def when(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


async def status(address: Address) -> None:
    try:
        async with existing(address) as database:
            revision, is_current = await database.revision()
            census = await take_census(database)
            barred = await blocked.blocked(database) if is_current else {}
    except StoreError as error:
        raise StartupError(f"Cannot read the {address}: {error}") from None
    today = int(time.time()) // DAY_SECONDS
    days = range(today, today - _DAYS, -1)
    lines = {
        "Version": [__version__],
        "Format": [f"{FORMAT}, migration {revision}" if is_current else f"migration {revision}, until the next start"],
        "Database": [str(address)],
        "Size": [f"{census.size / 1e6:,.1f} MB"],
        "Servers": [f"{census.servers:,}"],
        "Tables": [f"{census.tables:,}"],
        "Last action": [when(census.last_step_at) if census.last_step_at else "none"],
        "Actions": [
            f"{datetime.fromtimestamp(day * DAY_SECONDS, UTC):%Y-%m-%d}  {census.steps[day]:,}" for day in days
        ],
        "Blocked": [f"{who} since {when(at)}" for who, at in barred.items()] or ["nobody"],
    }
    for name, values in lines.items():
        print(f"{name:13}" + f"\n{'':13}".join(values))


async def set_blocked(address: Address, who: int, *, is_blocked: bool) -> None:
    try:
        async with live(address) as database:
            kind = await blocked.kind_of(database, who)
            if is_blocked and kind == "channel":
                raise StartupError(f"{who} is a channel, so nothing is blocked. Give a user's id or a server's.")
            has_changed = await (blocked.block if is_blocked else blocked.unblock)(database, who)
    except StoreError as error:
        raise StartupError(
            f"Cannot write to the {address}: {error}. `shardkeeper status` says who is blocked."
        ) from None
    if has_changed:
        print(f"{'Blocked' if is_blocked else 'Unblocked'} {who}. A running bot follows within {CHECK_SECONDS} s.")
    elif is_blocked:
        print(f"{who} is blocked already.")
    else:
        raise StartupError(f"{who} is not blocked. `shardkeeper status` says who is.")
    if is_blocked and kind == "server":
        print("That is a whole server, so it holds for everyone there.")
    if is_blocked and kind is None:
        print("No table has that user or server, so check the id. They may only have used /roll or /odds.")
