"""The command definitions, against the limits that the simulated Discord does not check."""

import re
from pathlib import Path

from bot.reference import reference
from bot.sync import essence


def walk(definition):
    yield definition
    for option in definition.get("options", []):
        yield from walk(option)


async def test_the_definitions_fit_discord_and_install_to_servers_and_users(room):
    tree = room.simulator.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(commands) <= 100
    for command in commands:
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
        assert sum(len(each["name"]) + len(each["description"]) for each in walk(command)) <= 8_000
        for each in walk(command):
            assert re.fullmatch(r"[a-z-]{1,32}", each["name"])
            assert 1 < len(each["description"]) <= 100
            assert not each["description"].endswith("…"), "discord.py has cut it short"
            assert len(each.get("options", [])) <= 25


def test_the_reference_is_current():
    assert Path("docs/commands.md").read_text("utf-8") == reference() + "\n", (
        "Run: .venv-test/bin/python -m bot.reference > docs/commands.md"
    )


def test_what_discord_adds_or_leaves_out_is_no_change():
    ours = {"name": "a", "nsfw": False, "options": [{"name": "b", "required": False, "min_value": 0, "options": []}]}
    theirs = {"id": "1", "version": "2", "name": "a", "options": [{"name": "b", "min_value": 0}]}
    assert essence(ours) == essence(theirs) != essence({"name": "a", "options": [{"name": "b"}]})
