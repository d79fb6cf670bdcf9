"""The table of roles, through the real process.

The rows whose commands only build an action are held on the ledger, by tests/cogs/test_who_may_do_what.py.
A few of those run here too, to show that each role reaches the ledger, and with --long all of them do.
"""

import shlex

import pytest

from bot.serve import opened
from data.db.address import Address
from data.ledger import Request
from data.log.store import Place
from engine.base.model import Actor
from tests.support.messages import items_of
from tests.support.roles import ON_A_SERVER, ROLES, TABLE, as_actions, in_a_group_dm, read_command, seating
from tests.support.waiting import until
from tests.support.wire import EPHEMERAL, GUILD_ID, MEMBER_PERMISSIONS, group_dm, snowflake, text_of
from tests.support.worker import Worker

MANAGER = str(MEMBER_PERMISSIONS | 1 << 4)
SAMPLES = ("table end", "table leave name=Pat")


def choice_on(card, label):
    """The button with a label, or the menu that has it and the value to pick."""
    for item in items_of(card.get("components", [])):
        for entry in item.get("options", [item]):
            if entry.get("label", "").startswith(label):
                return item, [entry["value"]] if "options" in item else None
    return None


class Channel:
    def __init__(self, discord, worker, in_group_dm):
        self.discord, self.worker, self.id = discord, worker, snowflake()
        self.place = Place(int(self.id), None if in_group_dm else int(GUILD_ID))
        discord.overrides = group_dm(self.id) if in_group_dm else {}

    async def set_up(self, game, steps):
        """The seats are taken straight on the bot's database, which is much quicker than by commands."""
        # Leagues and records are the server's, and an earlier row's would be in the way.
        await self.worker.store.forget_guild(int(GUILD_ID))
        for who, action in seating(game):
            actor = Actor(user=int(self.discord.member(who)["user"]["id"]), name=who)
            await self.worker.ledger.perform(Request(self.place, int(snowflake()), actor, action))
        for step in steps:
            assert await self.is_allowed(*step.split(" ", 1)), step

    async def run(self, who, text):
        command, options = read_command(text)
        if "file" in options:
            options["file"] = ("save.json", await self.save())
        return await self.discord.slash(who, self.id, command, **options)

    async def save(self):
        self.discord.member("Auditor")["permissions"] = MANAGER
        overrides, self.discord.overrides = self.discord.overrides, {}
        files = (await self.discord.slash("Auditor", self.id, "table export")).files
        self.discord.overrides = overrides
        return b"".join(files.values())

    def public_card_with(self, label):
        public = (each for each in reversed(self.discord.history(self.id)) if not each["flags"] & EPHEMERAL)
        return next((each for each in public if choice_on(each, label)), None)

    async def is_allowed(self, who, line):
        """A button that this role is not offered counts as refused."""
        command, *labels = (each.strip() for each in line.split(">"))
        before = await self.worker.head(self.place.channel)
        answer = await self.run(who, command) if command else None
        for [label] in map(shlex.split, labels):
            card = answer.messages[-1] if answer else await until(lambda label=label: self.public_card_with(label))
            if (choice := choice_on(card, label)) is None:
                return False
            tapped = text_of(card)
            answer = await self.discord.click(who, card, *choice)
            # A menu is first put back as it was, and what came of the pick follows.
            await until(lambda answer=answer, tapped=tapped, choice=choice: not choice[1] or answer.text not in tapped)
        assert "⚠️ Something" not in answer.text
        if "⛔" in answer.text:
            assert (answer.private, await self.worker.head(self.place.channel)) == (True, before), (who, line)
        return "⛔" not in answer.text


async def roles_allowed(discord, worker, in_group_dm, game, steps, line):
    allowed, channel = "", None
    for role, who in ROLES.items():
        # A refusal changes nothing, so the next role can have the same table, unless a step is the role's own.
        if channel is None or any("{}" in step for step in steps):
            channel = Channel(discord, worker, in_group_dm)
            await channel.set_up(game, [step.format(who) for step in steps])
        if await channel.is_allowed(who, line):
            allowed += role
            channel = None
    return allowed


@pytest.mark.parametrize("in_group_dm", [False, True], ids=["server", "group DM"])
@pytest.mark.parametrize("rows", ["that need Discord", "the rest"])
@pytest.mark.long
async def test_who_may_do_what(launch, rows, in_group_dm):
    live = await launch(waits={"flush": 0.1, "forecast": 0, "draft": 0})
    live.discord.member("Max")["permissions"] = MANAGER
    wanted, found = [], []
    async with opened(Address(path=live.bot.home / "tables.db")) as database:
        for game, steps, line, expected in TABLE if in_group_dm else TABLE + ON_A_SERVER:
            if in_group_dm and any(step.startswith("Max") for step in steps):
                continue
            needs_discord = line in SAMPLES or not await as_actions(steps, line)
            if needs_discord == (rows == "that need Discord"):
                allowed = await roles_allowed(live.discord, Worker(database), in_group_dm, game, steps, line)
                found.append((game, steps, line, allowed))
                wanted.append((game, steps, line, in_a_group_dm(expected) if in_group_dm else expected))
    assert found
    assert [each for each in found if each not in wanted] == []


async def test_the_table_has_every_registered_command(launch):
    registered = {
        f"{each['name']} {part['name']}" if part else each["name"]
        for each in (await launch()).discord.commands
        for part in [option for option in each.get("options", []) if option["type"] == 1] or [None]
    }
    assert registered == {read_command(line.partition(">")[0])[0] for _, _, line, _ in TABLE + ON_A_SERVER} - {""}
