"""The one dispatch of screens: what each comes to, with whatever loading or writing that takes."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, cast

from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Screen
from cogs.kit.present.compose import action_card, board_card, more_card, pieces_card
from cogs.kit.present.controls import add_controls
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Board, More, Pages, Pieces, Recap
from cogs.kit.runtime.announcing import post_view
from cogs.kit.runtime.context import Context
from data.errors import Unreadable
from engine.base.errors import RuleError
from engine.base.model import Action
from engine.base.wording import Text
from engine.reducer import no_table

_post_aside = partial(post_view, is_board=False)
_post_board = partial(post_view, is_board=True)


class Query(Screen):
    """A screen that only reads."""

    kind = "kit.Query"
    # Whether, in public, it stays as it is when newer cards come.
    keeps_its_buttons: ClassVar[bool] = False

    async def draw(self, context: Context) -> Card:
        raise NotImplementedError


class Operation(Screen):
    """A screen that writes or deletes something outside the game's log, so that undo does not reach it."""

    kind = "kit.Operation"

    async def perform(self, context: Context) -> Card:
        """Return the card that reports what was done, or that asks first. It takes the place of a tapped one."""
        raise NotImplementedError

    async def follow_up(self, context: Context) -> None:
        """Send whatever comes after that card."""
        return


class Lookup(Screen):
    """An action that needs something from the user's library, which a button is too small to hold."""

    kind = "kit.Lookup"
    plays = True

    async def action(self, context: Context) -> Action:
        raise NotImplementedError


class Relay:
    """A screen that, when it is tapped, answers in its own way, such as with a form."""

    async def relay(self, context: Context) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Answer:
    """A screen's card, how it is sent if it is for the public, and what follows it."""

    card: Card
    publish: Callable[[Context, Card], Awaitable[None]] = _post_aside
    follow_up: Callable[[Context], Awaitable[None]] | None = None

    async def send(self, context: Context) -> None:
        card = context.addressed(self.card)
        if card.audience is None:
            await self.publish(context, card)
        else:
            await context.answer_privately(card)
        if self.follow_up:
            await self.follow_up(context)


async def answer_to(screen: Screen, context: Context, *, is_tapped: bool = False) -> Answer | Action | None:
    """Return a screen's card, or the action that it leads to, or None if it has answered for itself."""
    match screen:
        case Relay() if is_tapped:
            await screen.relay(context)
            return None
        case Lookup():
            return await screen.action(context)
        case Operation():
            await context.require_alive()
            return Answer(await screen.perform(context), _report, screen.follow_up)
        case Board():
            return Answer(await _board(screen, context), _post_board)
        case Recap():
            return Answer(await _recap(screen, context))
        case Pages():
            # The first page has the card's buttons, which these pages do not.
            context.keeps_tapped_card = True
            return Answer(Card([], screen.colour, again=screen))
        case More():
            return Answer(await context.compute(more_card, await context.table(), screen, context.actor))
        case Pieces():
            return Answer(await context.compute(pieces_card, await context.table(), screen))
        case Query() if screen.keeps_its_buttons:
            return Answer(await screen.draw(context), _report)
    return Answer(await cast(Query, screen).draw(context))


async def card_for(screen: Screen, context: Context) -> Card:
    """Return a screen's card without sending it."""
    answer = await answer_to(screen, context)
    if not isinstance(answer, Answer):
        raise TypeError(f"{screen.kind} has no card")
    return context.addressed(answer.card)


async def _report(context: Context, card: Card) -> None:
    """Tell the channel what an operation did, in place of the card that was tapped if there is one."""
    if context.interaction.message is None:
        await context.send(card, private=False)
    elif context.is_on_private_card:
        await context.publish(card)
    else:
        await context.reply.edit(await context.message(card, private=False))


async def _recap(screen: Recap, context: Context) -> Card:
    # A page ends where it did when the card was posted only if it is the public's card, with the same controls.
    viewer = None if screen.fitted else context.viewer
    head = await context.unfiltered_head()
    entry = head
    if screen.seq is not None and screen.seq != head.seq:
        try:
            entry = await context.services.store.entry(context.channel, screen.seq) or head
        except Unreadable:
            raise RuleError(Text("That step cannot be read. /table show has the game as it stands.")) from None
    card = await context.offloader.run_inline_or_in_thread(
        context.channel, entry.weight, lambda: action_card(entry.seen_by(viewer, head), context.services.offered)
    )
    if screen.fitted:
        card.fitted = screen
        # A later page has no controls, so it leaves a private first page in place.
        context.keeps_tapped_card = screen.page == 1
        return card
    if screen.seq is None and card.audience is None:
        # It is there to be played from, so its controls must be in view.
        card.fitted = Recap(seq=entry.seq, fitted=True)
        return card
    card.again = screen
    if entry is not head:
        card.groups = []
        card.buttons = []
    return card


async def _board(screen: Board, context: Context) -> Card:
    head = await context.head()
    if head.table is None:
        raise no_table(context.services.offered)
    card = await context.compute(board_card, head, screen)
    await context.compute(add_controls, card, head, (), context.services.offered)
    if not screen.picture or screen.page:
        return card
    if context.can_attach:
        picture = await context.compute(presenter_for(head.table.game).picture, head.table)
        card.file = await context.services.painter.paint(picture, context.channel, context.language)
    else:
        card.small_print.append(Text("The picture needs the Attach Files permission"))
    return card
