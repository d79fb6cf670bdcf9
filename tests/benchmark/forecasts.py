"""The forecast's speed, what it costs another table, and how often made foes land in their band."""

import asyncio
import re
import statistics
import time

from tests.benchmark.slowest import Table
from tests.support.processes import children_of, cpu_seconds
from tests.support.wire import snowflake, text_of

RUNS, DRAFTS, TRIES = 11, 41, 10
START_SECONDS, REST_SECONDS = 5, 0.5


async def finished(table, answer):
    """The forecast's last card, which is an edit of its first."""
    while "fights played" not in (text := text_of(table.discord.messages[answer.original["id"]])):
        assert "⛔" not in text, text
        await asyncio.sleep(0.02)
    return text


async def answer_times(table, until):
    times = []
    while not until(times):
        times.append((await table.do("harvest", mine=True, ingenuity=2)).seconds)
        await asyncio.sleep(0.05)
    return times


async def sample_forecast(discord):
    """Each is for a new user, since one may ask for only ten a minute."""
    table = Table(discord)
    return await finished(table, await table.do("foe forecast", snowflake(), encounter="ritual"))


async def hard_draft(discord):
    return (await Table(discord).do("foe make", snowflake(), difficulty="hard")).text


async def timed(subject, ask):
    """The wait, the processor time of the bot and its workers, and the fights behind the answer."""

    def cpu():
        return cpu_seconds(subject.bot.process.pid, *children_of(subject.bot.process.pid))

    await asyncio.sleep(REST_SECONDS)
    started, used = time.perf_counter(), cpu()
    text = await ask(subject.discord)
    return time.perf_counter() - started, cpu() - used, int(re.search(r"(\d+) fights? played", text)[1])


async def forecasts(ours, released):
    print("\n| Answer | Seconds, CPU seconds, fights | The latest release | Ratio | CPU ratio |\n|---|---|---|---|---|")
    await asyncio.sleep(START_SECONDS)
    for name, ask, runs in (
        ("The first forecast after a start", sample_forecast, 1),
        ("The sample forecast", sample_forecast, RUNS),
        ("A hard draft", hard_draft, DRAFTS),
    ):
        pairs = [[await timed(each, ask) for each in (ours, released)] for _ in range(runs)]
        new, old = ([statistics.median(each) for each in zip(*side, strict=True)] for side in zip(*pairs, strict=True))
        figures = " | ".join("{:.2f}, {:.2f}, {:.0f}".format(*side) for side in (new, old))
        print(f"| {name} | {figures} | {new[0] / old[0]:.2f}x | {new[1] / old[1]:.2f}x |", flush=True)
    other = Table(ours.discord)
    idle = await answer_times(other, lambda times: len(times) == 40)

    async def several():
        for _ in range(3):
            await sample_forecast(ours.discord)

    running = asyncio.ensure_future(several())
    busy = await answer_times(other, lambda _: running.done())
    await running
    print(f"\nAnother table's answer, median and worst: {spread(idle)} alone, {spread(busy)} during forecasts")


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
