"""What a host has besides restoring: the version, status, metrics, errors' references and blocks."""

import asyncio
import contextlib
import re
import shutil
import socket
import sys
import time
from datetime import UTC, datetime

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import text

from bot import __version__
from bot.serve import opened
from data.db.address import parse_address
from tests.support.waiting import until
from tests.support.wire import GUILD_ID, SOURCE, group_dm, snowflake

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
DAY = 86_400


async def execute(url, *statements):
    async with opened(parse_address(url)) as database, database.transaction() as connection:
        for statement in statements:
            await connection.execute(text(statement))


async def eventually(ask):
    async with asyncio.timeout(20):
        while not await ask():
            await asyncio.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def get(port, path, host="127.0.0.1"):
    async with aiohttp.ClientSession() as session, session.get(f"http://{host}:{port}{path}") as response:
        return response.status, await response.text()


async def metrics(port):
    families = text_string_to_metric_families((await get(port, "/metrics"))[1])
    samples = [sample for family in families for sample in family.samples]
    return {" ".join([each.name.removeprefix("shardkeeper_"), *each.labels.values()]): each.value for each in samples}


async def health_is(port, expected):
    return await get(port, "/healthz") == expected


WELL = (200, '{"database": true, "gateway": true}')


async def test_the_version_is_the_same_on_the_command_line_in_the_log_and_in_the_changelog(launch):
    live = await launch()
    assert await live.host("--version") == (0, f"Shardkeeper {__version__}\n")
    assert re.search(rf"Signed in as .* Shardkeeper {re.escape(__version__)}$", live.bot.log.read_text(), re.M)
    assert re.search(r"^## (\S+)", (SOURCE / "CHANGELOG.md").read_text("utf-8"), re.M)[1] == __version__


async def test_status_counts_servers_tables_and_actions_by_day_while_the_bot_runs(database_url, launch):
    live = await launch(database_url)
    assert re.search(r"Tables +0\nLast action +none\n", (await live.host("status"))[1])
    old, older = snowflake(), snowflake()
    for channel in (live.channel, old, older):
        await live.new_game(channel)
    await live.gain()
    live.discord.overrides = group_dm("77")
    await live.new_game("77")
    midnight = int(time.time()) // DAY * DAY
    await execute(
        database_url,
        f"UPDATE actions SET at = {midnight} + seq",
        f"UPDATE actions SET at = {midnight} - seq + 1 WHERE channel = {old}",
        f"UPDATE actions SET at = {midnight - 6 * DAY} - seq + 1 WHERE channel = {older}",
    )
    code, output = await live.host("status")
    assert code == 0
    assert re.match(
        rf"Version +{__version__}\nFormat +7, migration \d+\nDatabase .*\nSize +\d+\.[1-9]?\d* MB\n", output
    )
    assert re.search(r"Servers +1\nTables +4\n", output)
    assert f"Last action  {datetime.fromtimestamp(midnight, UTC):%Y-%m-%d} 00:00:03 UTC" in output
    assert re.findall(r"\d-\d\d  (\d+)$", output, re.M) == ["6", "1", "0", "0", "0", "0", "1"]


async def test_no_tool_makes_a_database_or_migrates_one_that_an_older_bot_may_be_using(launch, tmp_path):
    live = await launch(f"sqlite:///{tmp_path}/games.db", start=False)
    for command in (["status"], ["block", "5"], ["unblock", "5"]):
        code, output = await live.host(*command)
        assert (code, "There is no SQLite file" in output, (tmp_path / "games.db").exists()) == (1, True, False)
    shutil.copy(SOURCE / "tests/fixtures/format-4/released/games.db", tmp_path)
    assert "Start this release on it first" in (await live.host("block", "5"))[1]
    assert re.search(r"migration 0004, until the next start.*Tables +[1-9]", (await live.host("status"))[1], re.S)


@pytest.mark.parametrize("typed", ["Hanna", "0", "-5", "1.5", "٣", str(2**63)])
async def test_what_is_no_id_is_refused(launch, typed):
    code, output = await (await launch(start=False)).host("block", typed)
    assert (code, "is not an id" in output) == (2, True)


async def test_a_block_holds_without_a_restart_and_through_one_and_leaves_forget_me(database_url, launch):
    live = await launch(database_url, waits={"orders": 0.05}, REPORT_TO="host@club.example")
    await live.new_game()
    await live.slash("table join", "Nate")
    card = await live.slash("erupt", deposit="A", rolled="short 3")
    nate = live.discord.member("Nate")["user"]["id"]

    async def is_refused():
        return "has blocked you" in (await live.slash("roll", "Nate", dice="d6")).text

    assert await live.discord.autocomplete("Nate", live.channel, "consume", "ability", "")
    assert (await live.host("block", nate))[0] == 0
    await eventually(is_refused)
    tap = await live.discord.tap("Nate", card, "Harvest: Nate")
    assert (tap.private, "has blocked you" in tap.text, await live.shards()) == (True, True, 0)
    assert "host@club.example" in tap.text
    assert await live.discord.autocomplete("Nate", live.channel, "consume", "ability", "") == []
    assert not (await live.gain()).private, "the others play on"
    assert await live.host("block", nate) == (0, f"{nate} is blocked already.\n")

    await live.bot.stop()
    await live.bot.start()
    assert await is_refused()
    forgotten = await live.discord.tap("Nate", await live.slash("forget-me", "Nate"), "Delete what is mine")
    assert "out of 1 shared table" in forgotten.text
    assert re.search(f"Blocked +{nate} since", (await live.host("status"))[1])

    async def is_served():
        return not await is_refused()

    assert (await live.host("unblock", nate))[0] == 0
    await eventually(is_served)
    code, output = await live.host("unblock", nate)
    assert (code, "is not blocked" in output) == (1, True)


async def test_a_blocked_server_is_refused_by_every_process_and_its_members_play_elsewhere(database_url, launch):
    first = await launch(database_url, waits={"orders": 0.05})
    second = await launch(database_url, waits={"orders": 0.05})
    await first.new_game(shards=4)
    await first.host("block", GUILD_ID)
    for live in (first, second):

        async def is_refused(live=live):
            return "has blocked this server" in (await live.slash("roll", dice="d6")).text

        await eventually(is_refused)
    assert (await first.gain()).private
    first.discord.overrides = group_dm("77")
    assert "erupts" in (await first.slash("erupt", channel="77", deposit="A")).text
    first.discord.overrides = {}
    await first.host("unblock", GUILD_ID)

    async def gains():
        return not (await first.gain()).private

    await eventually(gains)
    assert await first.shards() == 5


async def test_an_error_cards_reference_finds_one_line_with_the_command_the_channel_and_the_cause(database_url, launch):
    live = await launch(database_url)
    await live.new_game()
    card = await live.slash("erupt", deposit="A", rolled="short 3")
    await live.bot.stop()
    await execute(database_url, "UPDATE actions SET state = record WHERE seq = 3")
    await live.bot.start()
    answers = {
        "/adjust": await live.slash("adjust", stat="a secret", by=1),
        "/table show": await live.slash("table show"),
        r"button rivenstone\.\w+": await live.discord.tap("Hanna", card, "Harvest"),
    }
    for asked, answer in answers.items():
        [reference] = re.findall("`([A-Z]{6})`", answer.text)
        [line] = [line for line in live.bot.log.read_text().splitlines() if reference in line]
        assert re.search(rf"{asked} by user \d+ in channel {live.channel}: Unreadable: row 3 is damaged", line)
    assert "secret" not in live.bot.log.read_text()


async def test_metrics_count_answers_and_errors_and_hold_no_text_or_id(database_url, launch):
    live = await launch(database_url, METRICS_PORT=str(port := free_port()), waits={"guilds": 0.05})
    await eventually(lambda: health_is(port, WELL))
    await live.new_game()
    card = await live.slash("erupt", deposit="A", rolled="short 3")
    await live.discord.tap("Hanna", card, "Harvest")
    await live.discord.autocomplete("Hanna", live.channel, "consume", "ability", "Zebra")
    assert (await live.slash("roll", dice="Zebra")).private, "a refusal is no error"
    await execute(database_url, "ALTER TABLE results RENAME TO elsewhere")
    assert "Not saved" in (await live.slash("table record")).text

    async def has_counted_all():
        return (await metrics(port))["answer_seconds_count command"] == 5

    await eventually(has_counted_all)
    found = await metrics(port)
    assert [found[f"answer_seconds_count {kind}"] for kind in ("tap", "suggestion", "form")] == [1, 1, 0]
    assert found["answer_seconds_sum command"] > 0
    errors = {name: count for name, count in found.items() if name.startswith("errors_total") and count}
    assert errors == {"errors_total database": 1}
    assert [found[name] for name in ("gateway_up", "database_up", "servers", f"info {__version__}")] == [1] * 4
    page = (await get(port, "/metrics"))[1]
    assert not [each for each in ("Hanna", "Zebra", live.channel, GUILD_ID) if each in page]
    assert not re.search(r"(?<![.\d])\d{15}", page)
    assert await live.bot.stop() == 0


@pytest.mark.long
async def test_metrics_follow_the_workers(launch):
    live = await launch(METRICS_PORT=str(port := free_port()), waits={"guilds": 0.05})
    await eventually(lambda: health_is(port, WELL))
    assert "Average" in (await live.slash("odds", dice="100d100")).text
    found = await metrics(port)
    assert found["workers"] >= 1 and found["workers_bytes"] > 10 * 2**20
    assert (found["jobs_waiting"], found["jobs_stopped"]) == (0, 0)


async def test_health_follows_the_database(database_url, launch):
    live = await launch(database_url, METRICS_PORT=str(port := free_port()), waits={"guilds": 0.05, "orders": 0.05})
    await eventually(lambda: health_is(port, WELL))
    await execute(database_url, "ALTER TABLE channels RENAME TO elsewhere")
    assert await get(port, "/healthz") == (503, '{"database": false, "gateway": true}')
    assert (await metrics(port))["database_up"] == 0
    await until(lambda: "wait for the database" in live.bot.log.read_text())
    await execute(database_url, "ALTER TABLE elsewhere RENAME TO channels")
    assert await health_is(port, WELL)
    assert live.bot.log.read_text().count("wait for the database") == 1


async def test_health_follows_the_gateway(launch):
    live = await launch(METRICS_PORT=str(port := free_port()), waits={"guilds": 0.05})
    await eventually(lambda: health_is(port, WELL))
    async with live.discord.outage():
        await eventually(lambda: health_is(port, (503, '{"database": true, "gateway": false}')))
        assert (await metrics(port))["gateway_up"] == 0
    await eventually(lambda: health_is(port, WELL))


def listening(live):
    """The local addresses, as the kernel writes them, of the TCP sockets on which the bot listens."""
    process = SOURCE / f"/proc/{live.bot.process.pid}"
    own = set()
    for descriptor in (process / "fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            own.add(str(descriptor.readlink()))
    rows = [line.split() for table in process.glob("net/tcp*") for line in table.read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_port_is_opened_only_if_asked_for_and_where_it_is_asked_for(launch):
    assert listening(await launch()) == []
    assert listening(await launch(METRICS_PORT=str(port := free_port()))) == [f"0100007F:{port:04X}"]
    moved = await launch(METRICS_PORT=str(port := free_port()), METRICS_HOST="127.0.0.2")
    assert listening(moved) == [f"0200007F:{port:04X}"]


async def test_a_port_that_is_taken_or_is_none_stops_start_up_with_one_line(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (str(taken.getsockname()[1]), "0", "65536", "yes"):
            code, output = await (await launch(start=False, METRICS_PORT=port)).bot.run()
            assert (code, len(output.splitlines()), "METRICS_PORT" in output) == (1, 1, True), output


async def test_a_block_refuses_a_channels_id_and_remarks_on_one_that_no_table_knows(database_url, launch):
    live = await launch(database_url)
    await live.new_game()
    # An old server's first channel has the server's own id.
    await live.new_game(GUILD_ID)
    code, output = await live.host("block", live.channel)
    assert (code, "is a channel" in output) == (1, True)
    assert re.search("Blocked +nobody", (await live.host("status"))[1])
    for who, is_unknown in ((live.discord.member("Hanna")["user"]["id"], False), (GUILD_ID, False), ("1234", True)):
        code, output = await live.host("block", who)
        assert (code, f"Blocked {who}." in output, "check the id" in output) == (0, True, is_unknown)
        assert ("a whole server" in output) == (who == GUILD_ID)
