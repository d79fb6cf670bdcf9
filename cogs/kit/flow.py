"""The one path for every command and button: act or show, then reply."""

import contextlib
import logging

import discord

from cogs.kit import telling
from cogs.kit.cards import Card, Choice, Screen
from cogs.kit.compose import action_card
from cogs.kit.errors import answer_error
from cogs.kit.reply import DISCORD_FAILURES, is_discords_fault
from cogs.kit.taps import Tap
from cogs.kit.visit import Visit
from data.entry import Entry
from data.ledger import Request
from engine.model import Action

log = logging.getLogger(__name__)


async def act(interaction: discord.Interaction, action: Action, tap: Tap | None = None) -> None:
    visit = Visit.of(interaction)
    desk, message = visit.desk, interaction.message
    choice = tap.choice if tap else Choice("", action)
    home = visit.home_of(choice)
    key = None
    if tap and message:
        key = tap.key(visit.channel, visit.user if choice.personal or visit.is_on_private_card else None)
    request = Request(visit.place, interaction.id, visit.actor, action, tap.moment if tap and message else None, key)
    # Redraws of one card must reach Discord in the order in which they happened.
    async with desk.card_locks(home) if home else contextlib.nullcontext():
        try:
            entry = await desk.ledger.perform(request)
        except Exception as error:
            await answer_error(visit, error, choice)
            return
        visit.learn(entry)
        await _announce(visit, entry.seen_by(None), home)
    desk.after_action(visit, entry)


async def show(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> None:
    visit = Visit.of(interaction)
    visit.private = screen.private and not public
    card = await screen.draw(visit)
    if visit.private:
        await visit.whisper(card)
    else:
        await visit.send(card, private=False)


async def _announce(visit: Visit, entry: Entry, home: int) -> None:
    """The action is stored by now, so no failure here may read as a refusal. If the card is lost, the next says so."""
    visit.reply.insists = True
    missed = visit.desk.unseen.pop(visit.channel, [])
    try:
        card = action_card(entry)
        card.lines += [f"-# Earlier, and not shown at the time: {line}" for line in missed]
        await _deliver(visit, card, home)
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


async def _deliver(visit: Visit, card: Card, home: int) -> None:
    message = await visit.message(card)
    if not visit.is_on_private_card:
        await (visit.reply.edit(message) if home else visit.reply.send(message, private=False))
    elif not home:
        await visit.reply.publish(message)
    else:
        await visit.whisper(Card([f"✅ {telling.headline(await visit.head())}"], card.colour))
        channel = visit.interaction.client.get_partial_messageable(visit.channel)
        try:
            await channel.get_partial_message(home).edit(
                **message.to_edit(), allowed_mentions=discord.AllowedMentions.none()
            )
        except (discord.Forbidden, discord.NotFound):
            await visit.reply.send(message, private=False)
