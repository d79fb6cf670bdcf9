"""Which message is each channel's current card, and shrinking the cards before it to records."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import discord
from cachetools import LRUCache

from cogs.kit.drawing.painter import Painter
from cogs.kit.present.blocks import Aside
from cogs.kit.present.cards import Card, File
from cogs.kit.present.compose import write_up
from cogs.kit.present.story import RECENT_STEPS, Step, ending_among, record_card, step_of
from cogs.kit.runtime._languages import Languages
from cogs.kit.runtime.background import Debouncer, RateLimiter
from cogs.kit.runtime.channel_permissions import can_post
from cogs.kit.runtime.redraws import Cards
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import Message, lay_out
from cogs.kit.wire.mentions import Mentions
from cogs.kit.wire.patience import with_timeout
from cogs.kit.wire.reply import DISCORD_FAILURES, level_of
from data.errors import StoreError, Unreadable
from data.log.entry import Entry
from data.log.store import Store
from engine.base.wording import Language, Text

log = logging.getLogger(__name__)

_CHANNELS = 3_000
_PICTURE_BYTES = 4 << 20
# Discord takes only a few edits a second in one channel. Past the backlog, a card keeps its buttons until it is tapped.
_EDIT_SECONDS = 0.25
_BACKLOG = 30
# An interaction's token lasts 15 minutes.
_TOKEN_SECONDS = 14 * 60
AFTER_EVERY_STEP = 2**31


@dataclass(slots=True)
class Posted:
    """A public card with buttons, which tells steps `first` to `last`. `message` is 0 until Discord has taken it.

    One that tells no steps, such as a board or a free roll, has its `record` ready.
    """

    first: int = 0
    last: int = 0
    message: int = 0
    record: Card | None = None
    steps: dict[int, Step] = field(default_factory=dict)
    # Where the bot cannot edit a channel's messages, the interaction that posted this one can, for a while.
    webhook: discord.Webhook | None = None
    webhook_until: float = 0
    can_attach: bool = True
    # Its first step, without the state. Only a later drawing needs that in words, so no other table waits for them.
    opening: Entry | None = None

    def posted_by(self, interaction: discord.Interaction, message: int) -> None:
        self.message = message
        self.can_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        if not can_post(interaction):
            self.webhook = interaction.followup
            self.webhook_until = asyncio.get_running_loop().time() + _TOKEN_SECONDS

    @property
    def is_beyond_reach(self) -> bool:
        return self.webhook is not None and asyncio.get_running_loop().time() > self.webhook_until

    def tell(self, step: Step) -> None:
        self.last = max(self.last, step.seq)
        self.steps[step.seq] = step
        shown = self.shown_up_to(self.last)
        self.steps = {seq: each for seq, each in self.steps.items() if seq in shown}

    def shown_up_to(self, last: int) -> list[int]:
        return [self.first, *range(max(self.first + 1, last - RECENT_STEPS), last + 1)] if last >= self.first else []


@dataclass(slots=True)
class _Channel:
    current: Posted | None = None
    # A free roll has its button until any newer card.
    aside: Posted | None = None
    older: list[Posted] = field(default_factory=list)
    # The card that the database names, or None until that has been read.
    stored: int | None = None


class TurnCards:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        delay: float,
        pace: RateLimiter,
        mentions: Mentions,
        languages: Languages | None = None,
        painter: Painter | None = None,
    ) -> None:
        self._painter = painter or Painter()
        self._client = client
        self._store = store
        self._limiter = pace
        self._mentions = mentions
        self._languages = languages or Languages(client)
        self._channels: LRUCache[int, _Channel] = LRUCache(_CHANNELS)
        self._debouncer = Debouncer("An earlier card", self._tidy, delay)
        self.in_flight = Cards()
        # By the card's identity, which holding the card keeps from being reused.
        self._pictures: LRUCache[int, tuple[Posted, File]] = LRUCache(_PICTURE_BYTES, lambda kept: len(kept[1].content))

    def current(self, channel: int) -> Posted | None:
        return self._of(channel).current

    async def recall(self, channel: int) -> None:
        """Read the current card from the database, after a restart. If that fails, a tap starts a new one."""
        if self._of(channel).current is None:
            with contextlib.suppress(StoreError, Unreadable):
                await self._load(channel)

    def start(self, channel: int, card: Posted, *, aside: bool = False) -> None:
        """Make a card the newest before it is sent, so that no tap redraws the one above it."""
        cards = self._of(channel)
        over = [cards.aside] if aside else [cards.current, cards.aside]
        cards.older = [*cards.older, *filter(None, over)][-_BACKLOG:]
        cards.aside = card if aside else None
        if not aside:
            cards.current = card

    def keep_picture(self, card: Posted, picture: File) -> None:
        """Keep a board's picture, since shrinking must send it again. When memory is short, the oldest go without."""
        if len(picture.content) <= _PICTURE_BYTES:
            self._pictures[id(card)] = card, picture

    def sent(self, channel: int, card: Posted, interaction: discord.Interaction, message: int) -> None:
        card.posted_by(interaction, message)
        self._debouncer.ask(channel)

    def notice(self, channel: int, message: int, seq: int, interaction: discord.Interaction) -> None:
        """Have a tapped card that is not on record, such as one of an earlier release, shrunk like any other."""
        cards = self._of(channel)
        known = [each.message for each in (cards.current, cards.aside, *cards.older) if each]
        # One that is still being sent could be this very card.
        if cards.stored is not None and message not in known and 0 not in known and can_post(interaction):
            cards.older.append(Posted(seq, seq, message))

    def is_shrunk(self, channel: int, card: Posted) -> None:
        cards = self._of(channel)
        cards.older = [each for each in cards.older if each is not card]

    def forget(self, channel: int) -> None:
        self._channels.pop(channel, None)

    async def story(self, channel: int, card: Posted, last: int, head: Entry) -> list[Step]:
        """Return the steps that a card shows, up to `last`. Those not in memory are read from the log."""
        wanted = card.shown_up_to(last)
        if card.opening:
            card.tell(step_of(card.opening))
            card.opening = None
        steps = dict(card.steps)
        if missing := [seq for seq in wanted if seq not in steps]:
            with contextlib.suppress(StoreError):
                found = await self._store.outlines(channel, missing)
                steps |= {entry.seq: step_of(entry.seen_by(None, head)) for entry in found}
        return [steps[seq] for seq in wanted if seq in steps]

    async def record_of(self, channel: int, card: Posted) -> Message:
        record = card.record
        head = self._store.cached(channel) or await self._store.head(channel)
        language = await self._languages.in_channel(channel, head.table)
        if record is None:
            steps = await self.story(channel, card, card.last, head) if card.first else []
            record = await self._record_from(channel, card, steps, head, language)
        if kept := self._pictures.pop(id(card), None):
            record = replace(record, file=kept[1])
        return lay_out(record, CustomIds(Entry(), channel), self._mentions, language)

    async def _record_from(
        self, channel: int, card: Posted, steps: Sequence[Step], head: Entry, language: Language
    ) -> Card:
        if not steps:
            return Card([Aside(Text("The game has moved on since this card."))])
        with contextlib.suppress(StoreError, Unreadable):
            if (ending := ending_among(steps)) and (entry := await self._store.entry(channel, ending.seq)):
                whole = await self._store.offloader.run_inline_or_in_thread(
                    channel, entry.weight, write_up, entry.seen_by(None, head)
                )
                if card.can_attach:
                    whole.file = await self._painter.of_a_card(whole, channel, language)
                return whole
        return record_card(steps)

    async def edit(self, channel: int, card: Posted, message: Message) -> None:
        quiet = discord.AllowedMentions.none()
        if webhook := card.webhook:
            await with_timeout(webhook.edit_message(card.message, **message.to_edit(), allowed_mentions=quiet))
        else:
            posted = self._client.get_partial_messageable(channel).get_partial_message(card.message)
            await with_timeout(posted.edit(**message.to_edit(), allowed_mentions=quiet), self._client)

    async def flush(self) -> None:
        await self._debouncer.flush()

    def _of(self, channel: int) -> _Channel:
        return self._channels.get(channel) or self._channels.setdefault(channel, _Channel())

    async def _load(self, channel: int) -> None:
        cards = self._of(channel)
        if cards.stored is not None:
            return
        stored = await self._store.card(channel)
        head = self._store.cached(channel) or await self._store.head(channel)
        if cards.stored is None and stored:
            newer = [each.first for each in (*cards.older, cards.current) if each and each.first]
            card = Posted(stored[1], min(newer) - 1 if newer else head.seq, stored[0])
            if cards.current is None:
                cards.current = card
            else:
                cards.older.insert(0, card)
        cards.stored = stored[0] if stored else 0

    async def _tidy(self, channel: int) -> None:
        await self._load(channel)
        cards = self._of(channel)
        if (current := cards.current) and current.message and current.message != cards.stored:
            await self._store.save_card(channel, current.message, current.first)
            cards.stored = current.message
        # Nothing is shrunk before the card that takes its buttons is up.
        while (not cards.current or cards.current.message) and (due := [each for each in cards.older if each.message]):
            self.is_shrunk(channel, due[-1])
            await self._shrink(channel, due[-1], can_edit=not cards.current or not cards.current.webhook)
            if len(due) > 1 and self._debouncer.delay:
                self._debouncer.ask(channel, _EDIT_SECONDS)
                return

    async def _shrink(self, channel: int, card: Posted, *, can_edit: bool) -> None:
        """Turn a card into its record. Unless the bot `can_edit` by itself, only a live token is worth trying."""
        if card.is_beyond_reach or not (card.webhook or can_edit):
            return
        record = await self.record_of(channel, card)
        redraws = self.in_flight.redraws_of(card.message)
        try:
            await self._limiter.ask(
                lambda: redraws.send(AFTER_EVERY_STEP, record, lambda new: self.edit(channel, card, new))
            )
        except discord.NotFound:
            log.info("A card in channel %s was deleted before it could be shrunk", channel)
        except DISCORD_FAILURES as error:
            log.log(level_of(error), "A card in channel %s keeps its buttons: %s", channel, error)
