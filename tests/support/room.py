"""A channel on the simulated Discord, played through real discord.py."""

import csv
import functools
import io
import pickle
import random
import re

import discord
from simcord.backend.serializers import message_payload
from simcord.results import to_discord_message

from engine.base._languages import CODES, language_for
from tests.support.messages import assert_fits_discord, is_of_members, items_of, label_of, labels_of, text_of


@functools.cache
def _small_prints_of_a_board():
    return [language_for(code).gettext("This board keeps itself current") for code in ("en", *CODES)]


class Seen:
    """A message as it was when it was read."""

    def __init__(self, message):
        self.message, self.id, self.private = message, message.id, message.flags.ephemeral
        self.rows = [row.to_dict() for row in message.components]
        self.markdown, self.labels = message.content + text_of(self.rows), labels_of(self.rows)
        # As a reader sees it, with each command's mention as its name.
        self.text = re.sub(r"</([a-z -]+):\d+>", r"/\1", self.markdown)
        self.is_board = any(each in self.text for each in _small_prints_of_a_board())

    def find(self, label):
        """The custom id, and for a menu the value, of the first choice whose label matches."""
        for item in items_of(self.rows):
            for entry in item.get("options", [item]):
                if re.search(label, label_of(entry)):
                    return item["custom_id"], [entry["value"]] if "value" in entry else None
        return None


class Answer:
    """All that one interaction put on the screen."""

    def __init__(self, result, tapped=None, redrawn=(), posted=()):
        """A menu's own update is left out where more follows it. A question that went away left `redrawn`.

        `posted` is what the bot sent to the channel instead of following up.
        """
        assert result.acknowledged
        self.result, self.form = result, result.modal
        self.cards = [Seen(each.message) for each in (result.response, *result.followups) if each]
        self.cards = sorted([*self.cards, *posted], key=lambda card: card.id)
        if len(self.cards) > 1 and self.cards[0].id == tapped:
            del self.cards[0]
        if not self.cards and not self.form:
            self.cards = list(redrawn)
        assert self.cards or self.form
        for card in self.cards:
            if not card.message.content:
                assert_fits_discord(card.rows)
        self.text = "\n".join(card.text for card in self.cards)
        self.labels = [label for card in self.cards for label in card.labels]
        self.private = bool(self.cards) and all(card.private for card in self.cards)

    async def file(self):
        return await self.cards[0].message.attachments[0].read()


class Room:
    def __init__(self, simulator):
        self.simulator, self.env = simulator, simulator.env
        self.members, self.taps, self.touches = {}, 0, 0
        self._read_calls, self._seen = set(), {}
        self.move()
        self.seed(0)

    def move(self):
        self.channel = self.simulator.channel("table")

    def seed(self, number):
        self.services.ledger.draw = random.Random(number).randrange

    @property
    def services(self):
        return self.simulator.bot.services

    def member(self, name):
        if name not in self.members:
            permissions = discord.Permissions(manage_channels=True) if name == "Manager" else None
            self.members[name] = self.simulator.member(name, permissions)
        return self.members[name]

    async def table(self):
        return (await self.services.store.head(self.channel.id)).table

    async def slash(self, who, command, /, **options):
        options = {name.rstrip("_"): value for name, value in options.items()}
        return Answer(await self.member(who).slash(self.channel, command, **options))

    async def refused(self, who, command, reason, /, **options):
        before = await self.services.store.head(self.channel.id)
        answer = await self.slash(who, command, **options)
        assert answer.private
        assert re.search(reason, answer.text), answer.text
        assert await self.services.store.head(self.channel.id) == before
        return answer

    async def suggestions(self, who, command, option, typed="", /, **filled):
        choices = await self.member(who).autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    def cards(self, who=None):
        """The bot's messages that a user can see, oldest first."""
        return [self._read(message) for message in self._stored(who) if message.components]

    def _stored(self, who):
        """Return simcord's own records of the messages that a user can see, oldest first."""
        viewer = self.member(who).id if who else None
        messages = sorted(self.env.backend.messages.get(self.channel.id, {}).items())
        return [message for _, message in messages if message.visible_to(viewer)]

    def _read(self, stored):
        """Return a stored message as it is seen. Parsing is slow, so an unchanged one is parsed only once."""
        look = (self.env.bot, pickle.dumps(stored))
        if look not in self._seen:
            self._seen[look] = Seen(to_discord_message(self.env, stored))
        return self._seen[look]

    def called(self):
        """Who has been notified in this channel since this was last asked, with what each was told."""
        names = {member.id: name for name, member in self.members.items()}
        messages = (self._read(each).message for each in self._stored(None))
        fresh = [each for each in messages if each.mentions and each.id not in self._read_calls]
        self._read_calls |= {each.id for each in fresh}
        assert all(not each.components and not each.role_mentions and not each.mention_everyone for each in fresh)
        told = (
            re.search(rf"<@{user.id}>.*(?: for your| has|:) (.*)\.", each.content)
            for each in fresh
            for user in each.mentions
        )
        users = (user.id for each in fresh for user in each.mentions)
        return sorted((names[user], found[1]) for user, found in zip(users, told, strict=True))

    def newest(self, who):
        history = map(self._read, reversed(self._stored(who)))
        return next(card for card in history if card.labels and not card.is_board)

    @property
    def board(self):
        [board] = [card for card in self.cards() if card.is_board]
        return board

    async def tap(self, who, label, card=None):
        """Tap on the newest card, as a player would, unless another is given."""
        card = card or self.newest(who)
        assert card.find(label), f"no {label!r} among {card.labels}"
        return await self.press(who, card, *card.find(label))

    async def tick(self, who, menu, *labels):
        card = self.newest(who)
        item = next(item for item in items_of(card.rows) if re.search(menu, item.get("placeholder", "")))
        values = [option["value"] for option in item["options"] if option["label"].startswith(labels)]
        return await self.press(who, card, item["custom_id"], values)

    async def pick(self, who, member):
        """Pick from Discord's own menu of members."""
        card = self.newest(who)
        [menu] = filter(is_of_members, items_of(card.rows))
        return await self.press(who, card, menu["custom_id"], [self.member(member)])

    async def press(self, who, card, custom_id, values):
        member = self.member(who)
        self.taps += 1
        # Opening a menu is a touch too.
        self.touches += 1 + len(values or ())
        before = self._stored(None)
        if values:
            result = await member.select(card.message, values, custom_id=custom_id)
        else:
            result = await member.click(card.message, custom_id=custom_id)
        return Answer(result, card.id, self._current(), self._posted_since(before))

    async def resend(self, who, card, label):
        """Tap a card as it looked when it was read, as a slow connection would, though it has since been redrawn."""
        (custom_id, values), backend = card.find(label), self.env.backend
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, **({"values": values} if values else {})}
        now = {"message": dict(message_payload(backend, backend.get_message(self.channel.id, card.id)))}
        result = await self.member(who)._dispatch_interaction(
            3, self.channel, data, extra=now, source_message_id=card.id
        )
        return Answer(result, card.id)

    def _current(self):
        yield self.newest(None)

    async def fill(self, who, answer, text, **more):
        before = self._stored(None)
        result = await self.member(who).submit_modal(answer.result, {"text": text, **more})
        return Answer(result, None, self._current(), self._posted_since(before))

    def _posted_since(self, before):
        newest = before[-1].id if before else 0
        new = [self._read(each) for each in self._stored(None) if each.id > newest and not each.interaction_metadata]
        return [each for each in new if each.markdown and not each.is_board]

    async def sheet(self, who):
        content = await (await self.slash(who, "table export", format="csv")).file()
        rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
        return {(row["name"], row["stat"]): row["value"] for row in rows}

    async def all_pages(self, who, answer):
        text = answer.text
        while answer.cards[-1].find("^Read page"):
            answer = await self.tap(who, "^Read page", answer.cards[-1])
            text += f"\n{answer.text}"
        return text
