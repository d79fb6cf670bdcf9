"""What format 1 stored and named must open and work in every later release. Never regenerate these fixtures."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.serve import opened
from cogs.kit import taps, telling
from cogs.kit.compose import action_card
from cogs.riftwalker.homebrew import ENCOUNTERS, FOES
from data.actions import Undo
from data.address import Address
from data.library import DEFAULTS, ROSTERS
from data.saves import read_save, write_sheet
from data.schema import CHANNELS, KEEPSAKES
from engine.games import GAMES
from engine.model import _KINDS, Action
from tests.support.worker import Worker

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
RELEASED_GAMES = sorted(file.stem for file in FIXTURES.glob("*.db"))


def rows(sheet):
    return set(map(tuple, csv.reader(io.StringIO(sheet.decode("utf-8-sig")))))


def test_every_game_of_format_1_has_its_fixtures():
    assert RELEASED_GAMES == ["fantos", "riftwalker", "riven", "rivenstone"]
    assert set(RELEASED_GAMES) <= set(GAMES)


@pytest.mark.parametrize("game", RELEASED_GAMES)
def test_a_save_opens_whole(game):
    table = read_save((FIXTURES / f"{game}.json").read_bytes())
    assert rows((FIXTURES / f"{game}.csv").read_bytes()) <= rows(write_sheet(table))


@pytest.mark.parametrize("game", RELEASED_GAMES)
async def test_a_database_opens_whole_with_its_log_library_buttons_and_undo(game, tmp_path):
    async with opened(Address(path=shutil.copy(FIXTURES / f"{game}.db", tmp_path / "old.db"))) as database:
        worker, [(channel,)] = Worker(database), await database.read(select(CHANNELS.c.channel))
        head = await worker.head(channel)
        assert head.table == read_save((FIXTURES / f"{game}.json").read_bytes())
        log = await worker.store.log(channel, 999, 0)
        assert len(log) == head.seq
        assert all(entry.actor and telling.headline(entry) for entry in log)

        shelves = {shelf.kind: shelf for shelf in (ROSTERS, DEFAULTS, FOES, ENCOUNTERS)}
        for kept in await database.read(select(KEEPSAKES)):
            assert (await worker.library.find(shelves[kept.kind], kept.owner, kept.name)).name == kept.name

        for tap in map(taps.read, (FIXTURES / f"{game}.buttons").read_text("utf-8").splitlines()):
            assert not isinstance(tap.choice.does, Action) or tap.moment == head.moment(tap.choice.does)

        while head.origin:
            head = await worker.do(Undo(), "Manager", channel)
            assert action_card(head).lines
        assert head.table is None


async def test_no_command_option_action_event_or_field_has_gone(room):
    commands = [each for each in room.simulator.bot.tree.walk_commands() if hasattr(each, "parameters")]
    names = {f"/{each.qualified_name}": {option.display_name for option in each.parameters} for each in commands}
    names |= {kind: set(record.model_fields) for kind, record in _KINDS.items()}
    for line in (FIXTURES / "names.txt").read_text("utf-8").splitlines():
        name, _, fields = line.partition(":")
        assert set(fields.split()) <= names[name], name
