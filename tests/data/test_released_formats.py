"""What format 1 stored and named must open and work in every later release. Never regenerate these fixtures."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.serve import opened
from cogs.kit.present.compose import action_card
from cogs.kit.present.events import headline
from cogs.kit.wire import custom_ids
from cogs.riftwalker.homebrew import ENCOUNTERS, FOES
from data.actions import Undo
from data.address import Address
from data.library import DEFAULTS, ROSTERS
from data.saves import read_save, write_sheet
from data.schema import CHANNELS, SAVED_ITEMS
from engine.base.model import _KINDS, Action, unpack
from engine.registry import GAMES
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
        assert all(entry.actor and headline(entry) for entry in log)

        saved = {sort.kind: sort for sort in (ROSTERS, DEFAULTS, FOES, ENCOUNTERS)}
        for kept in await database.read(select(SAVED_ITEMS)):
            assert (await worker.library.find(saved[kept.kind], kept.owner, kept.name)).name == kept.name

        for tap in map(custom_ids.read, (FIXTURES / f"{game}.buttons").read_text("utf-8").splitlines()):
            assert not isinstance(tap.choice.does, Action) or tap.moment == head.moment(tap.choice.does)

        while head.origin:
            head = await worker.do(Undo(), "Manager", channel)
            assert action_card(head).lines
        assert head.table is None


@pytest.mark.parametrize("game", RELEASED_GAMES)
async def test_undone_dice_come_up_again(game, tmp_path):
    """The fixture has one undone roll of every sort that format 1 made."""
    undone = json.loads((FIXTURES / "undone" / "steps.json").read_text("utf-8"))[game]
    async with opened(Address(path=shutil.copy(FIXTURES / "undone" / "dice.db", tmp_path / "old.db"))) as database:
        worker = Worker(database)
        worker.ledger.draw = lambda sides: pytest.fail("a new die was rolled")
        for step in undone["steps"]:
            entry = await worker.do(unpack(Action, *step["action"]), channel=undone["channel"])
            assert [list(roll.faces) for roll in entry.rolls] == step["faces"]
        assert entry.snapshot.owed == ()


def listed_names():
    """Format 1's list, then the names that it lacks."""
    lines = [line for file in FIXTURES.parent.rglob("names.txt") for line in file.read_text("utf-8").splitlines()]
    return [(name, set(fields.split())) for name, _, fields in (line.partition(":") for line in lines)]


async def test_no_command_option_action_event_or_field_has_gone(room):
    commands = [each for each in room.simulator.bot.tree.walk_commands() if hasattr(each, "parameters")]
    names = {f"/{each.qualified_name}": {option.display_name for option in each.parameters} for each in commands}
    names |= {kind: set(record.model_fields) for kind, record in _KINDS.items()}
    for name, fields in listed_names():
        assert fields <= names[name], name


def test_every_stored_kind_is_listed():
    ours = {kind for kind, record in _KINDS.items() if record.__module__.startswith(("cogs.", "data.", "engine."))}
    missing = ours - {name for name, _ in listed_names()}
    lines = [f"{kind}: {' '.join(_KINDS[kind].model_fields)}".strip() for kind in sorted(missing)]
    assert not missing, "\n".join(["Add these lines to tests/fixtures/names.txt:", *lines])
