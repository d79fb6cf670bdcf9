"""`shardkeeper try`: the real cogs, engine and database behind a Discord-like page on loopback."""

import asyncio
import contextlib
import webbrowser

from bot.preview.page import served
from bot.preview.world import GUILD_ID, make_world
from bot.serve import stop_signal
from bot.settings import StartupError
from bot.simulator import simulated
from bot.tryout_file import games_file
from data.workers._ready import keep_workers_ready


async def try_out(port: int | None, *, browser: bool, fresh: bool = False) -> None:
    stop = stop_signal()
    async with contextlib.AsyncExitStack() as stack:
        file = stack.enter_context(games_file(fresh=fresh))
        try:
            simulator = await stack.enter_async_context(simulated(file.path, GUILD_ID, emojis=True))
        except StartupError:
            # Its advice is about DATABASE_URL, which plays no part here.
            raise StartupError(
                f"The try-out cannot use {file.path}. Start over with: shardkeeper try --fresh"
            ) from None
        page = await stack.enter_async_context(served(make_world(simulator), port))
        print(f"The try-out is at {page.url}\n{file.note} Press Ctrl-C to stop.", flush=True)
        if browser:
            keep_workers_ready(simulator.bot.services.offloader.pool)
            await asyncio.to_thread(webbrowser.open, page.url)
        endings = [asyncio.create_task(page.wait_closed()), asyncio.create_task(stop.wait())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
