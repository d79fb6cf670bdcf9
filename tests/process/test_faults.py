import asyncio
import contextlib
import itertools
import re
import signal
import sqlite3
import sys

import pytest

from tests.support.waiting import until
from tests.support.wire import SOURCE, BotProcess, NoAnswer, components_of, reply, snowflake, text_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@contextlib.contextmanager
def locked(live):
    with contextlib.closing(sqlite3.connect(live.bot.home / "tables.db", isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def callbacks(live, kind):
    return sum(path.endswith("/callback") and body["type"] == kind for _, path, body in live.discord.requests)


async def test_no_answered_action_is_lost_to_repeated_kills_under_load(database_url, launch):
    live = await launch(database_url)
    answered = dict.fromkeys((snowflake() for _ in range(12)), 0)
    await asyncio.gather(*map(live.new_game, answered))

    async def keep_gaining(channel):
        with contextlib.suppress(NoAnswer, ConnectionError):
            for _ in range(5_000):
                is_refusal = (await live.gain(channel)).private
                answered[channel] += not is_refusal

    for kill in range(1, 5):
        load = [asyncio.create_task(keep_gaining(channel)) for channel in answered]
        goal = sum(answered.values()) + 37 * kill
        await until(lambda goal=goal: sum(answered.values()) >= goal)
        await live.bot.stop(signal.SIGKILL)
        await asyncio.sleep(0.1)
        for task in load:
            task.cancel()
        await live.bot.start()
        for channel, count in answered.items():
            answered[channel] = await live.shards(channel)
            # One more may have been stored and not yet answered.
            assert answered[channel] - count in (0, 1)


async def test_of_30_racing_spends_of_5_shards_exactly_5_succeed(database_url, launch):
    live = await launch(database_url)
    await live.new_game(shards=5)
    spends = [live.slash("consume", ability="Burst of Strength", model="Lord", type="legend") for _ in range(30)]
    assert sum(not answer.private for answer in await asyncio.gather(*spends)) == 5
    assert await live.shards() == 0


@pytest.mark.long
async def test_sigterm_finishes_what_is_in_flight_and_exits_0(launch):
    live = await launch(waits={"still_serving": 0.2}, cold=True)
    await live.new_game()
    with locked(live):
        gaining = asyncio.create_task(live.gain())
        await asyncio.sleep(0)
        assert await live.shards() == 0, "the gain was sent first, so it is in flight by now"
        stopping = asyncio.create_task(live.bot.stop())
        # Past the time in which newcomers are still served, and within the database's patience.
        await asyncio.sleep(0.5)
    assert (not (await gaining).private, await stopping) == (True, 0)
    [board] = [message for message in live.discord.history(live.channel) if message["pinned"]]
    assert "💎 **1**" in text_of(board)
    await live.bot.start()
    assert await live.shards() == 1
    assert sum(method == "PUT" and path.endswith("/commands") for method, path, _ in live.discord.requests) == 1


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(launch):
    live = await launch()
    await live.new_game()
    gained = await live.gain()
    await live.discord.deliver(gained)
    assert await live.shards() == 1
    await live.bot.stop(signal.SIGKILL)
    await live.bot.start()
    await live.discord.deliver(gained)
    await live.gain()
    assert await live.shards() == 2


async def test_simultaneous_taps_count_once_for_each_player(launch):
    live = await launch()
    await live.new_game()
    await live.slash("table join", "Nate")
    card = (await live.slash("erupt", deposit="A", rolled="short 3")).original
    buttons = {
        who: next(c for c in components_of(card) if c.get("label", "").startswith(f"Harvest: {who}"))
        for who in ("Hanna", "Nate")
    }
    await asyncio.gather(*(live.discord.click(who, card, button) for who, button in [*buttons.items()] * 2))
    assert await live.shards() == 2
    assert text_of(card).count("⛏️ 2 left") == 2, "the last redraw is the newest"


async def test_a_slow_database_leads_to_a_defer_and_a_refusal_after_it_is_still_private(launch):
    live = await launch()
    await live.new_game(shards=1)
    with locked(live):
        spends = [asyncio.create_task(live.slash("adjust", stat="shards", by=-1)) for _ in range(2)]
        await until(lambda: callbacks(live, 5) == 2)
    spent, refused = await asyncio.gather(*spends)
    assert (spent.private, refused.private, "runs from 0" in refused.text) == (False, True, True)
    assert refused.original["id"] not in live.discord.messages, "the public placeholder is gone"


async def test_a_locked_file_gets_an_honest_not_saved_and_recovers(launch):
    live = await launch(waits={"database": 1, "defer": 0.3})
    await live.new_game()
    with locked(live):
        failed = await live.gain()
        assert await live.shards() == 0, "reading goes on"
    assert (failed.private, "Not saved" in failed.text) == (True, True)
    await live.gain()
    assert await live.shards() == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_gets_an_honest_not_saved_and_recovers(launch):
    """A file size limit makes the process's writes fail as a full disk would, and needs no privileges."""
    import resource

    live = await launch()
    await live.new_game()
    room = (live.bot.home / "tables.db-wal").stat().st_size + 50_000
    resource.prlimit(live.bot.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    answers = [await live.gain() for _ in range(12)]
    assert any("Not saved" in answer.text for answer in answers)
    resource.prlimit(live.bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await live.gain()
    assert await live.shards() == 1 + sum(not answer.private for answer in answers)


async def test_a_lost_database_connection_gets_an_honest_not_saved_and_recovers(postgres_url, launch):
    import asyncpg

    live = await launch(postgres_url)
    await live.new_game()
    server, _, name = postgres_url.rpartition("/")
    admin = await asyncpg.connect(f"{server}/postgres")
    cut = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    await admin.execute(cut)
    assert not (await live.gain()).private, "a dropped connection is simply replaced"
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await admin.execute(cut)
    assert "Not saved" in (await live.gain()).text
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await admin.close()
    await live.gain()
    assert await live.shards() == 2


async def test_if_discord_fails_after_a_commit_the_action_stands_and_the_next_card_shows_it(launch):
    live = await launch()
    await live.new_game()
    live.discord.intercept = lambda _, path: (
        reply({"code": 10062, "message": "Unknown"}, 404) if "callback" in path else None
    )
    with pytest.raises(NoAnswer):
        await live.gain()
    live.discord.intercept = lambda *_: None
    text = (await live.slash("turn")).text
    assert "💎 **1**" in text
    assert "not shown at the time: ✏️ Hanna: shards 0 → **1**" in text


async def test_one_unreadable_table_does_not_stop_the_others(launch):
    live, elsewhere = await launch(), snowflake()
    await asyncio.gather(live.new_game(shards=3), live.new_game(elsewhere))
    await live.gain()
    await live.bot.stop()
    with locked(live) as connection:
        connection.execute("UPDATE actions SET state = x'00' WHERE seq = 3")
        connection.execute("COMMIT")
    await live.bot.start()
    assert "damaged" in (await live.gain()).text
    assert not (await live.gain(elsewhere)).private
    await live.slash("undo")
    assert await live.shards() == 3


async def test_two_processes_that_overlap_on_a_channel_lose_and_double_nothing(database_url, launch):
    shards = {"SHARD_COUNT": "2"}
    first, second = await asyncio.gather(*(launch(database_url, SHARD_IDS=ids, **shards) for ids in ("0", "1")))
    assert (first.discord.identified, second.discord.identified) == ([[0, 2]], [[1, 2]])
    second.channel = first.channel
    await first.new_game()
    gains = await asyncio.gather(*(live.gain() for live in (first, second) * 20))
    assert not any(gain.private for gain in gains)
    for gain, other in zip(gains, itertools.cycle((second, first))):
        await other.discord.deliver(gain)
    spends = await asyncio.gather(*(live.slash("adjust", stat="shards", by=-1) for live in (first, second) * 25))
    assert sum(not spend.private for spend in spends) == 40
    assert (await first.shards(), await second.shards()) == (0, 0)


async def test_a_roll_that_another_process_has_answered_is_no_error(launch):
    first, second = await asyncio.gather(launch(), launch())
    await second.discord.deliver(await first.slash("roll", dice="d6"))
    await until(lambda: "is the bot running twice?" in second.bot.log.read_text())
    assert "Error" not in second.bot.log.read_text()


@pytest.mark.parametrize("slow", [False, True])
async def test_an_interaction_that_reaches_two_workers_at_once_counts_once_and_gets_its_card(launch, slow):
    live = await launch(waits={"defer": 0.3} if slow else {})
    await live.new_game()
    newcomer = BotProcess(live.discord, SOURCE, live.bot.home)
    newcomer.environment = live.bot.environment
    await newcomer.start()
    try:
        with locked(live) if slow else contextlib.nullcontext():
            gains = asyncio.gather(*(live.gain() for _ in range(5)))
            await until(lambda: not slow or callbacks(live, 5) == 10)
        totals = sorted(re.search(r"→ \*\*(\d+)", gain.text)[1] for gain in await gains)
        assert (totals, await live.shards()) == (list("12345"), 5)
    finally:
        await newcomer.stop()
