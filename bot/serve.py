"""Running the bot, from opening the database to a clean stop."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import AsyncIterator, Iterator

import aiohttp
import discord

from bot.client import Shardkeeper, invite_link
from bot.settings import HOW_TO_GET_A_TOKEN, Settings, StartupError, disk_warning
from data import buttons
from data.address import Address
from data.database import Database
from data.errors import StoreError

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def opened(address: Address, *, read_only: bool = False) -> AsyncIterator[Database]:
    """A database that is up to date and, unless `read_only`, takes writes."""
    database = None
    try:
        try:
            database = Database(address)
            await (database.require_current() if read_only else database.migrate())
        except StoreError as error:
            fix = "Check that its folder exists and can be written" if address.path else "Check that the server is up"
            raise StartupError(
                f"Cannot use the {address}: {str(error).rstrip('.')}. {fix}, or change DATABASE_URL."
            ) from None
        yield database
    finally:
        if database:
            await database.close()


@contextlib.contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise StartupError(f"Discord does not accept DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}") from None
    except discord.ConnectionClosed as closed:
        raise StartupError(
            f"Discord closed the connection with code {closed.code}. Check DISCORD_TOKEN and SHARD_COUNT."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        reason = " ".join(str(error).split())[:300]
        raise StartupError(f"Cannot start with Discord: {reason}. Check the network, then try again.") from None


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. discord.py handles neither."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings, token: str) -> None:
    stop = stop_signal()
    async with opened(settings.database) as database, Shardkeeper(settings, database) as bot:
        bot.services.in_background(buttons.sweep(database))
        if warning := disk_warning(settings.database):
            log.warning("%s", warning)
        session, stopping = asyncio.create_task(_run(bot, settings, token)), asyncio.create_task(stop.wait())
        await asyncio.wait((session, stopping), return_when=asyncio.FIRST_COMPLETED)
        await bot.services.close()
        stopping.cancel()
        session.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await session
    log.info("Stopped")


async def _run(bot: Shardkeeper, settings: Settings, token: str) -> None:
    with explaining_discord():
        await bot.login(token)
        assert bot.application_id is not None
        log.info("Signed in as %s, keeping games in the %s", bot.user, settings.database)
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
        # What start-up has built lives as long as the process, so the collector need not walk it again.
        gc.freeze()
        # A burst makes many short-lived objects, so young collections can be rarer, and the rest keep pace.
        gc.set_threshold(5_000, 5, 5)
        await bot.connect()
