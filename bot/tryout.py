"""`shardkeeper try`: the real cogs, engine and database behind a Discord-like page on loopback."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path

from bot.serve import stop_signal
from bot.settings import StartupError
from bot.simulator import Channel, Member, simulated

_HINTS = (
    "This is a simulated Discord. Tap a harvest, then **Consume shards**. **Viewing as** makes you Nate. "
    "Type `/help`, or `/table new` for another game, and scroll down for the reply."
)


async def try_out(port: int | None, *, browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory() as folder:
        async with simulated(Path(folder, "try-out.db")) as discord:
            channel = discord.channel("table")
            hanna, nate = discord.member("Hanna"), discord.member("Nate")
            await _open_mid_game(channel, hanna, nate)
            try:
                async with discord.env.preview(channel, viewers=[hanna, nate], layout="channel", port=port) as page:
                    print(f"The try-out is at {page.url}\nNothing in it is kept. Press Ctrl-C to stop.", flush=True)
                    if browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    endings = [asyncio.create_task(page.wait_closed()), asyncio.create_task(stop.wait())]
                    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
                    for ending in endings:
                        ending.cancel()
            except OSError as error:
                raise StartupError(f"The try-out cannot listen there: {error}. Choose another --port.") from None


async def _open_mid_game(channel: Channel, hanna: Member, nate: Member) -> None:
    await hanna.slash(channel, "table new", game="rivenstone")
    await hanna.slash(
        channel,
        "roster add",
        text="Shard Knight: champion, ingenuity 2, health 8, infuse 3; Scout: follower, ingenuity 1, health 3",
    )
    await nate.slash(
        channel,
        "roster add",
        text="Weldmonger: veteran, ingenuity 2, health 6, infuse 2; Digger: follower, ingenuity 1, health 1",
    )
    await hanna.slash(channel, "adjust", stat="shards", to=3)
    await hanna.send(channel, _HINTS)
    await hanna.slash(channel, "erupt", deposit="A", rolled="short 2")
