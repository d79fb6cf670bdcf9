"""Every module, class and function of a release still imports from its old path and takes its old arguments."""

import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# One list for each release, as tests/support/names.py prints it.
LISTS = sorted((ROOT / "tests" / "fixtures").glob("*/python-names.txt"))
LINES = [line for path in LISTS for line in path.read_text("utf-8").splitlines()]
MODULES = list(dict.fromkeys(line for line in LINES if ":" not in line))


def assert_takes(function, arguments):
    by_position, _, by_keyword = (part.split() for part in arguments.partition("*"))
    names = [each.rstrip("=/") for each in by_position]
    # The object that a method is called on has no name to its caller.
    own = int(names[:1] == ["self"])
    signature = inspect.signature(function)
    if list(signature.parameters)[own : len(names)] != names[own:]:
        # One that takes an argument by two names shows the older of them.
        is_a_class = inspect.isclass(function)
        signature = inspect.signature(
            partial(function.__init__.__wrapped__, None) if is_a_class else function.__wrapped__
        )
    assert list(signature.parameters)[own : len(names)] == names[own:]
    signature.bind(*names, **{each.rstrip("="): None for each in by_keyword})
    signature.bind(
        *(each for each in by_position if not each.endswith("=")),
        **{each: None for each in by_keyword if not each.endswith("=")},
    )


@pytest.mark.parametrize("module", MODULES)
def test_a_released_module_has_its_names_and_they_take_their_arguments(module):
    assert importlib.import_module(module) is sys.modules[module]
    for line in LINES:
        if line.startswith(f"{module}:"):
            found = re.fullmatch(r"([\w.:]+)(?:\((.*)\))?", line)
            value = pkgutil.resolve_name(found[1])
            if found[2] is not None:
                assert_takes(value, found[2])


def run(script):
    return subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_a_program_written_for_the_release_runs_in_a_new_process():
    script = """
from cogs.kit.compose import action_card
from data.log.entry import Entry, Snapshot
from engine.dice import *
from engine.model import Actor
from engine.reducer import apply
from engine.riftwalker import actions, library

outcome = apply(None, Actor(user=1, name="Gwen"), actions.LoadEncounter(encounter=library.RITUAL), lambda _, n: 0)
card = action_card(Entry(snapshot=Snapshot(outcome.table), events=outcome.events))
print(D6.name, "**ritual** begins" in card.lines[0], issubclass(actions.FoeTurn, actions.Mastering))
"""
    assert run(script).split() == ["d6", "True", "True"]


def test_the_bot_itself_imports_no_old_path():
    script = "import sys, bot.cli, bot.reference; print(*(n for n, m in sys.modules.items() if m.__name__ != n))"
    assert not set(run(script).split()) & set(MODULES)


async def test_a_screen_written_for_the_release_is_drawn_and_old_keywords_reach_renamed_arguments(room, monkeypatch):
    from cogs.kit.cards import Card, Screen
    from cogs.kit.compose import Recap
    from cogs.kit.visit import Visit

    class Banner(Screen):
        async def draw(self, visit):
            assert isinstance(visit, Visit)
            assert visit.desk is room.simulator.bot.desk
            return Card(["Our club", *(await Recap().draw(visit=visit)).lines])

    monkeypatch.setattr("cogs.play.Reservoirs", Banner)
    await room.slash("Hanna", "erupt", deposit="A")
    assert re.search("Our club.*Deposit A erupts", (await room.slash("Hanna", "reservoir")).text, re.S)


def test_released_functions_need_no_offloader():
    script = """
import asyncio
from data.offload import by_size, in_worker
from data.uploads import read_upload

async def main():
    print(await in_worker(abs, -1), await by_size(1, 10**6, abs, -2), (await read_upload(b"Kara")).text)

asyncio.run(main())
"""
    assert run(script).split() == ["1", "2", "Kara"]
