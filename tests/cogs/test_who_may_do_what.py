"""The table of roles, on the ledger, for each command that only builds an action.

tests/process/test_roles.py has the other rows.
"""

import itertools

import pytest

from bot.serve import opened
from data.db.address import Address
from data.ledger import Ledger, Request
from data.log.store import Place, Store
from engine.base.errors import RuleError
from tests.support.roles import ROLES, TABLE, as_actions, in_a_group_dm, seating
from tests.support.sitting import actor
from tests.support.worker import INTERACTIONS, Worker


class Rehearsal(Store):
    """Stores nothing, so that every role meets the same table."""

    async def append(self, place, head, entry, action, tap):
        return entry


async def is_allowed(ledger, place, who, action):
    try:
        await ledger.perform(Request(place, next(INTERACTIONS), who, action))
    except RuleError:
        return False
    return True


@pytest.mark.parametrize("guild", [7, None], ids=["server", "group DM"])
async def test_who_may_do_what(tmp_path, guild):
    users = {role: actor(name).but(manager=role == "M" and guild is not None) for role, name in ROLES.items()}
    channels = itertools.count(1)
    wanted, found = [], []
    async with opened(Address(path=tmp_path / "tables.db")) as database:
        worker = Worker(database)
        ledger = Ledger(Rehearsal(database), worker.library)
        for game, steps, line, expected in TABLE:
            if not (actions := await as_actions(steps, line)) or (not guild and "Max" in str(steps)):
                continue
            before, action = actions
            place = Place(next(channels), guild)
            for who, step in (*seating(game), *before):
                await worker.do(step, "Manager" if who == "Max" else who, place.channel, guild)
            allowed = [role for role, who in users.items() if await is_allowed(ledger, place, who, action)]
            found.append((game, steps, line, "".join(allowed)))
            wanted.append((game, steps, line, expected if guild else in_a_group_dm(expected)))
    assert found == wanted
    assert len(found) > len(TABLE) / 3
