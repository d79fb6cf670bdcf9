"""Forgetting that is cut short, overlapping processes, damage, and what must not grow."""

import asyncio
import contextlib
import re
import signal
import sys
import zlib

import pytest
from sqlalchemy import func, select, text, update

from bot.serve import opened
from data.db.address import parse_address
from data.db.schema import BLOCKS, LONG_BUTTONS, METADATA
from tests.process.test_live_discord import QUICK_BOARD, asked, board
from tests.support.largest import wordy_foes
from tests.support.records import add_games
from tests.support.waiting import until
from tests.support.wire import SOURCE, BotProcess, NoAnswer, reply, snowflake, text_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
WAITS = QUICK_BOARD | {"guilds": 0.05}


@pytest.fixture
async def database(database_url):
    async with opened(parse_address(database_url)) as database:
        yield database


async def execute(database, *statements):
    async with database.transaction() as connection:
        for statement in statements:
            await connection.execute(text(statement) if isinstance(statement, str) else statement)


async def tables_naming(database, live, name):
    """The tables in which a user's name or id can be read, compressed or not."""
    wanted = re.compile(f"{name}|{live.discord.member(name)['user']['id']}", re.IGNORECASE)

    def plain(value):
        return zlib.decompress(value).decode() if isinstance(value, bytes) else str(value)

    found = {table.name: await database.read(select(table)) for table in METADATA.sorted_tables}
    return {name for name, rows in found.items() if any(wanted.search(plain(each)) for row in rows for each in row)}


async def forget(live, name):
    return await live.discord.tap(name, await live.slash("forget-me", name), "Delete")


async def three_tables(live):
    """Zelda's own table, and two that she shares. Returns a function that lists the boards with her name."""
    channels = [snowflake() for _ in range(3)]
    for channel in channels:
        await live.slash("table new", "Zelda", channel, game="rivenstone")
        await live.slash("adjust", "Zelda", channel, stat="shards", to=1)
    for channel in channels[1:]:
        await live.slash("table join", "Hanna", channel)

    def naming():
        return [each for each in channels if board(live, each) and "Zelda" in text_of(board(live, each))]

    await until(lambda: naming() == channels and all(board(live, each)["pinned"] for each in channels))
    return channels, naming


@contextlib.asynccontextmanager
async def failing_at(database, channel):
    """Make the database fail when a step of this channel is rewritten."""
    trigger = f"CREATE TRIGGER fail BEFORE UPDATE ON actions FOR EACH ROW WHEN (old.channel = {channel})"
    if database.is_sqlite:
        # An overflow, since RAISE would read as a constraint that another process's step had met.
        await execute(database, f"{trigger} BEGIN SELECT abs(-9223372036854775808); END")
    else:
        function = "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'down'; END $$"
        await execute(database, function, f"{trigger} EXECUTE FUNCTION fail()")
    yield
    await execute(database, "DROP TRIGGER fail" if database.is_sqlite else "DROP FUNCTION fail CASCADE")


@pytest.mark.parametrize("then", ["a tap", "a restart"])
@pytest.mark.long
async def test_an_interrupted_forgetting_says_so_and_is_finished(database, database_url, launch, then):
    live = await launch(database_url, waits=WAITS)
    channels, naming = await three_tables(live)
    async with failing_at(database, channels[2]):
        answer = await forget(live, "Zelda")
    assert "I was interrupted" in answer.text and "nothing changed" not in answer.text
    await until(lambda: naming() == channels[2:])
    if then == "a tap":
        assert "out of 1 shared table" in (await live.discord.tap("Zelda", answer, "Finish it now")).text
    else:
        await live.bot.stop(signal.SIGKILL)
        await live.bot.start()
    await until(lambda: not naming())
    assert [bool(board(live, each)) for each in channels] == [False, True, True]
    assert not await tables_naming(database, live, "Zelda")


async def test_boards_that_a_kill_left_with_the_name_are_mended_at_the_next_start(database_url, launch):
    live = await launch(database_url, waits=WAITS)
    channels, naming = await three_tables(live)
    killed = asyncio.Event()

    async def hang():
        await killed.wait()
        return reply({}, 503)

    live.discord.intercept = lambda _, path: hang() if path.startswith("/channels") else None
    await forget(live, "Zelda")
    await live.bot.stop(signal.SIGKILL)
    killed.set()
    assert naming() == channels
    # An archived thread takes no edit.
    archived = {"code": 50083, "message": "Thread is archived"}
    live.discord.intercept = lambda verb, path: (
        reply(archived, 400) if verb == "PATCH" and channels[1] in path else None
    )
    await live.bot.start()
    await until(lambda: not naming())
    assert [bool(board(live, each)) for each in channels] == [False, False, True]


async def test_no_name_is_left_in_an_imported_seats_results_or_a_foe_turns_targets(database, database_url, launch):
    live, imported, fight = await launch(database_url), snowflake(), snowflake()
    await live.new_game()
    await live.slash("table join", "Zelda")
    await live.slash("turn")
    [save] = (await live.slash("table export")).files.values()
    live.discord.overrides = {"guild_id": "6"}
    await live.slash("table import", channel=imported, file=("save.json", save))
    await live.slash("table end", channel=imported, winner="Zelda")
    live.discord.overrides = {}
    await live.slash("foe add", "Gwen", fight, name="Cultist")
    for who in ("Hanna", "Zelda"):
        await live.slash("roster add", who, fight, text="Mage: might 9, speed 9, mind 9, social 9")
    assert not (await live.slash("foe turn", "Gwen", fight, move=1, targets="Mage (Zelda)")).private
    assert {"results", "actions"} <= await tables_naming(database, live, "Zelda")
    assert "out of 3 shared tables" in (await forget(live, "Zelda")).text
    assert not await tables_naming(database, live, "Zelda")
    assert "results" in await tables_naming(database, live, "Hanna")


async def test_two_processes_that_both_post_a_board_leave_one(database_url, launch):
    live = await launch(database_url, waits=QUICK_BOARD)
    newcomer = BotProcess(live.discord, SOURCE, live.bot.home)
    newcomer.environment = live.bot.environment
    await newcomer.start()

    async def wait_for_the_other():
        await until(lambda: asked(live, "POST") >= 2)

    live.discord.intercept = lambda verb, path: wait_for_the_other() if path.endswith("/messages") else None
    try:
        await live.slash("table new", game="rivenstone")
        # Each draws the board for the actions that it wins.
        while asked(live, "POST") < 2:
            with contextlib.suppress(NoAnswer):
                await live.gain()
        shards = await live.shards()
    finally:
        await asyncio.gather(newcomer.stop(), live.bot.stop())
    [kept] = [each for each in live.discord.history(live.channel) if "keeps itself" in text_of(each)]
    assert (kept["pinned"], asked(live, "PUT"), f"💎 **{shards}**" in text_of(kept)) == (True, 1, True)


@pytest.mark.parametrize("foes", [10, pytest.param(200, marks=pytest.mark.long)])
async def test_turning_the_pages_of_replaced_foes_stores_nothing_more(database, database_url, launch, foes):
    async def stored():
        return (await database.read(select(func.sum(func.length(LONG_BUTTONS.c.payload)))))[0][0]

    live = await launch(database_url)
    for seed in (0, 1):
        page = await live.slash("foe define", file=("foes.txt", wordy_foes(foes, seed).encode()))
    before = await stored()
    for number in range(2, 6):
        page = await live.discord.tap("Hanna", page, f"Read page {number}")
        assert f"Page {number} of" in page.text
    assert await stored() == before
    assert "I have put back" in (await live.discord.tap("Hanna", page, "Bring the")).text


@pytest.mark.parametrize("mended_by", ["playing on", "an undo", "an import"])
@pytest.mark.long
async def test_a_damaged_block_is_written_again(database, database_url, launch, mended_by):
    live = await launch(database_url)
    await live.slash("foe define", file=("foes.txt", wordy_foes(3).encode()))
    for number in range(3):
        await live.slash("foe add", name=f"Sort {number}")
    await live.slash("adjust", target="Sort 0", stat="will", to=7)
    [save] = (await live.slash("table export")).files.values()
    await execute(database, update(BLOCKS).values(body=b"junk"))
    if mended_by == "playing on":
        for will in range(8, 28):
            await live.slash("adjust", target="Sort 0", stat="will", to=will)
    elif mended_by == "an undo":
        await live.slash("undo")
    else:
        await live.bot.stop()
        await live.bot.start()
        await live.slash("undo")
        await live.slash("table import", file=("save.json", save))
    await live.bot.stop()
    await live.bot.start()
    assert "Sort 2" in (await live.slash("table show")).text


async def test_records_of_many_games_are_right_and_their_suggestions_keep_up(database, database_url, launch):
    live = await launch(database_url)
    await live.new_game()
    await live.slash("table join", "Nate")
    await live.slash("turn")
    await live.slash("table end", winner="Nate")
    await add_games(database, int(live.channel), 1_499)
    assert "**Nate** · 1500 won, 0 lost" in (await live.slash("table record")).text
    assert "1500 games" in (await live.slash("table record", player="Nate")).text

    async def suggested():
        choices = await live.discord.autocomplete("Hanna", live.channel, "table record", "player", "")
        return [each["name"] for each in choices]

    assert await suggested() == ["Nate", "Hanna"]
    await forget(live, "Nate")
    assert await suggested() == ["Hanna"]
