"""The one path for every command and button: act or show, then reply."""

import contextlib
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from cogs.kit.present.cards import Card, Choice, Screen
from cogs.kit.present.compose import action_card
from cogs.kit.present.events import headline
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.errors import answer_error
from cogs.kit.runtime.reach import can_post, is_old
from cogs.kit.runtime.redraws import Redraws
from cogs.kit.runtime.screens import Operation, card_for
from cogs.kit.wire.custom_ids import Tap
from cogs.kit.wire.layout import Message
from cogs.kit.wire.patience import in_time
from cogs.kit.wire.reply import DISCORD_FAILURES, is_discords_fault
from data.entry import Entry
from data.ledger import Request
from engine.base.model import Action

log = logging.getLogger(__name__)

CogT = TypeVar("CogT")
Options = ParamSpec("Options")


async def act(interaction: discord.Interaction, action: Action, tap: Tap | None = None) -> None:
    context = Context.of(interaction)
    services, message = context.services, interaction.message
    choice = tap.choice if tap else Choice("", action)
    redrawn = context.card_to_redraw(choice)
    key = None
    if tap and message:
        key = tap.key(context.channel, context.user if choice.personal or context.is_on_private_card else None)
    request = Request(
        context.place, interaction.id, context.actor, action, tap.moment if tap and message else None, key
    )
    # Taken before the action, so that this tap hears of any later one that overtakes it.
    redraws = services.cards.redraws_of(redrawn)
    try:
        await context.require_alive()
        entry = await services.ledger.perform(request)
    except Exception as error:
        await answer_error(context, error, choice)
        return
    context.learn(entry)
    await _announce(context, entry, redrawn, redraws)
    after_action(context, entry)


def after_action(context: Context, entry: Entry) -> None:
    """Start the upkeep that a stored action calls for. No reply waits for it."""
    services = context.services
    services.boards.touch(context.interaction)
    if services.store.is_due_for_pruning(entry):
        services.in_background(services.store.prune(context.channel))


def plays(
    build: Callable[Concatenate[CogT, discord.Interaction, Options], Awaitable[Action]],
) -> Callable[Concatenate[CogT, discord.Interaction, Options], Coroutine[Any, Any, None]]:
    """For a command that only turns its options into an action: play the action that it returns."""

    async def command(cog: CogT, interaction: discord.Interaction, *values: Any, **options: Any) -> None:
        await act(interaction, await build(cog, interaction, *values, **options))

    # discord.py reads the options from the signature.
    wrapper: Callable[..., Coroutine[Any, Any, None]] = functools.wraps(build)(command)
    return wrapper


async def show(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> None:
    context = Context.of(interaction)
    context.private = screen.private and not public
    card = await card_for(screen, context)
    if context.private:
        await context.answer_privately(card)
    elif not isinstance(screen, Operation) or interaction.message is None:
        await context.send(card, private=False)
    elif context.is_on_private_card:
        await context.reply.publish(await context.message(card))
    else:
        await context.reply.edit(await context.message(card))


async def _announce(context: Context, entry: Entry, redrawn: int, redraws: Redraws) -> None:
    """The action is stored by now, so no failure here may read as a refusal. If the card is lost, the next says so."""
    context.reply.insists = True
    missed = context.services.unseen.pop(context.channel, [])
    try:
        card = await context.compute(lambda: action_card(entry.seen_by(None)))
        card.lines += [f"-# Earlier, and not shown at the time: {line}" for line in missed]
        await _deliver(context, card, entry, redrawn, redraws)
    except Exception as error:
        if is_discords_fault(error):
            log.warning(
                "An action in channel %s is saved, but Discord did not take its card: %s", context.channel, error
            )
        else:
            log.exception("An action in channel %s is saved, but its card could not be drawn", context.channel)
            with contextlib.suppress(*DISCORD_FAILURES):
                await context.send(
                    Card(["That is saved, but I could not draw its card. See `/table log`."]), private=True
                )
        context.services.unseen[context.channel] = [*missed, headline(entry.seen_by(None))][-5:]


async def _deliver(context: Context, card: Card, entry: Entry, redrawn: int, redraws: Redraws) -> None:
    interaction, message = context.interaction, await context.message(card)
    if not context.is_on_private_card:
        if redrawn:
            await redraws.send(entry.seq, message, context.reply.edit)
        else:
            await context.reply.send(message, private=False)
        return
    if not redrawn or not can_post(interaction) or is_old(redrawn, interaction.id):
        await context.reply.publish(message)
        return
    await context.answer_privately(Card([f"✅ {headline(await context.head())}"], card.colour))
    public_card = interaction.client.get_partial_messageable(context.channel).get_partial_message(redrawn)

    async def edit(newest: Message) -> None:
        quiet = discord.AllowedMentions.none()
        await in_time(public_card.edit(**newest.to_edit(), allowed_mentions=quiet), interaction.client)

    try:
        await redraws.send(entry.seq, message, edit)
    except DISCORD_FAILURES as error:
        if not is_discords_fault(error):
            raise
        await context.reply.send(message, private=False)
