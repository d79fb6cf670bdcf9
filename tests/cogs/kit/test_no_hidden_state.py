"""Cards load without the rest of the bot, and what a bot offers belongs to its services."""

import os
import subprocess
import sys
from pathlib import Path

from cogs.all import all_cogs
from cogs.kit.runtime.services import Services
from data.ledger import Ledger
from data.workers import _pool, offload
from engine.registry import GAMES, offer_only
from tests.support.processes import is_running
from tests.support.waiting import until


def run(script):
    root = Path(__file__).parents[3]
    return subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True).stdout


def test_importing_cards_loads_no_discord_database_or_game_cogs():
    loaded = run("import sys, cogs.kit.present.cards; print(*sys.modules)").split()
    heavy = ("discord", "sqlalchemy", "cogs.all", "cogs.shared", *(f"cogs.{game}" for game in GAMES))
    assert "cogs.kit.present.cards" in loaded
    assert [name for name in loaded if name.startswith(heavy)] == []


def test_a_hosts_own_presenter_is_not_replaced_when_the_games_load():
    script = """
from cogs.kit.present.registry import presenter_for, register_presenter
register_presenter("riven", "ours")
print(presenter_for("fantos").emoji != "", presenter_for("riven"))
"""
    assert run(script).split() == ["True", "ours"]


async def test_offer_only_is_the_default_for_a_host_that_names_no_games(room):
    offer_only(["riven"])
    try:
        assert list(Ledger(room.services.store, room.services.library).offered) == ["riven"]
        names = {command.name for cog in all_cogs() for command in cog.get_app_commands()}
        assert names & {"activate", "erupt", "reservoir"} == {"activate"}
        assert not (await room.slash("Hanna", "erupt", deposit="A")).private, "this bot was told its games"
    finally:
        offer_only(GAMES)


async def test_each_bot_has_workers_of_its_own_which_end_with_it(room, monkeypatch):
    monkeypatch.setattr(offload, "Pool", _pool.Pool)
    ours, theirs = (Services(room.simulator.bot, room.services.store.database, 0, 0) for _ in range(2))
    worker = await ours.ledger.store.offloader.in_worker(os.getpid)
    assert [each.offloader.pool.counts().alive for each in (ours, theirs)] == [1, 0]
    assert ours.library._offloader is ours.simulator._offloader is ours.offloader
    await ours.close()
    await until(lambda: not is_running(worker))
