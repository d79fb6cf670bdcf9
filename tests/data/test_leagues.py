"""Leagues in storage, on both databases: races, backups, restoring and deletion."""

import asyncio
import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.serve import opened
from data.db import upkeep
from data.db.address import Address
from data.db.restoring import read_channel, replace_channel
from data.db.schema import _LEAGUES, _MATCHES, _MEMBERS
from data.files.saves import read_save
from data.keeping._confirming import Ending, hand_over, settle
from data.keeping._leagues import Leagues
from data.keeping.departures import forget_if_due
from data.keeping.records import Records
from data.log.actions import Redo, Undo
from data.log.store import Place
from engine._league.season import MOST_UNCONFIRMED
from engine._league.standings import standings
from engine.base.errors import RuleError
from engine.core.actions import End, EndTurn, Join, NewTable, SeatMember
from tests.support.sitting import actor
from tests.support.worker import INTERACTIONS, Worker

GUILD = 2**60


def leagues(database, who="Manager", guild=GUILD):
    return Leagues(database, guild, actor(who), next(INTERACTIONS))


@pytest.fixture
def database(worker):
    return worker.database


@pytest.fixture
async def league(database):
    started = await leagues(database).start("Winter", "rivenstone")
    for who in ("Ada", "Ben", "Cy"):
        await leagues(database, who).join(started.id)
    return started.id


async def play(worker, channel, loser="Ben", guild=GUILD):
    for action in (NewTable(game="rivenstone"), SeatMember(member=actor(loser).user, name=loser), EndTurn()):
        await worker.do(action, "Ada", channel, guild)
    entry = await worker.do(End(winner="Ada"), "Ada", channel, guild)
    return Ending(channel, entry.began, entry.seq)


async def confirm(database, ending, who="Ben", guild=GUILD):
    _, was_theirs = await settle(database, Place(1, guild), ending, actor(who), "confirmed", next(INTERACTIONS))
    return was_theirs


async def points(database, league):
    return {row.member.name: row.points for row in standings(await leagues(database).read(league)) if row.played}


async def test_of_two_games_of_a_pair_confirmed_at_once_one_counts(worker, database, league):
    endings = [await play(worker, channel) for channel in (1, 2)]
    await asyncio.gather(*(confirm(database, each) for each in endings))
    states = [row.state for row in await database.read(select(_MATCHES))]
    assert (sorted(states), await points(database, league)) == (["confirmed", "waiting"], {"Ada": 3, "Ben": 0})
    assert [each.finishes.total() for each in await Records(database, Place(1, GUILD)).standings("rivenstone")] == [
        2,
        2,
    ]


async def test_a_double_join_and_a_double_start_count_once(database, league):
    for twice in (lambda: leagues(database, "Dee").join(league), lambda: leagues(database).start("Cup", "riven")):
        results = await asyncio.gather(twice(), twice(), return_exceptions=True)
        assert sum(isinstance(each, RuleError) for each in results) == 1


async def test_undo_and_redo_take_a_result_back_and_restore_it(worker, database, league):
    await confirm(database, await play(worker, 1))
    await worker.do(Undo(), "Ada", 1, GUILD)
    assert await points(database, league) == {}
    await worker.do(Redo(), "Ada", 1, GUILD)
    assert await points(database, league) == {"Ada": 3, "Ben": 0}


async def test_another_server_reaches_nothing_of_it(worker, database, league):
    await play(worker, 2, guild=GUILD + 1)
    assert not await database.read(select(_MATCHES))
    with pytest.raises(RuleError, match="deleted"):
        await leagues(database, guild=GUILD + 1).delete(league)
    with pytest.raises(RuleError, match="deleted"):
        await confirm(database, await play(worker, 1), "Manager", GUILD + 1)


async def test_a_pairs_oldest_unconfirmed_games_make_way(worker, database, league):
    other = await play(worker, 2, "Cy")
    endings = [await play(worker, 1) for _ in range(MOST_UNCONFIRMED + 1)]
    assert {row.began for row in await database.read(select(_MATCHES))} == {
        each.began for each in (other, *endings[1:])
    }


async def test_a_backup_and_a_copy_have_the_league(worker, database, league, tmp_path):
    await confirm(database, await play(worker, 1))
    await play(worker, 2, "Cy")
    await upkeep.back_up(database, tmp_path / "backup.db", lambda *_: None)
    async with (
        opened(Address(path=tmp_path / "backup.db")) as backup,
        opened(Address(path=tmp_path / "copy.db")) as copy,
    ):
        await upkeep.copy(backup, copy, lambda *_: None)
        assert await leagues(copy).read(league) == await leagues(database).read(league)


@pytest.mark.parametrize("mishap", ["undo", "channel", "league", "server"])
async def test_restoring_a_channel_brings_its_league_results_back_once(worker, database, league, tmp_path, mishap):
    await confirm(database, await play(worker, 1))
    await confirm(database, await play(worker, 2, "Cy"), "Cy")
    rows = await read_channel(database, 1)
    await {
        "undo": lambda: worker.do(Undo(), "Ada", 1, GUILD),
        "channel": lambda: worker.store.forget_channel(1),
        "league": lambda: leagues(database).delete(league),
        "server": lambda: worker.store.forget_guild(GUILD),
    }[mishap]()
    await replace_channel(database, 1, rows, tmp_path / "way-back.db")
    assert await points(database, league) == {"Ada": 6, "Ben": 0, "Cy": 0}
    assert len(await database.read(select(_MATCHES))) == 2


async def test_restoring_leaves_other_channels_results_and_a_forgotten_name_as_they_are(
    worker, database, league, tmp_path
):
    await confirm(database, await play(worker, 1))
    await confirm(database, await play(worker, 2, "Cy"), "Cy")
    rows = await read_channel(database, 1)
    await worker.do(Undo(), "Ada", 2, GUILD)
    await worker.store.forget_user(actor("Ben").user)
    await replace_channel(database, 1, rows, tmp_path / "way-back.db")
    assert await points(database, league) == {"Ada": 3, "Former player": 0}


@pytest.mark.parametrize("who", ["Ada", "Ben"])
async def test_forgetting_leaves_no_name_or_id_of_a_host_or_a_seated_member(worker, database, league, who):
    await worker.do(NewTable(game="plain"), "Cy", 1, GUILD)
    await worker.do(End(), "Cy", 1, GUILD)
    await play(worker, 1)
    await worker.store.forget_user(actor(who).user)
    stored = [[row for table in (await read_channel(database, 1)).values() for row in table]]
    stored += [await worker.store.entry(1, seq) for seq in await worker.store.steps(1)]
    stored += [await worker.store.action(1, seq) for seq in await worker.store.steps(1)]
    assert who not in repr(stored) and str(actor(who).user) not in repr(stored)


async def test_a_server_that_removed_the_bot_loses_its_leagues_when_its_time_is_up(worker, database, league):
    await confirm(database, await play(worker, 1))
    kept = await leagues(database, guild=GUILD + 1).start("Winter", "riven")
    await forget_if_due(worker.store, GUILD, 2**40)
    assert await points(database, league)
    await forget_if_due(worker.store, GUILD, 1)
    assert [row.id for row in await database.read(select(_LEAGUES))] == [kept.id]
    assert not await database.read(select(_MEMBERS)) and not await database.read(select(_MATCHES))


async def test_a_guests_results_are_handed_over_on_this_server_alone(worker, database):
    for channel, guild in ((1, GUILD), (2, GUILD + 1)):
        for action in (NewTable(game="rivenstone"), Join(guest="Gus"), EndTurn(), End(winner="Ada")):
            await worker.do(action, "Ada", channel, guild)
    assert await hand_over(database, Place(1, GUILD), actor("Ada").user, {"Gus"}, actor("Ben")) == 1
    for guild, expected in ((GUILD, [("Ada", 0), ("Ben", 0)]), (GUILD + 1, [("Ada", 1), ("Gus", 0)])):
        rivals = await Records(database, Place(1, guild)).standings("rivenstone")
        assert [(each.name, each.wins_over_own_guests) for each in rivals] == expected


async def test_a_club_of_format_7_opens_whole_and_plays_on(tmp_path):
    folder = Path(__file__).parents[1] / "fixtures" / "format-7"
    async with opened(Address(path=shutil.copy(folder / "club.db", tmp_path / "old.db"))) as database:
        table = (await Worker(database).head(3)).table
        assert table == read_save((folder / "rivenstone.json").read_bytes())
        assert (table.league, table.is_reserved, table.removed) == ("Winter", True, (actor("Ivo").user,))
        assert (table.settings.undo, table.settings.language) == ("ask", "de")
        assert [each.is_unconfirmed for each in table.players] == [False, True]
        [head] = await leagues(database).listed()
        [waiting] = (await leagues(database).read(head.id)).unsettled
        await confirm(database, Ending(waiting.channel, waiting.began, waiting.seq), "Cy")
        assert await points(database, head.id) == {"Ada": 6, "Ben": 0, "Cy": 0}
