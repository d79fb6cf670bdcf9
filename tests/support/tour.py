"""A seeded tour of one game through real discord.py: every command with random options, and random taps between."""

import json
import random

import discord
from simcord import SetupError

from tests.support.messages import is_of_members, items_of, labels_of, parts_of
from tests.support.random_play import ROSTERS

STAT_BLOCK = "Grue: endurance 4, will 3, threat 1, actions 1\n1-6 Gnash: one, might, d6 damage"
TYPED = {
    "dice": ["2d6+3", "4d6kh3", "d20 adv", "8d6>=5", "3d6!", "2#d6", "2d6+1>=8", "shard", "2 skill", "2d", "zog"],
    "rolled": ["3", "6 6", "1 2 3", "zog"],
    "square": ["B2", "C4", "Z99"],
    "size": ["6x6", "zog"],
    "stats": ["endurance 3", "zog 2"],
}
OTHER_WORDS = ["Zog", "Quib", "2"]
# Rare, so that most of the tour is spent in a running game.
RARE = ("table new", "table end", "table forget", "forget-me", "table leave", "table rematch", "table import")
ENDS_THE_TOUR = ("Delete", "End the game")
_OPTION = discord.AppCommandOptionType


class Tour:
    """`said` collects what a player could read, each with where it came from."""

    def __init__(self, room, game, seed, *, names=("Knight", "Trooper"), skipping=()):
        self.room = room
        self.game = game
        self.names = names
        self.skipping = skipping
        self.chance = random.Random(f"{game}{seed}")
        self.said = []
        self.tables = []
        self._public = self._last = None
        room.seed(seed)

    async def play(self, steps, dice="bot"):
        await self.slash("Hanna", "help")
        await self.slash("Hanna", "table new", game=self.game)
        await self.slash("Hanna", "table set", setting="dice", value=dice)
        for who in ("Hanna", "Nate"):
            await self.slash(who, "roster add", text=ROSTERS[self.game].format(*self.names))
        if self.game == "riftwalker":
            await self.slash("Hanna", "foe encounter", name="ritual")
        await self.slash("Hanna", "table show")
        commands = self._commands()
        for step in range(steps):
            who = self.chance.choice(["Hanna"] * 6 + ["Nate"] * 3 + ["Passerby"])
            await self._command(who, commands[step % len(commands)])
            for _ in range(self.chance.randint(0, 3)):
                await self._tap(who)
        await self._finish()

    async def slash(self, who, command, /, **options):
        answer = await self.room.slash(who, command, **options)
        await self._read(f"/{command} {options}", who, answer)
        return answer

    async def _finish(self):
        for command in ("table show", "table log", "table luck", "table end", "table show", "table record"):
            await self.slash("Hanna", command)
        await self.slash("Hanna", "table export", format="md")
        for command in ("table rematch", "forget-me", "table forget"):
            await self.slash("Hanna", command)
            await self._tap("Hanna", spares=())

    def _commands(self):
        every = [each for each in self.room.simulator.bot.tree.walk_commands() if hasattr(each, "parameters")]
        left_out = (*RARE, *self.skipping)
        commands = [each for each in every if each.qualified_name not in left_out]
        own = [each for each in commands if each.module.startswith(f"cogs.{self.game}.") or each.name == "harvest"]
        shared = [each for each in commands if each.module.startswith("cogs.shared.")]
        chosen = sorted([*own, *own, *shared, *self.chance.sample(commands, 2)], key=lambda each: each.qualified_name)
        self.chance.shuffle(chosen)
        return chosen

    async def _command(self, who, command):
        options = {}
        for option in command.parameters:
            if option.type is _OPTION.attachment:
                continue
            if option.required or self.chance.random() < 0.3:
                options[option.display_name] = await self._value(who, command, option, options)
        try:
            await self.slash(who, command.qualified_name, **options)
        except SetupError:
            # Discord itself would not have sent these options.
            return

    async def _value(self, who, command, option, filled):
        if option.choices:
            return self.chance.choice(option.choices).value
        if option.type is _OPTION.user:
            return self.room.member("Passerby")
        if option.type is _OPTION.boolean:
            return self.chance.random() < 0.5
        if option.type is _OPTION.integer:
            return min(max(self.chance.choice([1, 1, 2, 3, 9]), option.min_value or 0), option.max_value or 9)
        name = option.display_name
        if option.autocomplete:
            member, channel = self.room.member(who), self.room.channel
            suggestions = await member.autocomplete(channel, command.qualified_name, name, "", **filled)
            self.said += [(f"suggestion for /{command.qualified_name} {name}", each["name"]) for each in suggestions]
            if suggestions and self.chance.random() < 0.85:
                return self.chance.choice(suggestions)["value"]
        if name == "text" and command.qualified_name in ("note", "random define"):
            return "Zog | Quib | Zog 2"
        if name == "text":
            return self.chance.choice([STAT_BLOCK, ROSTERS[self.game].format("Quib", "Zog"), "Zog: 2"])
        return self.chance.choice(TYPED.get(name, OTHER_WORDS))

    async def _tap(self, who, spares=ENDS_THE_TOUR):
        owner, card = self._last if self.chance.random() < 0.7 and self._last else (who, self._public)
        if not (card and items_of(card.rows)):
            return
        item = self.chance.choice(items_of(card.rows))
        entries = self.chance.sample(item["options"], 1) if "options" in item else []
        does = json.dumps([item["custom_id"], *(entry["value"] for entry in entries)])
        if item.get("disabled") or (spares and "|End|" in does) or any(kind in does for kind in self.skipping):
            return
        values = [self.room.member("Passerby")] if is_of_members(item) else [entry["value"] for entry in entries]
        try:
            answer = await self.room.press(owner, card, item["custom_id"], values)
        except SetupError:
            # The card has shrunk or gone since it was read.
            return
        await self._read(f"tap on {labels_of([{'type': 1, 'components': [item]}])[:1]}", owner, answer)

    async def _read(self, source, who, answer):
        if answer.form:
            shown = [answer.form["title"], *_form_texts(answer.form)]
            self.said += [(f"form of {source}", text) for text in shown]
            typed = self.chance.choice(["2", "6 6", "Zog", STAT_BLOCK])
            try:
                answer = await self.room.fill(who, answer, typed)
            except SetupError:
                return
        for card in answer.cards:
            self.said.append((source, card.text))
            self.said += [(f"control of {source}", text) for text in _control_texts(card.rows)]
            for file in card.message.attachments:
                if file.filename.endswith(".md"):
                    self.said.append((f"file of {source}", (await file.read()).decode()))
            if card.labels and not card.private:
                self._public = card
            self._last = (who, card) if card.labels else None
        if table := await self.room.table():
            self.tables.append(table)


def _control_texts(rows):
    for part in parts_of(rows):
        for each in (part, *part.get("options", ()), *part.get("items", ())):
            yield from filter(None, map(each.get, ("label", "placeholder", "description")))


def _form_texts(form):
    for label in form["components"]:
        yield from filter(None, (label.get("label"), label["component"].get("placeholder")))
