"""The one error handler. Whatever went wrong, the user is answered in private."""

import contextlib
import logging

from discord import app_commands

from cogs.kit.present.blocks import Caution
from cogs.kit.present.cards import REFUSAL, Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.compose import action_card, refusal_card
from cogs.kit.present.markdown import Markdown, message_of
from cogs.kit.runtime._reports import report
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.lateness import Expired
from cogs.kit.wire.reply import _ALREADY_ACKNOWLEDGED, DISCORD_FAILURES, is_discords_fault
from data.errors import AlreadyTapped, DamagedSavedItem, NewerFormat, Redelivered, StoreError, Unconfirmed, Unreadable
from engine.base.errors import Lapsed, Question, RuleError
from engine.base.wording import Text, sentences

log = logging.getLogger(__name__)

_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


async def answer_error(context: Context, error: Exception, asked: Choice | None = None) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    context = context.answering(private=True)
    try:
        if isinstance(error, Lapsed | AlreadyTapped):
            await _bring_up_current_card(context, error)
        elif isinstance(error, RuleError):
            await _refuse(context, error, asked)
        elif isinstance(error, Expired):
            log.warning(
                "An interaction in channel %s came too late to answer, and is dropped",
                context.channel,
                extra={"cause": "late"},
            )
        elif getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED:
            log.info(
                "Another process answered in channel %s. Outside a deploy, is the bot running twice?", context.channel
            )
        elif not isinstance(error, Redelivered):
            await _apologise(context, error)
    except Exception as second:
        with contextlib.suppress(*DISCORD_FAILURES):
            await _apologise(context, second)


async def _bring_up_current_card(context: Context, error: Exception) -> None:
    # The first half of a double tap has redrawn the turn's card. Drawing it again is all the answer needed.
    if isinstance(error, AlreadyTapped) and await context.redraw_tapped_card():
        return
    card = await context.compute(action_card, await context.head(), context.services.offered)
    reason = Text("That button has been used.") if isinstance(error, AlreadyTapped) else message_of(str(error))
    card.lines.insert(0, Caution(Text("⌛ {reason} Nothing changed, and this is where things stand.", reason=reason)))
    await context.answer_privately(context.addressed(card))


async def _refuse(context: Context, error: RuleError, asked: Choice | None) -> None:
    """Refuse or ask, in private. On a shared card, two players' answers could not be told apart."""
    table = await context.table_if_any()
    card = context.addressed(await context.compute(refusal_card, error, table, asked))
    if isinstance(error, Question):
        await context.answer_privately(card)
    else:
        await context.send(_with_reopening(context, card), private=True)


def _with_reopening(context: Context, card: Card) -> Card:
    if context.reopen:
        card.buttons.append(context.reopen)
    return card


async def _apologise(context: Context, error: Exception) -> None:
    reference = report(context, error, _cause_of(error))
    card = Card([Caution(Text("⚠️ {problem}", problem=_explain(error))), reference], REFUSAL)
    await context.send(_with_reopening(context, card), private=True)


def _cause_of(error: Exception) -> str:
    if isinstance(error, StoreError):
        return "database"
    if isinstance(error, Unreadable):
        return "unreadable"
    return "discord" if isinstance(error, _OUTDATED) or is_discords_fault(error) else "bug"


def _explain(error: Exception) -> Text:
    """Say what an error means for the user."""
    match error:
        case Unconfirmed():
            return Markdown(
                "**Perhaps not saved.** I lost the database while saving. Check `/table log` before you try again."
            )
        case StoreError():
            return Markdown(
                "**Not saved.** The database is not available just now, so nothing changed. Try again in a moment."
            )
        case NewerFormat():
            return Text(
                "This was stored by a newer Shardkeeper, and it is untouched. Ask whoever runs the bot to upgrade."
            )
        case DamagedSavedItem():
            return sentences(message_of(str(error)), Text("No game is affected."))
        case Unreadable():
            return Markdown(
                "What is stored here is damaged, and nothing changed. "
                "`/undo` goes back to the last good step, and `/table forget` starts afresh."
            )
    if isinstance(error, _OUTDATED):
        return Text("That command has changed since Discord last loaded it. Reload Discord and try again.")
    if is_discords_fault(error):
        return Text("Discord did not take that request. Try again in a moment.")
    return Markdown(
        "Something went wrong on my side, and it has been logged. `/table show` has the table as it stands."
    )
