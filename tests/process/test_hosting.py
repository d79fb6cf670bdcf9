import asyncio
import contextlib
import re
import sqlite3
import sys

import aiohttp
import pytest

from tests.support.wire import GUILD_ID, reply

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
UNAUTHORISED = {"code": 0, "message": "401: Unauthorized"}


@pytest.mark.parametrize(
    ("environment", "reason"),
    [
        ({}, "does not accept DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": ""}, "discord.com/developers"),
        ({"DATABASE_URL": "sqlite:///no/such/folder.db"}, "folder exists"),
        ({"DATABASE_URL": "sqlite:///junk"}, "not a database"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT must be"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_a_bad_start_ends_with_one_clear_line(launch, environment, reason):
    live = await launch(start=False, cold=not environment, **environment)
    (live.bot.home / "junk").write_text("junk" * 500)
    live.discord.intercept = lambda *_: reply(UNAUTHORISED, 401)
    code, output = await live.bot.run()
    assert (code, len(output.splitlines())) == (1, 1), output
    assert reason in output


async def test_start_up_prints_an_invite_and_warns_of_a_disk_that_is_wiped(launch):
    log = (await launch(DYNO="worker.1")).bot.log
    view, send, embed, attach, history, threads, pin = (1 << bit for bit in (10, 11, 14, 15, 16, 38, 51))
    assert f"permissions={view | send | embed | attach | history | threads | pin}\n" in log.read_text()
    assert "EVERY GAME WILL BE LOST" in log.read_text()


async def test_doctor_gives_each_problem_its_fix(launch):
    live = await launch(start=False)
    code, output = await live.bot.run("doctor")
    assert (code, re.findall(r"^ok +(\w+)", output, re.M)) == (0, ["settings", "games", "database", "token"])
    live.discord.intercept = lambda *_: reply(UNAUTHORISED, 401)
    live.bot.environment["DATABASE_URL"] = "sqlite:///no/such/folder.db"
    code, output = await live.bot.run("doctor")
    assert code == 1
    assert re.search("FAIL +database.*change DATABASE_URL.*FAIL +token.*Reset Token", output, re.S)


async def test_doctor_says_when_it_has_made_a_database_and_names_a_misspelt_setting(database_url, launch):
    live = await launch(database_url, start=False, METRIC_PORT="9100")
    first, second = [(await live.bot.run("doctor"))[1] for _ in range(2)]
    assert ["was not Shardkeeper's until now" in each for each in (first, second)] == [True, False]
    assert "has METRIC_PORT, which is not read. Did you mean METRICS_PORT?" in second


async def test_a_backup_of_a_running_bot_is_copied_to_another_database_and_played_on(database_url, launch, tmp_path):
    live = await launch()
    await live.new_game(shards=7)
    tool = await launch(live.bot.environment["DATABASE_URL"], start=False)
    backup = str(tmp_path / "backup.db")
    with contextlib.closing(sqlite3.connect(live.bot.home / "tables.db", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert (await tool.bot.run("backup", backup))[0] == 0, "it needs no write lock"
    assert "exists already" in (await tool.bot.run("backup", backup))[1]
    code, output = await tool.bot.run("copy", backup, database_url)
    assert (code, "Copying" in output, "Copied 4 rows" in output) == (0, True, True)
    moved = await launch(database_url)
    assert await moved.shards(live.channel) == 7


async def test_the_rate_limit_is_per_user_and_changes_nothing(launch):
    live = await launch(ACTIONS_PER_MINUTE="2")
    await live.new_game()
    assert re.search(r"2 actions a minute.*again in \d+ s", (await live.gain()).text)
    assert "**Hanna** 💎 **0**" in (await live.slash("reservoir", "Nate")).text


async def test_board_edits_are_batched_and_a_user_install_keeps_no_board(launch):
    live = await launch()
    await live.new_game()
    await asyncio.gather(*(live.gain() for _ in range(20)))
    live.discord.overrides = {"authorizing_integration_owners": {"1": "5"}, "guild_id": "6"}
    assert "erupts" in (await live.slash("erupt", channel="77", deposit="A")).text
    await live.bot.stop()
    written = [path for method, path, _ in live.discord.requests if path.startswith("/channels") and method != "PUT"]
    [board] = [message["id"] for message in live.discord.history(live.channel) if message["pinned"]]
    shrunk = [path for path in written if not path.endswith((board, "/messages"))]
    assert 1 <= len(written) - len(shrunk) <= 5
    assert len(shrunk) == len(set(shrunk)), "an earlier card is edited once"
    assert len(live.discord.history("77")) == 1


async def test_an_outage_is_not_taken_for_a_removal(launch):
    live = await launch()
    await live.new_game(shards=3)
    await live.discord.dispatch("GUILD_DELETE", {"id": GUILD_ID, "unavailable": True})
    assert await live.shards() == 3
    await live.bot.stop()
    with sqlite3.connect(live.bot.home / "tables.db") as database:
        assert database.execute("SELECT * FROM departures").fetchall() == []


async def test_with_no_token_the_try_out_opens_on_loopback(launch):
    bot = (await launch(start=False, DISCORD_TOKEN="", BROWSER="true", cold=True)).bot
    await bot.spawn("--or-try", redirected=False)
    try:
        async with asyncio.timeout(60):
            while not (address := re.search(r"http://127\.0\.0\.1:\d+/", bot.log.read_text())):
                await asyncio.sleep(0.05)
        async with aiohttp.ClientSession() as session, session.get(address[0]) as page:
            assert page.status == 200
    finally:
        code = await bot.stop()
    assert (code, "Reset Token" in bot.log.read_text()) == (0, True)


async def test_with_user_installs_off_the_commands_are_registered_without_them(launch):
    live = await launch(start=False)

    def refuse_user_installs(method, path):
        is_refused = method == "PUT" and 1 in live.discord.requests[-1][2][0]["integration_types"]
        return reply({"code": 50035, "message": "Invalid Form Body"}, 400) if is_refused else None

    live.discord.intercept = refuse_user_installs
    await live.bot.start()
    await live.bot.stop()
    assert {tuple(command["integration_types"]) for command in live.discord.commands} == {(0,)}
    assert "User installs are off" in live.bot.log.read_text()
