"""The forecast's speed, what it costs another table, and how often made foes land in their band."""

import asyncio
import re
import statistics
import time

from tests.benchmark.slowest import Table
from tests.support.wire import text_of

RUNS, TRIES = 3, 10


async def finished(table, answer):
    """The forecast's last card, which is an edit of its first."""
    while "fights played" not in (text := text_of(table.discord.messages[answer.original["id"]])):
        await asyncio.sleep(0.02)
    return text


async def answer_times(table, until):
    times = []
    while not until(times):
        times.append((await table.do("harvest", mine=True, ingenuity=2)).seconds)
        await asyncio.sleep(0.05)
    return times


async def forecasts(discord):
    other = Table(discord)
    idle = await answer_times(other, lambda times: len(times) == 40)
    print(
        "\n| Forecast of the sample fight | Answer | Fights a second | Margin | Another table's "
        "answer, median and worst |"
    )
    print(f"|---|---|---|---|---|\n| None running | | | | {spread(idle)} |")
    for run in range(RUNS):
        table, started = Table(discord), time.perf_counter()

        async def forecast(table=table):
            return await finished(table, await table.do("foe forecast", encounter="ritual"))

        running = asyncio.ensure_future(forecast())
        busy = await answer_times(other, lambda _, running=running: running.done())
        seconds, text = time.perf_counter() - started, running.result()
        fights, margin = int(re.search(r"(\d+) fights played", text)[1]), re.search(r"± (\d+)", text)[1]
        name = "With the worker started" if run else "The first, which starts the worker"
        print(f"| {name} | {seconds:.1f} s | {fights / seconds:.0f} | {margin} points | {spread(busy)} |", flush=True)


async def drafts(discord):
    print("\n| Difficulty | In their band by a fresh forecast | Slowest answer |\n|---|---|---|")
    for difficulty in ("easy", "fair", "hard", "deadly"):
        landed, slowest = 0, 0
        for number in range(TRIES):
            table, gm = Table(discord), f"{difficulty}{number}"
            draft = await table.do("foe make", gm, difficulty=difficulty)
            await discord.tap(gm, draft, "Add to the fight")
            text = await finished(table, await table.do("foe forecast", gm))
            landed, slowest = landed + (difficulty.title() in text.partition("Walkers")[0]), max(slowest, draft.seconds)
        print(f"| {difficulty} | {landed} of {TRIES} | {slowest:.1f} s |", flush=True)


def spread(times):
    return f"{statistics.median(times) * 1000:.0f} and {max(times) * 1000:.0f} ms"
