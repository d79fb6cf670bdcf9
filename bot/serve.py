"""Running the bot, from opening the database to a clean stop."""

import asyncio
import contextlib
import ctypes
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterator

import aiohttp
import discord

from bot import __version__, certificates
from bot._orders import following_orders
from bot.client import Shardkeeper, invite_link
from bot.settings import HOW_TO_GET_A_TOKEN, Settings, StartupError, disk_warning
from cogs.kit.wire.patience import with_timeout
from data.db.address import Address
from data.db.database import Database
from data.db.postgres import BadAddress
from data.errors import StoreError
from data.keeping import buttons
from data.workers._ready import keep_workers_ready

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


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
            advice = f"{fix}, or change DATABASE_URL."
            if isinstance(error, BadAddress):
                advice = "Change DATABASE_URL."
            elif certificates.refusal_behind(error):
                advice = "Check the host's name in DATABASE_URL, and give its CA file there as sslrootcert=FILE."
                if missing := certificates.missing_store():
                    advice += f" If a public authority signed it: {missing}"
            raise StartupError(f"Cannot use the {address}: {str(error).rstrip('.')}. {advice}") from None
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
        if refusal := certificates.refusal_behind(error):
            advice = certificates.missing_store() or (
                "Check this computer's clock. If a proxy or an antivirus program inspects HTTPS, set SSL_CERT_FILE "
                "to its certificate."
            )
            raise StartupError(f"Cannot verify Discord's certificate: {refusal}. {advice}") from None
        reason = " ".join(str(error).split())[:300]
        raise StartupError(f"Cannot start with Discord: {reason}. Check the network, then try again.") from None


def on_stop_signal(handle: Callable[[int], object], *, hang_up: bool = False) -> None:
    """Call `handle` in the event loop for SIGTERM, Ctrl-C, Windows's Ctrl-Break and, if asked, a closed terminal."""
    loop = asyncio.get_running_loop()

    def hand_to_loop(number: int, _: object) -> None:
        # This handler outlives the loop, and a second Ctrl-C may come as the process ends.
        if not loop.is_closed():
            loop.call_soon_threadsafe(handle, number)

    for name in ("SIGTERM", "SIGINT", "SIGBREAK", "SIGHUP"):
        number = getattr(signal, name, None)
        # nohup asks for a hang-up to be ignored.
        if number is None or (name == "SIGHUP" and (not hang_up or signal.getsignal(number) == signal.SIG_IGN)):
            continue
        try:
            loop.add_signal_handler(number, handle, number)
        except NotImplementedError:  # Windows
            signal.signal(number, hand_to_loop)


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. discord.py handles neither."""
    stop = asyncio.Event()
    on_stop_signal(lambda _: stop.set())
    return stop


async def serve(settings: Settings, token: str) -> None:
    stop = stop_signal()
    async with (
        opened(settings.database) as database,
        Shardkeeper(settings, database) as bot,
        _monitored(bot, settings),
        following_orders(bot.services),
    ):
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


def _monitored(bot: Shardkeeper, settings: Settings) -> contextlib.AbstractAsyncContextManager[None]:
    if settings.metrics_port is None:
        return contextlib.nullcontext()
    # Only a host who asks for metrics pays the memory for a web server.
    from bot._metrics import serving_metrics

    return serving_metrics(bot, settings.metrics_host, settings.metrics_port)


def _give_memory_back() -> None:
    """glibc would keep, for each thread, as much as the largest picture or table that it ever worked on."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 1 << 20)


async def _run(bot: Shardkeeper, settings: Settings, token: str) -> None:
    with explaining_discord():
        await with_timeout(bot.login(token), seconds=LOGIN_SECONDS)
        assert bot.application_id is not None
        log.info(
            "Signed in as %s, keeping games in the %s, with Shardkeeper %s", bot.user, settings.database, __version__
        )
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
        # What start-up has built lives as long as the process, so the collector need not walk it again.
        gc.freeze()
        # A burst makes many short-lived objects, so young collections can be rarer, and the rest keep pace.
        gc.set_threshold(5_000, 5, 5)
        # While a thread works on a large table, the event loop waits this long each time that it wakes.
        sys.setswitchinterval(0.001)
        _give_memory_back()
        keep_workers_ready(bot.services.offloader.pool)
        await bot.connect()
