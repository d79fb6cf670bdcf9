"""One interaction: who is asking, where, and how to answer them."""

import contextlib
import logging
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Self

import discord

from cogs.kit.present.blocks import Caution
from cogs.kit.present.cards import Card, Form
from cogs.kit.present.choices import Choice
from cogs.kit.present.compose import action_card
from cogs.kit.present.markdown import Markdown
from cogs.kit.present.story import Step, _under_its_story, turn_card
from cogs.kit.runtime.channel_permissions import can_post, keeps_a_board
from cogs.kit.runtime.lateness import Arrival, Expired
from cogs.kit.runtime.services import Services
from cogs.kit.runtime.turn_cards import Posted
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.forms import modal_of
from cogs.kit.wire.layout import Message, lay_out
from cogs.kit.wire.patience import with_timeout
from cogs.kit.wire.reply import Reply
from data.errors import StoreError, Unreadable
from data.files.uploads import _read_upload, read_every_sheet
from data.keeping import buttons
from data.log.entry import Entry
from data.log.store import Place
from data.workers.offload import LARGE, Arguments, Offloader, ResultT
from engine.base._languages import Catalogue, code_for, language_for
from engine.base.errors import RuleError
from engine.base.limits import FILE_BYTES, NAME_LENGTH
from engine.base.model import Actor
from engine.base.names import fold
from engine.base.text import straighten, tidy
from engine.base.wording import Language, Text
from engine.core.table import AnyTable
from engine.reducer import no_table

log = logging.getLogger(__name__)

_FORCED_PRIVATE = Caution(
    Markdown(
        "⚠️ **The others cannot see this game.** You lack Use External Apps here. "
        "A manager can allow that, or add me to the server."
    )
)
_NO_BUTTONS = Caution(Text("Buttons are unavailable just now"), small=True)
# It is stored as the name of a seat.
_NAMELESS = "Player"  # not a message


@lru_cache(maxsize=512)
def _actor(user: int, shown_name: str, is_a_manager: bool) -> Actor:
    name = straighten(tidy(shown_name))[:NAME_LENGTH]
    return Actor(user=user, name=name if fold(name) else _NAMELESS, manager=is_a_manager)


class Context:
    # `private` is kept apart from the rest, which `answering` shares.
    __slots__ = ("__dict__", "__weakref__", "private")

    def __init__(
        self, services: Services, interaction: discord.Interaction, *, private: bool, arrival: Arrival | None = None
    ) -> None:
        self.services = services
        self.interaction = interaction
        self.arrival = arrival or Arrival.of(interaction)
        self.reply = Reply(interaction, private=private, on_accepted=partial(services.lateness.accepted, self.arrival))
        self.user = interaction.user.id
        self.channel = interaction.channel_id or interaction.user.id
        # Whether the answer is for this user alone. Hidden numbers are shown only when it is.
        self.private = private
        self._head: Entry | None = None
        # Whether an action joins the turn's card, as one from that card or from a private card that it opened does.
        self.stays = False
        # A button that gives back what the user typed, for any refusal of it.
        self.reopen: Choice | None = None
        # Whether a private answer leaves the private card that was tapped in place.
        self.keeps_tapped_card = False
        # What every answer must say about how a file was read.
        self.caveat = ""
        # The kind of what a button does, once that has been read.
        self.tapped_kind = ""
        self._is_in_own_language = False
        self._shows_progress = False
        self._drawn_ahead: tuple[Entry, Card] | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Context":
        context: Context = interaction.extras["context"]
        return context

    def answering(self, *, private: bool) -> Self:
        """Return this interaction for one answer with its own audience. Everything else is shared with this one."""
        context = object.__new__(type(self))
        context.__dict__ = self.__dict__
        context.private = private
        return context

    def end(self) -> None:
        self.reply.cancel_timer()
        self.services.on_answered(self.interaction.type, time.monotonic() - self.arrival.at)
        # An interaction waits for the cycle collector, and must not hold a table's state until then.
        self.interaction.extras.clear()

    # not a message
    @property
    def asked_for(self) -> str:
        """The command or the button, for the log. It holds nothing that the user typed."""
        if command := self.interaction.command:
            return f"/{command.qualified_name}"
        data: Mapping[str, object] = self.interaction.data or {}
        return f"/{data['name']}" if "name" in data else f"button {self.tapped_kind or '(unread)'}"

    @cached_property
    def actor(self) -> Actor:
        manager = self.interaction.guild_id is not None and self.interaction.permissions.manage_channels
        return _actor(self.user, self.interaction.user.display_name, manager)

    @property
    def viewer(self) -> Actor | None:
        """Whom the answer is drawn for. None is the public."""
        return self.actor if self.private else None

    @property
    def language(self) -> Language:
        return self._language_for(private=self.private)

    def _language_for(self, *, private: bool) -> Language:
        """Return the table's language. Where it has chosen none, a private answer has its reader's."""
        own = private and code_for(self.interaction.locale.value)
        if own and self._is_in_own_language:
            return self.services.languages.named(own)
        return self.services.languages.at(self._head_in_memory().table, own or self._code_of_the_place)

    @cached_property
    def _code_of_the_place(self) -> str:
        return self.services.languages.of_the_place(self.interaction)

    @property
    def _language_of_the_place(self) -> Language:
        return language_for(self._code_of_the_place)

    async def _learn_the_language(self) -> None:
        """Read the table, if this process has not. An answer that needs no table is still given without it."""
        if self._head is None and self.services.store.cached(self.channel) is None:
            with contextlib.suppress(StoreError, Unreadable):
                await self.services.store.head(self.channel)
        await self.services.languages.ready(self.language)

    async def _typed_languages(self) -> list[Catalogue]:
        """Return what the user's own text may be in besides English: the table's language, and then theirs."""
        await self.known_head()
        both = dict.fromkeys(self._language_for(private=private) for private in (False, True))
        return [each for each in both if isinstance(each, Catalogue)]

    async def _use_own_language(self) -> None:
        """Answer in the reader's language, whatever the table has chosen."""
        self._is_in_own_language = True
        await self.services.languages.ready(self.language)

    @property
    def offloader(self) -> Offloader:
        return self.services.offloader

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
        card = self.services.cards.current(self.channel)
        if choice is None or card is None or not card.first:
            return 0
        stays = (choice.stay or choice.home) if self.is_on_private_card else self.tapped_card
        return card.message if stays else 0

    @property
    def is_forced_private(self) -> bool:
        """Without Use External Apps, Discord shows a user install's replies only to that user."""
        interaction = self.interaction
        is_external = not keeps_a_board(interaction)
        return interaction.guild_id is not None and is_external and not interaction.permissions.use_external_apps

    @property
    def can_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    @property
    def can_post(self) -> bool:
        """Whether the bot can send a message of its own here, as far as it knows."""
        return can_post(self.interaction) and not self.services.boards.is_shut_out(self.interaction)

    async def require_alive(self) -> None:
        """Before changing anything for an interaction that looks late, ask Discord whether it is."""
        if self.services.lateness.looks_late(self.arrival) and not await self.reply.is_alive():
            raise Expired

    async def compute(self, work: Callable[[*Arguments], ResultT], *arguments: *Arguments) -> ResultT:
        """Work on this channel's table, in a thread if the table is large."""
        return await self.offloader.run_inline_or_in_thread(
            self.channel, self._head_in_memory().weight, work, *arguments
        )

    def _draw_ahead(self, entry: Entry) -> None:
        """Draw a step's card while the disk is busy with it. It is sent only once the step is stored."""
        if entry.weight <= LARGE:
            # A card that cannot be drawn is tried again afterwards, and reported then.
            with contextlib.suppress(Exception):
                self._drawn_ahead = entry, action_card(entry.seen_by(None), self.services.offered)

    async def draw_turn(self, shown: Entry, earlier: Sequence[Step], newest: Step | None = None) -> Card:
        """Return the turn's card for an entry that has been filtered for the public."""
        ahead = self._drawn_ahead
        self._drawn_ahead = None
        # One that was drawn for a write that lost a race is of another entry, even if that had the same number.
        if ahead and ahead[0] is self._head and ahead[0].seq == shown.seq:
            return _under_its_story(ahead[1], shown, earlier, newest)
        return await self.compute(turn_card, shown, earlier, newest, self.services.offered)

    async def unfiltered_head(self) -> Entry:
        if self._head is None:
            self._head = await self.services.store.head(self.channel)
        return self._head

    def learn(self, head: Entry) -> None:
        self._head = head

    async def head(self) -> Entry:
        """Return the newest entry, as those who will see the answer may see it."""
        return await self.compute((await self.unfiltered_head()).seen_by, self.viewer)

    async def table(self) -> AnyTable:
        if (table := (await self.head()).table) is None:
            raise no_table(self.services.offered)
        return table

    async def table_if_any(self) -> AnyTable | None:
        """Return the table, or None if there is none or it cannot be read."""
        try:
            return (await self.head()).table
        except (StoreError, Unreadable):
            return None

    async def known_head(self) -> Entry:
        """Return the newest entry that this process knows of, unfiltered. Only with none is the database asked."""
        return self.services.store.cached(self.channel) or await self.unfiltered_head()

    async def game(self) -> str | None:
        table = (await self.known_head()).table
        return table.game if table else None

    async def download(self, file: discord.Attachment) -> bytes:
        if file.size > FILE_BYTES:
            raise RuleError(
                Text("That file is {size:,} bytes, and uploads stop at 1 MiB. Send a smaller one.", size=file.size)
            )
        return await with_timeout(file.read())

    async def text_of(
        self, text: str | None, file: discord.Attachment | None, *, every_sheet: bool = False
    ) -> str | None:
        """Return what a command's `text` or `file` option holds, or None if neither was given."""
        if text and file:
            raise RuleError(Text("Give text or a file, not both."))
        if file is None:
            return text or None
        content = await self.download(file)
        table = (await self.known_head()).table
        players = [player.name for player in table.players] if table else []
        if every_sheet:
            text, self.caveat = await read_every_sheet(self.offloader, content)
        else:
            text, self.caveat = await _read_upload(
                self.offloader, content, table.game if table else None, players, await self._typed_languages()
            )
        return text

    def addressed(self, card: Card) -> Card:
        """Return a card that was drawn from this context's view, with the audience of that view."""
        return replace(card, audience=self.user) if self.private else card

    def require_audience(self, card: Card, *, private: bool) -> None:
        """Raise ValueError rather than let anyone else see a card that was drawn for one user."""
        if card.audience is not None and not (private and card.audience == self.user):
            raise ValueError(f"a card drawn for user {card.audience} was about to be shown to others")

    async def message(self, card: Card, *, private: bool | None = None) -> Message:
        """Return a card as a message, with the warnings that belong to this sending."""
        private = self.private if private is None else private
        self.require_audience(card, private=private)
        language = await self.services.languages.ready(self._language_for(private=private))
        if self.is_forced_private and not private:
            card = replace(card, notes=[*card.notes, _FORCED_PRIVATE])
        if self.caveat:
            card = replace(card, notes=[*card.notes, Caution(self.caveat, small=True)])
        if (card.chart or card.battle_map) and self.can_attach:
            card = replace(card, file=await self.services.painter.of_a_card(card, self.channel, language))
        ids = self._ids(stay=private and self.stays)
        mentions = self.services.mentions
        message = await self.offloader.run_inline_or_in_thread(
            self.channel, card.weight, lay_out, card, ids, mentions, language
        )
        try:
            await self._keep(ids)
        except StoreError as error:
            # What the card says may be saved already, and matters more than its long buttons.
            log.warning(
                "A card in channel %s goes without its buttons: %s", self.channel, error, extra={"cause": "database"}
            )
            ids.can_store = False
            card = replace(card, groups=[], buttons=[], notes=[*card.notes, _NO_BUTTONS])
            return lay_out(card, ids, mentions, language)
        return message

    async def send(self, card: Card, *, private: bool) -> None:
        await self.post(card, private=private)

    async def post(self, card: Card, *, private: bool) -> int:
        """Send a new message, and return its id."""
        message = await self.message(card, private=private)
        if self.reply.owes_a_menu_an_update:
            with contextlib.suppress(StoreError, Unreadable):
                await self.redraw_tapped_card()
        if self.reply.owes_a_menu_an_update:
            await self.reply.update_nothing()
        return await self.reply.send(message, private=private)

    async def publish(self, card: Card) -> int:
        """Answer a private card in public, and return the new message's id."""
        return await self.reply.publish(await self.message(card, private=False), can_post=self.can_post)

    async def _follow_in_public(self, card: Card) -> None:
        """Post a card after the answer."""
        message = await self.message(card, private=False)
        await self.reply._follow(message.to_send, in_the_channel=self.is_on_private_card and self.can_post)

    @property
    def tapped_card(self) -> Posted | None:
        """The turn's card, if that is what was tapped."""
        card = self.services.cards.current(self.channel)
        tapped = self.interaction.message
        return card if card and card.first and tapped and tapped.id == card.message else None

    async def redraw_tapped_card(self) -> bool:
        """Answer by drawing the turn's card as it stands. False if something else was tapped."""
        if (card := self.tapped_card) is None:
            return False
        cards = self.services.cards
        head = await self.unfiltered_head()
        redraws = cards.in_flight.redraws_of(card.message)
        story = await cards.story(self.channel, card, head.seq - 1, head)
        drawn = await self.draw_turn(await self.compute(head.seen_by), story)
        await redraws.send(head.seq, await self.message(drawn, private=False), self.reply.edit)
        return True

    async def answer_privately(self, card: Card) -> None:
        """Answer in private, in place of the private card that was tapped if there is one."""
        if self._shows_progress:
            await self.reply.revise(await self.message(card, private=True))
        elif self.is_on_private_card and not self.keeps_tapped_card:
            await self.reply.edit(await self.message(card, private=True))
        else:
            await self.send(card, private=True)

    async def show_progress(self, card: Card) -> None:
        """Give a private answer that the next takes the place of."""
        await self.answer_privately(card)
        self._shows_progress = True

    async def ask(self, choice: Choice, label: str, *, example: str = "", text: str = "", long: bool = False) -> None:
        await self.open_form(choice, Form(choice.label, label, example, long), text)

    async def open_form(self, choice: Choice, form: Form, text: str = "") -> None:
        """Open a form whose answer fills in `choice.asks`."""
        ids = self._ids(stay=self.stays)
        language = await self.services.languages.ready(self._language_for(private=True))
        modal = modal_of(form, ids.write(choice, nonce=secrets.token_hex(3)), text, language)
        await self._keep(ids)
        if not await self.reply.form(modal):
            raise RuleError(Text("I was too slow to open the form. Nothing changed, so try once more."))

    def _ids(self, *, stay: bool) -> CustomIds:
        return CustomIds(self._head_in_memory(), self.channel, stay=stay, can_store=True)

    def _head_in_memory(self) -> Entry:
        return self._head or self.services.store.cached(self.channel) or Entry()

    async def _keep(self, ids: CustomIds) -> None:
        if ids.overflow:
            await buttons.remember(self.services.store.database, self.channel, self.user, ids.overflow)
