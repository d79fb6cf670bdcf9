"""One interaction: who is asking, where, and how to answer them."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import discord

from cogs.kit.present.cards import Card, Choice
from cogs.kit.present.markdown import clip
from cogs.kit.runtime.lateness import Arrival, Expired
from cogs.kit.runtime.reach import keeps_a_board
from cogs.kit.runtime.services import Services
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import Message, lay_out
from cogs.kit.wire.patience import in_time
from cogs.kit.wire.reply import Reply
from data import buttons
from data.entry import Entry
from data.errors import StoreError, Unreadable
from data.offload import Arguments, ResultT, by_size
from data.store import Place
from engine.base.errors import RuleError
from engine.base.limits import FILE_BYTES, NAME_LENGTH
from engine.base.model import Actor
from engine.base.names import fold
from engine.base.text import decode, straighten, tidy
from engine.core.table import AnyTable
from engine.reducer import no_table

log = logging.getLogger(__name__)

FORM_LENGTH = 4_000
_FORCED_PRIVATE = (
    "⚠️ **The others cannot see this game.** You lack Use External Apps here. "
    "A manager can allow that, or add me to the server."
)


class Context:
    def __init__(self, services: Services, interaction: discord.Interaction, *, private: bool) -> None:
        self.services, self.interaction = services, interaction
        self.arrival = Arrival.of(interaction)
        self.reply = Reply(interaction, private=private, on_accepted=partial(services.lateness.accepted, self.arrival))
        self.user, self.channel = interaction.user.id, interaction.channel_id or interaction.user.id
        # Whether the answer will be private. Hidden numbers are shown only when it is.
        self.private = private
        self._head: Entry | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Context":
        context: Context = interaction.extras["context"]
        return context

    def end(self) -> None:
        self.reply.cancel_timer()
        # An interaction waits for the cycle collector, and must not hold a table's state until then.
        self.interaction.extras.clear()

    @cached_property
    def actor(self) -> Actor:
        name = straighten(tidy(self.interaction.user.display_name))[:NAME_LENGTH]
        manager = self.interaction.guild_id is not None and self.interaction.permissions.manage_channels
        return Actor(user=self.user, name=name if fold(name) else "Player", manager=manager)

    @property
    def place(self) -> Place:
        channel = self.interaction.channel
        return Place(
            self.channel, self.interaction.guild_id, channel.parent_id if isinstance(channel, discord.Thread) else None
        )

    @property
    def is_on_private_card(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def card_to_redraw(self, choice: Choice | None) -> int:
        """Return the id of the public card that a choice's result redraws, or 0 if it gets a new one."""
        tapped = self.interaction.message
        if choice is None:
            return 0
        return tapped.id if tapped and choice.stay and not self.is_on_private_card else choice.home

    @property
    def is_forced_private(self) -> bool:
        """Without Use External Apps, Discord shows a user install's replies only to that user."""
        interaction = self.interaction
        is_external = not keeps_a_board(interaction)
        return interaction.guild_id is not None and is_external and not interaction.permissions.use_external_apps

    async def require_alive(self) -> None:
        """Before changing anything for an interaction that looks late, ask Discord whether it is."""
        if self.services.lateness.looks_late(self.arrival) and not await self.reply.is_alive():
            raise Expired

    async def compute(self, work: Callable[[*Arguments], ResultT], *arguments: *Arguments) -> ResultT:
        """Work on this channel's table, in a thread if the table is large."""
        head = self._head or self.services.store.cached(self.channel) or Entry()
        return await by_size(self.channel, head.weight, work, *arguments)

    async def unfiltered_head(self) -> Entry:
        if self._head is None:
            self._head = await self.services.store.head(self.channel)
        return self._head

    def learn(self, head: Entry) -> None:
        self._head = head

    async def head(self) -> Entry:
        """The newest entry, as those who will see the answer may see it."""
        return await self.compute((await self.unfiltered_head()).seen_by, self.user if self.private else None)

    async def table(self) -> AnyTable:
        if (table := (await self.head()).table) is None:
            raise no_table()
        return table

    async def table_if_any(self) -> AnyTable | None:
        """For what works with no table, and so also with one that cannot be read."""
        try:
            return (await self.head()).table
        except (StoreError, Unreadable):
            return None

    async def known_head(self) -> Entry:
        """The newest entry that this process knows of, unfiltered. It waits for the database only if there is none."""
        return self.services.store.cached(self.channel) or await self.unfiltered_head()

    async def game(self) -> str | None:
        table = (await self.known_head()).table
        return table.game if table else None

    async def download(self, file: discord.Attachment) -> bytes:
        if file.size > FILE_BYTES:
            raise RuleError(f"That file is {file.size:,} bytes, and uploads stop at 1 MiB. Send a smaller one.")
        return await in_time(file.read())

    async def text_of(self, text: str | None, file: discord.Attachment | None) -> str | None:
        """What a command's `text` or `file` option holds, or None if neither was given."""
        if text and file:
            raise RuleError("Give text or a file, not both.")
        return decode(await self.download(file)) if file else text or None

    async def message(self, card: Card) -> Message:
        ids = self._ids()
        if self.is_forced_private and not self.private:
            card = replace(card, lines=[*card.lines, _FORCED_PRIVATE])
        message = await by_size(self.channel, card.weight, lay_out, card, ids)
        try:
            await self._keep(ids)
        except StoreError as error:
            # What the card says may be saved already, and matters more than its long buttons.
            log.warning("A card in channel %s goes without its buttons: %s", self.channel, error)
            note = "Buttons are unavailable just now"
            return lay_out(replace(card, groups=[], buttons=[], small_print=[*card.small_print, note]), ids)
        return message

    async def send(self, card: Card, *, private: bool) -> None:
        await self.reply.send(await self.message(card), private=private)

    async def answer_privately(self, card: Card) -> None:
        """Answer in private, in place of the private card that was tapped if there is one."""
        if self.is_on_private_card:
            await self.reply.edit(await self.message(card))
        else:
            await self.send(card, private=True)

    async def ask(self, choice: Choice, label: str, *, example: str = "", text: str = "", long: bool = False) -> None:
        """Open a form whose answer fills in `choice.asks`."""
        ids = self._ids()
        form = discord.ui.Modal(title=clip(choice.label, 45), custom_id=ids.write(choice), timeout=None)
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
            placeholder=clip(example, 100) or None,
            default=text or None,
            max_length=FORM_LENGTH if long else 400,
        )
        form.add_item(discord.ui.Label(text=label, component=box))
        await self._keep(ids)
        if not await self.reply.form(form):
            raise RuleError("I was too slow to open the form. Nothing changed, so try once more.")

    def _ids(self) -> CustomIds:
        return CustomIds(self._head or self.services.store.cached(self.channel) or Entry(), self.channel)

    async def _keep(self, ids: CustomIds) -> None:
        if ids.overflow:
            await buttons.remember(self.services.store.database, self.channel, self.user, ids.overflow)
