"""The one path for every command and button: act or show, then reply."""

import contextlib
import logging
from dataclasses import replace

import discord

from cogs.kit import telling
from cogs.kit.cards import Card, Choice, Screen
from cogs.kit.compose import action_card
from cogs.kit.errors import answer_error
from cogs.kit.reply import DISCORD_FAILURES, is_discords_fault
from cogs.kit.taps import Tap
from cogs.kit.visit import Visit
from data.entry import Entry
from data.errors import StoreError
from data.ledger import Request
from engine.model import Action

log = logging.getLogger(__name__)


async def act(interaction: discord.Interaction, action: Action, tap: Tap | None = None) -> None:
    visit = Visit.of(interaction)
    desk, message = visit.desk, interaction.message
    choice = tap.choice if tap else Choice("", action)
    stays = choice.stay and message is not None and not visit.is_on_private_card
    key = None
    if tap and message:
        key = tap.key(visit.channel, visit.user if choice.personal or visit.is_on_private_card else None)
    request = Request(visit.place, interaction.id, visit.actor, action, tap.moment if tap and message else None, key)
    # Redraws of one card must reach Discord in the order in which they happened.
    async with desk.card_locks(message.id) if stays and message else contextlib.nullcontext():
        try:
            entry = await desk.ledger.perform(request)
        except Exception as error:
            await answer_error(visit, error, choice)
            return
        visit.learn(entry)
        await _announce(visit, entry.seen_by(None), stays=stays)
    desk.after_action(visit, entry)


async def show(interaction: discord.Interaction, screen: Screen, *, public: bool = False, stay: bool = False) -> None:
    visit = Visit.of(interaction)
    stay = stay and not visit.is_on_private_card
    visit.private = screen.private and not public and not stay
    card = await screen.draw(visit)
    if stay:
        await visit.reply.edit(await visit.message(card))
    elif visit.private:
        await visit.whisper(card)
    else:
        await visit.send(card, private=False)


async def _announce(visit: Visit, entry: Entry, *, stays: bool) -> None:
    """The action is stored by now, so no failure here may read as a refusal. If the card is lost, the next says so."""
    missed = visit.desk.unseen.pop(visit.channel, [])
    try:
        card = action_card(entry)
        card.lines += [f"-# Earlier, and not shown at the time: {line}" for line in missed]
        await _deliver(visit, card, stays=stays)
    except Exception as error:
        if is_discords_fault(error):
            log.warning("An action in channel %s is saved, but Discord did not take its card: %s", visit.channel, error)
        else:
            log.exception("An action in channel %s is saved, but its card could not be drawn", visit.channel)
            with contextlib.suppress(*DISCORD_FAILURES):
                await visit.send(
                    Card(["That is saved, but I could not draw its card. See `/table log`."]), private=True
                )
        visit.desk.unseen[visit.channel] = [*missed, telling.headline(entry)][-5:]


async def _deliver(visit: Visit, card: Card, *, stays: bool) -> None:
    try:
        message = await visit.message(card)
    except StoreError:
        # Only long buttons need the database, and the news matters more than they do.
        message = await visit.message(replace(card, groups=[], buttons=[]))
    if stays:
        await visit.reply.edit(message)
    elif visit.is_on_private_card:
        await visit.reply.publish(message)
    else:
        await visit.reply.send(message, private=False)
