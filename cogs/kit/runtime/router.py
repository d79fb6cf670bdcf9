"""Routing buttons, menus and forms.

This listens for interactions instead of registering `DynamicItem`s. discord.py drops a dynamic tap without an
answer if the button is no longer on the message, which is what happens when two players tap one card at once.
"""

import asyncio
import logging
from dataclasses import replace
from typing import Any, ClassVar

import discord
from pydantic import ValidationError

from cogs.kit.present.blocks import Result
from cogs.kit.present.cards import Card, File, Form
from cogs.kit.present.choices import Choice, Screen
from cogs.kit.present.markdown import length
from cogs.kit.runtime._blocking import is_blocked, turn_away
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.errors import answer_error
from cogs.kit.runtime.flow import act, show
from cogs.kit.runtime.lateness import Arrival
from cogs.kit.runtime.screens import Relay
from cogs.kit.runtime.services import Services
from cogs.kit.wire import custom_ids
from cogs.kit.wire.custom_ids import Tap
from cogs.kit.wire.forms import FORM_LENGTH, answer_of
from data.keeping import buttons
from data.workers.offload import _asker
from engine.base.errors import Lapsed, RuleError
from engine.base.model import Record, Rolling
from engine.base.text import quoted
from engine.base.wording import Text, term
from engine.core.tools import NewMap, WriteNote

log = logging.getLogger(__name__)

_REOPEN = Text("Edit what I typed")
_FORM_TITLE = Text("Shardkeeper")
_FORM_LABELS = {
    "rolled": Text("The faces that you rolled, like 6 3 1"),
    "legacies": Text("Names or stats, with commas"),
    "name": Text("Name"),
    "guest": Text("The guest's name"),
    **dict.fromkeys(("by", "to", "amount", "bonus", "cost"), Text("How much")),
    "square": Text("The square, like C4"),
    "dice": Text("The dice, like 2d6+3 or d20 adv"),
    "question": Text("A question for yes or no"),
}
_LABELS_OF_TEXT: dict[type[Record], Text] = {
    NewMap: Text("Rows like #.f|w.. (wall, floor, two sides)"),
    WriteNote: Text("The note"),
}


class Submission(Screen, Relay):
    """What a form leads to, when its text needs reading before anything can be done or shown."""

    kind = "kit.Submission"

    # Whether a workbook is read whole, and not only the sheets with a roster.
    reads_every_sheet: ClassVar[bool] = False
    text: str = ""

    async def form(self, context: Context) -> Form:
        return Form(_FORM_TITLE, Text("Text"), long=True)

    async def open(self, context: Context) -> None:
        """Open the form, with `text` in it. What no form can hold is given as a file to edit."""
        empty = Choice(Text("Send the edited text"), self.but(text=""), "main", asks="text")
        if length(self.text) <= FORM_LENGTH:
            await context.open_form(empty, await self.form(context), self.text)
        elif context.can_attach:
            instead = Text("That is too long for a form. Edit this file, then send it with the button below.")
            card = Card([Result(instead)], buttons=[empty], file=File("to-edit.txt", self.text.encode()))
            await context.send(card, private=True)
        else:
            raise RuleError(Text("That is too long for a form, and I need Attach Files here to give it as a file."))

    async def submit(self, context: Context) -> None:
        await show(context.interaction, self)

    async def relay(self, context: Context) -> None:
        await self.submit(context)

    async def take(self, context: Context, text: str | None, file: discord.Attachment | None) -> None:
        """Submit what a command or the form was given. With neither text nor a file, open the form."""
        if text and len(text) <= FORM_LENGTH:
            context.reopen = Choice(_REOPEN, self.but(text=text), "main", asks="text")
        if (content := await context.text_of(text, file, every_sheet=self.reads_every_sheet)) is not None:
            await self.but(text=content).submit(context)
        elif context.interaction.type is discord.InteractionType.modal_submit:
            context.reopen = Choice(Text("Open the form again"), self, "main", asks="text")
            raise RuleError(Text("The form was empty. Give it text or a file."))
        else:
            await self.open(context)


class Reopen(Screen, Relay):
    """A one-line form again, with the text that was refused. `form` is the id that it had."""

    kind = "kit.Reopen"

    form: str
    text: str

    async def relay(self, context: Context) -> None:
        await _open_form(context, await _read(context.services, self.form), self.text)


async def admit(services: Services, interaction: discord.Interaction, *, private: bool) -> bool:
    """Give an interaction its context, in the current task. False means that it needs nothing more."""
    task = asyncio.current_task()
    if task is None or not services.take(interaction, task):
        return False
    if services.lateness.is_surely_late(arrival := Arrival.of(interaction)):
        log.warning(
            "An interaction in channel %s came too late to answer, and is dropped",
            interaction.channel_id,
            extra={"cause": "late"},
        )
        return False
    context = interaction.extras["context"] = Context(services, interaction, private=private, arrival=arrival)
    task.add_done_callback(lambda _: context.end())
    if is_blocked(context):
        await turn_away(context)
        return False
    _asker.set(context.user)
    if interaction.type is discord.InteractionType.autocomplete:
        context.reply.cancel_timer()
        return True
    try:
        services.count_action(context.user)
    except RuleError as refusal:
        await answer_error(context, refusal)
        return False
    return True


async def route(services: Services, interaction: discord.Interaction) -> None:
    data: Any = interaction.data or {}
    if not data.get("custom_id", "").startswith(custom_ids.PREFIX):
        return
    if not await admit(services, interaction, private=True):
        return
    context = Context.of(interaction)
    try:
        is_menu = data["custom_id"].startswith(custom_ids.MENU)
        tap = await _read(services, await _picked(services, data) if is_menu else data["custom_id"])
        context.tapped_kind = tap.choice.does.kind
        await services.cards.recall(context.channel)
        context.stays = bool(context.card_to_redraw(tap.choice))
        if interaction.type is discord.InteractionType.modal_submit:
            await _submit(context, tap, data["custom_id"])
        elif tap.choice.asks and data.get("values") and not is_menu:
            await _follow(context, _filled(tap, sorted(map(int, data["values"]))))
        elif tap.choice.asks:
            await _open_form(context, tap)
        else:
            await _follow(context, tap)
    except Exception as error:
        await answer_error(context, error)


async def _picked(services: Services, data: Any) -> str:
    """Return the id of the entry that was picked from a menu."""
    value: str = data["values"][0]
    if key := custom_ids.stored_menu_key(data["custom_id"]):
        stored = await buttons.recall(services.store.database, key)
        return stored.split("\n")[int(value)] if stored else ""
    return value


async def _read(services: Services, token: str) -> Tap:
    try:
        if key := custom_ids.overflow_key(token):
            return custom_ids.read_stored(token, await buttons.recall(services.store.database, key) or "")
        return custom_ids.read(token)
    except ValueError:
        raise Lapsed(Text("That button is too old.")) from None


async def _open_form(context: Context, tap: Tap, text: str = "") -> None:
    does = tap.choice.does
    field = tap.choice.asks
    if isinstance(does, Submission):
        await does.open(context)
        return
    if not isinstance(does, Screen) and (await context.unfiltered_head()).moment(does) != tap.moment:
        raise Lapsed(Text("The game has moved on since that button."))
    label = _FORM_LABELS.get(field) or (field == "text" and _LABELS_OF_TEXT.get(type(does))) or term(field.title())
    if isinstance(does, Rolling) and field == "rolled" and does.rolled:
        label = Text("The faces after {faces}", faces=does.rolled)
    await context.open_form(tap.choice, Form(_FORM_TITLE, label, long=isinstance(does, WriteNote)), text)


async def _submit(context: Context, tap: Tap, form: str) -> None:
    text, file = answer_of(context.interaction)
    if isinstance(tap.choice.does, Submission):
        await tap.choice.does.take(context, text, file)
    else:
        context.reopen = Choice(_REOPEN, Reopen(form=form, text=text), "main")
        await _follow(context, _filled(tap, text))


async def _follow(context: Context, tap: Tap) -> None:
    if isinstance(does := tap.choice.does, Screen):
        await show(context.interaction, does, tap=tap)
    else:
        await act(context.interaction, does, tap)


def _filled(tap: Tap, answer: str | list[int]) -> Tap:
    does: Record = tap.choice.does
    if isinstance(does, Rolling) and tap.choice.asks == "rolled" and does.rolled:
        answer = f"{does.rolled} {answer}"
    try:
        filled: Any = type(does).model_validate({**dict(does), tap.choice.asks: answer})
    except ValidationError:
        raise RuleError(Text("{typed} is not a whole number.", typed=quoted(str(answer)))) from None
    return replace(tap, choice=replace(tap.choice, does=filled, asks=""))
