"""Showing the channel what has happened: on the turn's card, or on a new one that takes over from it."""

import contextlib
import logging
from collections.abc import Sequence
from dataclasses import replace

from cogs.kit.present.blocks import Block, Caution
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.compose import outcome_card
from cogs.kit.present.events import headline
from cogs.kit.present.markdown import Markdown
from cogs.kit.present.story import Step, starts_a_card, step_of
from cogs.kit.runtime._reports import report
from cogs.kit.runtime.channel_permissions import can_post, is_old
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.turn_cards import AFTER_EVERY_STEP, Posted
from cogs.kit.wire.reply import DISCORD_FAILURES, is_discords_fault
from data.log.entry import Entry, Snapshot

log = logging.getLogger(__name__)


async def announce(context: Context, entry: Entry, tapped: Choice | None) -> None:
    """Show a stored action. No failure here may read as a refusal, and if its card is lost, the next says so."""
    context.reply.insists = True
    context.reopen = None
    missed = context.services.unseen.pop(context.channel, [])
    notes = [Caution(Markdown("Earlier, and not shown at the time: {what}", what=what), small=True) for what in missed]
    try:
        await _announce(context, entry.seen_by(None), tapped, notes)
    except Exception as error:
        if is_discords_fault(error):
            log.warning(
                "An action in channel %s is saved, but Discord did not take its card: %s",
                context.channel,
                error,
                extra={"cause": "discord"},
            )
        else:
            reference = report(context, error, "bug")
            apology = Markdown("That is saved, but I could not draw its card. See `/table log`.")
            with contextlib.suppress(*DISCORD_FAILURES):
                await context.send(Card([Caution(apology), reference]), private=True)
        context.services.unseen[context.channel] = [*missed, headline(entry.seen_by(None))][-5:]


async def post_view(context: Context, card: Card, *, is_board: bool) -> None:
    """Post a card that tells no step. A board has the game's buttons, so it becomes the current card."""
    context.require_audience(card, private=False)
    cards = context.services.cards
    record = replace(card, groups=[], buttons=[], again=None)
    if is_board:
        record = Card(card.lines[:1], card.colour)
    cards.start(context.channel, posted := Posted(record=record), aside=not is_board)
    if is_board and card.file:
        cards.keep_picture(posted, card.file)
    cards.sent(context.channel, posted, context.interaction, await context.post(card, private=False))


async def _announce(context: Context, shown: Entry, tapped: Choice | None, notes: Sequence[Block]) -> None:
    """Redraw the turn's card or post one. Nothing is awaited before choosing, so steps choose in their order."""
    cards = context.services.cards
    card = cards.current(context.channel)
    if card and context.card_to_redraw(tapped) and not starts_a_card(shown) and _can_redraw(context, card):
        step = step_of(shown)
        card.tell(step)
        # An edit that failed may have taken long enough for a later step to be shown.
        if (
            await _redraw(context, card, shown, step, notes)
            or cards.current(context.channel) is not card
            or card.last > shown.seq
        ):
            return
    await _post(context, shown, notes)


def _can_redraw(context: Context, card: Posted) -> bool:
    """Return whether the turn's card can be redrawn. A tap on it always can. A private card needs an edit."""
    if not context.is_on_private_card:
        return True
    if card.webhook:
        return not card.is_beyond_reach
    return can_post(context.interaction) and not is_old(card.message, context.interaction.id)


async def _redraw(context: Context, card: Posted, shown: Entry, step: Step, notes: Sequence[Block]) -> bool:
    """Draw a step on the turn's card, and return whether that could be edited."""
    cards = context.services.cards
    channel = context.channel
    redraws = cards.in_flight.redraws_of(card.message)
    if context.is_on_private_card:
        await context.answer_privately(await context.compute(outcome_card, shown))
    drawn = await context.draw_turn(shown, await cards.story(channel, card, shown.seq - 1, shown), step)
    drawn.notes += notes
    message = await context.message(drawn, private=False)
    if not context.is_on_private_card:
        await redraws.send(shown.seq, message, context.reply.edit)
        return True
    try:
        await redraws.send(shown.seq, message, lambda newest: cards.edit(channel, card, newest))
    except DISCORD_FAILURES as error:
        if not is_discords_fault(error):
            raise
        return False
    # Whoever is entering real dice is looking here, and may have something to do about them.
    if not any(roll.entered for roll in shown.rolls):
        await context.reply.dismiss()
    return True


async def _post(context: Context, shown: Entry, notes: Sequence[Block]) -> None:
    cards = context.services.cards
    channel = context.channel
    before = context.tapped_card
    card = Posted(first=shown.seq, last=shown.seq, opening=shown.but(snapshot=Snapshot()))
    cards.start(channel, card)
    drawn = await context.draw_turn(shown, ())
    drawn.notes += notes
    if context.is_on_private_card:
        message = await context.publish(drawn)
    else:
        if before and context.reply.owes_a_menu_an_update:
            record = await cards.record_of(channel, before)
            await cards.in_flight.redraws_of(before.message).send(AFTER_EVERY_STEP, record, context.reply.edit)
            cards.is_shrunk(channel, before)
        message = await context.post(drawn, private=False)
    cards.sent(channel, card, context.interaction, message)
