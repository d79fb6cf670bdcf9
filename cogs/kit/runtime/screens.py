"""From a screen to its card, with whatever loading or writing that takes."""

from typing import cast

from cogs.kit.present.cards import Card, Screen
from cogs.kit.present.compose import action_card, add_controls, board_card, more_card, pieces_card
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Board, More, Pieces, Recap
from cogs.kit.runtime.context import Context
from engine.reducer import no_table


class Query(Screen):
    """A screen that only reads."""

    kind = "kit.Query"

    async def draw(self, context: Context) -> Card:
        raise NotImplementedError


class Operation(Screen):
    """A screen that writes or deletes something outside the game's log, so that undo does not reach it."""

    kind = "kit.Operation"

    async def perform(self, context: Context) -> Card:
        """Return the card that reports what was done, or that asks first."""
        raise NotImplementedError


async def card_for(screen: Screen, context: Context) -> Card:
    match screen:
        case Recap():
            return await _recap(screen, context)
        case More():
            return more_card(await context.table(), screen, context.user)
        case Pieces():
            return pieces_card(await context.table(), screen)
        case Board():
            return await _board(screen, context)
        case Operation():
            return await screen.perform(context)
    return await cast(Query, screen).draw(context)


async def _recap(screen: Recap, context: Context) -> Card:
    head, entry = await context.head(), None
    if screen.seq is not None and screen.seq != head.seq:
        entry = await context.services.store.entry(context.channel, screen.seq)
    if entry is None:
        card = action_card(head)
    else:
        card = action_card(entry.seen_by(context.user, head))
        card.groups, card.buttons = [], []
    card.again = screen
    return card


async def _board(screen: Board, context: Context) -> Card:
    head = await context.head()
    if head.table is None:
        raise no_table()
    card = board_card(head, screen)
    add_controls(card, head, ())
    if not screen.picture or screen.page:
        return card
    if context.interaction.guild_id is None or context.interaction.app_permissions.attach_files:
        card.file = await context.services.painter.paint(presenter_for(head.table.game).picture(head.table))
    else:
        card.small_print.append("The picture needs the Attach Files permission")
    return card
