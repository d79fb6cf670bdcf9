"""`shardkeeper restore`, beside a running bot."""

import asyncio
import contextlib
import os
import re
import shlex
import shutil
import sqlite3
import sys

import pytest
from sqlalchemy import select

from bot.serve import opened
from data.db.address import parse_address
from data.db.restoring import read_channel, replace_channel
from data.db.schema import METADATA
from data.log import anonymising
from data.log._erasures import begin_erasure, names_found, note_names, places_to_erase
from data.log._stale_boards import mark_stale, stale_channels
from data.workers.offload import Offloader
from tests.process.test_storage import tables_naming
from tests.support.waiting import until
from tests.support.wire import SOURCE, snowflake, text_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


async def stored(url, channel):
    """All of a channel but the rows that follow Discord's messages."""
    others = ("channels", "stale_boards")
    tables = [table for table in METADATA.sorted_tables if "channel" in table.c and table.name not in others]
    async with opened(parse_address(url), read_only=True) as database:
        return {each.name: set(await database.read(select(each).filter_by(channel=int(channel)))) for each in tables}


async def backed_up(live, folder):
    file = folder / "backup.db"
    assert (await live.host("backup", str(file)))[0] == 0
    return str(file)


def ways_back(live):
    return sorted(file.name for file in live.bot.home.glob("before-restore*"))


def board(live):
    return "".join(text_of(message) for message in live.discord.history(live.channel) if message["pinned"])


async def play_a_game(live):
    await live.new_game(shards=3)
    await live.slash("table join", "Nate")
    await live.slash("erupt", deposit="A", rolled="short 3")
    await live.slash("table end", winner="Hanna")


async def test_a_channel_is_restored_and_taken_back_while_other_tables_play(database_url, launch, tmp_path):
    live = await launch(database_url, waits={"orders": 0.05, "board": 0.05})
    gained = dict.fromkeys((snowflake() for _ in range(4)), 0)
    await asyncio.gather(play_a_game(live), *map(live.new_game, gained))
    await live.new_game(shards=7)
    backup, then = await backed_up(live, tmp_path), await stored(database_url, live.channel)
    await play_a_game(live)
    await live.new_game(shards=50)
    await until(lambda: "💎 **50**" in board(live))
    now = await stored(database_url, live.channel)
    assert (len(then["results"]), len(now["results"])) == (2, 4)
    is_over = asyncio.Event()

    async def keep_gaining(channel):
        while not is_over.is_set():
            assert not (await live.gain(channel)).private
            gained[channel] += 1
            await asyncio.sleep(0.02)

    playing = asyncio.gather(*map(keep_gaining, gained))
    try:
        code, output = await live.host("restore", backup, "--channel", live.channel)
        assert code == 0, output
        assert re.search(r"Now: +Rivenstone, 14 steps, 2 results.*\n +Backup: Rivenstone, 7 steps, 1 result,", output)
        assert await stored(database_url, live.channel) == then
        await until(lambda: "💎 **7**" in board(live))
        assert "7 → **8**" in (await live.gain()).text
        way_back = re.search("To go back: shardkeeper (.*)", output)[1]
        assert (await live.host(*way_back.split()))[0] == 0
        assert await stored(database_url, live.channel) == now
        await live.slash("undo")
        assert await live.shards() == 0
    finally:
        is_over.set()
        await playing
    assert {channel: await live.shards(channel) for channel in gained} == gained
    assert all(gained.values())
    assert sum(message["pinned"] for message in live.discord.history(live.channel)) == 1


async def test_a_step_in_that_very_channel_is_either_in_the_way_back_or_after_the_restore(
    database_url, launch, tmp_path
):
    """The bot is not told of the restore here, so only its own check of the newest step can find it."""
    live = await launch(database_url, waits={"orders": 600})
    await live.new_game(shards=0)
    backup = await backed_up(live, tmp_path)
    await live.gain()
    restoring = asyncio.create_task(live.host("restore", backup, "--channel", live.channel))
    gains = 1
    while not restoring.done():
        gains += not (await live.gain()).private
    await live.gain()
    after = await live.shards()
    [way_back] = ways_back(live)
    await live.host("restore", way_back, "--channel", live.channel)
    assert (after > 0, await live.shards() + after) == (True, gains + 1)


async def test_the_card_that_was_current_tells_no_restored_step(database_url, launch, tmp_path):
    live = await launch(database_url, waits={"orders": 0.05, "board": 0.05})
    await live.new_game(shards=7)
    await live.slash("erupt", deposit="A", rolled="short 3")
    backup = await backed_up(live, tmp_path)
    await live.gain()
    card = await live.slash("erupt", deposit="B", rolled="short 2")
    await until(lambda: "💎 **8**" in board(live))
    await live.host("restore", backup, "--channel", live.channel)
    await until(lambda: "💎 **7**" in board(live))
    stale = await live.discord.tap("Hanna", card, "Harvest")
    assert (stale.private, await live.shards()) == (True, 7)
    await live.gain()
    await until(lambda: "The game has moved on since this card" in card.text)


@pytest.mark.long
async def test_a_deleted_channel_comes_back_with_a_warning_of_who_was_forgotten(database_url, launch, tmp_path):
    live = await launch(database_url)
    await play_a_game(live)
    backup, then = await backed_up(live, tmp_path), await stored(database_url, live.channel)
    restore = ("restore", backup, "--channel", live.channel)
    nate, hanna = (live.discord.member(name)["user"]["id"] for name in ("Nate", "Hanna"))
    assert "brings back" not in (await live.host(*restore, "--dry-run"))[1]
    await live.discord.tap("Nate", await live.slash("forget-me", "Nate"), "Delete what is mine")
    without_nate = await stored(database_url, live.channel)
    code, output = await live.host(*restore, "--dry-run")
    assert (code, "/forget-me" in output, nate in output, hanna in output) == (0, True, True, False)
    assert (await stored(database_url, live.channel), ways_back(live)) == (without_nate, [])

    await live.discord.tap("Hanna", await live.slash("forget-me"), "Delete what is mine")
    code, output = await live.host(*restore)
    assert (code, "Now:    no table" in output, "use /table forget" in output, ways_back(live)) == (0, True, True, [])
    assert await stored(database_url, live.channel) == then
    assert "Nate" in (await live.slash("table record")).text
    async with opened(parse_address(database_url), read_only=True) as database, asyncio.timeout(20):
        while await stale_channels(database):
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("fixture", ["format-1/riftwalker.db", "format-4/released/games.db"])
async def test_a_backup_of_an_earlier_release_is_restored_and_left_as_it_is(database_url, launch, tmp_path, fixture):
    backup = shutil.copy(SOURCE / "tests/fixtures" / fixture, tmp_path / "backup.db")
    with contextlib.closing(sqlite3.connect(backup)) as connection:
        before = list(connection.iterdump())
        [(channel, steps)] = connection.execute("SELECT channel, count(*) FROM actions GROUP BY channel LIMIT 1")
    live = await launch(database_url)
    code, output = await live.host("restore", str(backup), "--channel", str(channel))
    assert (code, f"{steps} steps" in output) == (0, True), output
    rows = await stored(database_url, channel)
    assert (len(rows["actions"]), bool(rows["people"])) == (steps, True)
    assert (await live.slash("table export", channel=str(channel), format="csv")).files
    assert re.search(r"Tables +1\n", (await live.host("status"))[1])
    with contextlib.closing(sqlite3.connect(backup)) as connection:
        assert list(connection.iterdump()) == before


async def test_a_restore_that_is_refused_or_fails_midway_changes_nothing(database_url, launch, tmp_path):
    live, other = await launch(database_url), snowflake()
    await live.new_game(shards=1)
    backup = await backed_up(live, tmp_path)
    await live.gain()
    taken = (await live.slash("table new", channel=other, game="riven")).payload["id"]
    before = await stored(database_url, live.channel)
    (tmp_path / "junk").write_text("junk" * 500)

    def spoilt(name, change):
        with (
            contextlib.closing(sqlite3.connect(file := shutil.copy(backup, tmp_path / name))) as connection,
            connection,
        ):
            connection.execute(change)
        return file

    for file, channel, reason in (
        (tmp_path / "missing.db", live.channel, "There is no SQLite file"),
        (tmp_path / "junk", live.channel, "not a database"),
        (spoilt("d.db", "DROP TABLE alembic_version"), live.channel, "another program's"),
        (backup, other, "has no table in channel"),
        (spoilt("a.db", "UPDATE actions SET format = 99"), live.channel, "A newer Shardkeeper"),
        (spoilt("b.db", "UPDATE alembic_version SET version_num = '9999'"), live.channel, "a newer release"),
        (
            spoilt("c.db", f"UPDATE actions SET interaction = {taken} WHERE seq = 2"),
            live.channel,
            "Nothing was restored",
        ),
    ):
        code, output = await live.host("restore", str(file), "--channel", channel)
        assert (code, reason in output, "Traceback" in output, "DATABASE_URL" in output) == (1, True, False, False), (
            output
        )
    assert (await stored(database_url, live.channel), ways_back(live)) == (before, [])


async def test_restoring_twice_leaves_the_first_way_back(database_url, launch, tmp_path):
    live = await launch(database_url)
    await live.new_game(shards=1)
    backup = await backed_up(live, tmp_path)
    await live.gain()
    outputs = [(await live.host("restore", backup, "--channel", live.channel))[1] for _ in range(2)]
    assert (["nothing changed" in each for each in outputs], len(ways_back(live))) == ([False, True], 1)


@pytest.mark.parametrize(("answer", "shards"), [("y\n", 1), ("\n", 2)])
async def test_at_a_terminal_it_asks_first(launch, tmp_path, answer, shards):
    live = await launch()
    await live.new_game(shards=1)
    backup = await backed_up(live, tmp_path)
    await live.gain()
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, answer.encode())
        typing = f"import sys; from bot.cli import main; sys.stdin = open({os.ttyname(terminal)!r}); sys.exit(main())"
        code, output = await live.host("restore", backup, "--channel", live.channel, program=("-c", typing))
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert (code, "Restore it? [y/N]" in output, await live.shards()) == (shards - 1, True, shards)


@pytest.mark.parametrize("asked", ["before the backup", "after the backup", "during the restore"])
@pytest.mark.long
async def test_a_forgetting_that_is_not_finished_outlasts_a_restore(database_url, launch, tmp_path, monkeypatch, asked):
    live = await launch(database_url, waits={"board": 0.05})
    await play_a_game(live)
    await until(lambda: "Nate" in board(live))
    await live.bot.stop()
    channel, nate = int(live.channel), int(live.discord.member("Nate")["user"]["id"])
    async with opened(parse_address(database_url)) as database:
        if asked == "before the backup":
            await begin_erasure(database, nate)
        backup = await read_channel(database, channel)
        await begin_erasure(database, nate)
        async with database.transaction() as connection:
            await note_names(connection, nate, channel, {"Nathan"})
            await mark_stale(connection, channel)
        if asked == "during the restore":
            monkeypatch.setattr(anonymising, "_BATCH", 3)

            async def restoring_at_the_second_batch(_, work, rows, *others):
                if rows[0].seq > 1 and not (tmp_path / "back.db").exists():
                    await replace_channel(database, channel, backup, tmp_path / "back.db")
                return work(rows, *others)

            monkeypatch.setattr(Offloader, "in_worker", restoring_at_the_second_batch)
            await anonymising._anonymise(Offloader(), database, channel, nate)
            assert (tmp_path / "back.db").exists()
        else:
            await replace_channel(database, channel, backup, tmp_path / "back.db")
            assert channel in await places_to_erase(database, nate)
            assert await names_found(database, nate, channel) == {"Nathan"}
        assert await stale_channels(database) == [channel]
        await live.bot.start()
        await until(lambda: "Nate" not in board(live))
        assert not await tables_naming(database, live, "Nate")


async def test_the_hint_after_a_backup_can_be_pasted_and_a_plain_table_is_known_by_its_name(launch):
    live = await launch()
    await live.slash("table new", game="plain")
    await live.slash("table set", setting="name", value="Dogfight")
    hint = re.search("For one channel: shardkeeper (.*) ID", (await live.host("backup", "last monday.db"))[1])[1]
    await live.slash("undo")
    code, output = await live.host(*shlex.split(hint), live.channel)
    assert (code, "Backup: Dogfight, 2 steps" in output) == (0, True), output


async def test_the_database_itself_is_no_backup(launch):
    live = await launch()
    await live.new_game()
    code, output = await live.host("restore", "tables.db", "--channel", live.channel)
    assert (code, "the bot's own database" in output, ways_back(live)) == (1, True, [])
