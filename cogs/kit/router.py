"""Routing buttons, menus and forms.

This listens for interactions instead of registering `DynamicItem`s. discord.py drops a dynamic tap without an
answer if the button is no longer on the message, which is what happens when two players tap one card at once.
"""

from dataclasses import replace
from typing import Any

import discord
from pydantic import ValidationError

from cogs.kit import taps
from cogs.kit.cards import Screen
from cogs.kit.desk import Desk
from cogs.kit.errors import answer_error
from cogs.kit.flow import act, show
from cogs.kit.taps import Tap
from cogs.kit.visit import Visit
from data import buttons
from engine.errors import Lapsed, RuleError
from engine.model import Record
from engine.text import quoted

_FORM_LABELS = {"rolled": "The faces that you rolled", "legacies": "Names or stats, with commas", "name": "Name"}


class Submission(Screen):
    """What a form leads to, when its text needs reading before anything can be done or shown."""

    kind = "kit.Submission"

    text: str = ""

    async def submit(self, visit: Visit) -> None:
        await show(visit.interaction, self)


async def route(desk: Desk, interaction: discord.Interaction) -> None:
    data: Any = interaction.data or {}
    if not data.get("custom_id", "").startswith(taps.PREFIX) or not await desk.admit(interaction, private=True):
        return
    visit = Visit.of(interaction)
    try:
        is_menu = data["custom_id"].startswith(taps.MENU)
        tap = await _read(desk, data["values"][0] if is_menu else data["custom_id"])
        if interaction.type is discord.InteractionType.modal_submit:
            tap = _filled(tap, _form_text(data["components"]))
        elif tap.choice.asks and data.get("values") and not is_menu:
            tap = _filled(tap, sorted(map(int, data["values"])))
        elif tap.choice.asks:
            await _open_form(visit, tap)
            return
        await _follow(visit, tap)
    except Exception as error:
        await answer_error(visit, error)


async def _read(desk: Desk, token: str) -> Tap:
    stored = await buttons.recall(desk.store.database, key) if (key := taps.overflow_key(token)) else token
    try:
        return taps.read(stored or "")
    except ValueError:
        raise Lapsed("That button is too old.") from None


async def _open_form(visit: Visit, tap: Tap) -> None:
    does = tap.choice.does
    if not isinstance(does, Screen) and (await visit.unfiltered_head()).moment(does) != tap.moment:
        raise Lapsed("The game has moved on since that button.")
    await visit.ask(
        replace(tap.choice, label="Shardkeeper"), _FORM_LABELS.get(tap.choice.asks, tap.choice.asks.title())
    )


async def _follow(visit: Visit, tap: Tap) -> None:
    does = tap.choice.does
    if isinstance(does, Submission):
        await does.submit(visit)
    elif isinstance(does, Screen):
        await show(visit.interaction, does)
    else:
        await act(visit.interaction, does, tap)


def _filled(tap: Tap, answer: str | list[int]) -> Tap:
    does: Record = tap.choice.does
    try:
        filled: Any = type(does).model_validate({**dict(does), tap.choice.asks: answer})
    except ValidationError:
        raise RuleError(f"{quoted(str(answer))} is not a whole number.") from None
    return replace(tap, choice=replace(tap.choice, does=filled, asks=""))


def _form_text(components: list[Any]) -> str:
    first = components[0]
    return str((first.get("component") or first["components"][0]).get("value", "")).strip()
