"""The one error handler. Whatever went wrong, the user is answered in private."""

import contextlib
import logging

from discord import app_commands

from cogs.kit.cards import REFUSAL, Card, Choice
from cogs.kit.compose import action_card, refusal_card
from cogs.kit.reply import DISCORD_FAILURES, is_discords_fault
from cogs.kit.text import plain
from cogs.kit.visit import Visit
from data.errors import AlreadyTapped, DamagedKeepsake, NewerFormat, Redelivered, StoreError, Unconfirmed, Unreadable
from engine.errors import Lapsed, Question, RuleError

log = logging.getLogger(__name__)


async def answer_error(visit: Visit, error: Exception, asked: Choice | None = None) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    try:
        if isinstance(error, Lapsed | AlreadyTapped):
            await _bring_up_current_card(visit, error, asked)
        elif isinstance(error, RuleError):
            await _refuse(visit, error, asked)
        elif not isinstance(error, Redelivered):
            await _apologise(visit, error)
    except Exception as second:
        with contextlib.suppress(*DISCORD_FAILURES):
            await _apologise(visit, second)


def _stays(visit: Visit, asked: Choice | None) -> bool:
    return asked is not None and asked.stay and not visit.is_on_private_card


async def _bring_up_current_card(visit: Visit, error: Exception, asked: Choice | None) -> None:
    visit.private = not (isinstance(error, AlreadyTapped) and _stays(visit, asked))
    card = action_card(await visit.head())
    if (
        not visit.private
        and asked
        and any(each.stay for group in card.groups for each in getattr(group, "choices", ()))
    ):
        # The first half of the double tap has redrawn this card. Drawing it again is all the answer needed.
        await visit.reply.edit(await visit.message(card))
        return
    reason = "That button has been used." if isinstance(error, AlreadyTapped) else plain(str(error))
    card.lines.insert(0, f"⌛ {reason} Nothing changed, and this is where things stand.")
    await visit.whisper(card)


async def _refuse(visit: Visit, error: RuleError, asked: Choice | None) -> None:
    """A question is private too. On a shared card, two players' answers could not be told apart."""
    visit.private = True
    table = await visit.table_if_any() if error.options or error.pick else None
    if not isinstance(error, Question):
        await visit.send(refusal_card(error, table, asked), private=True)
        return
    await visit.whisper(refusal_card(error, table, asked, visit.home_of(asked)))


async def _apologise(visit: Visit, error: Exception) -> None:
    await visit.send(Card([f"⚠️ {_explain(visit, error)}"], REFUSAL), private=True)


def _explain(visit: Visit, error: Exception) -> str:
    match error:
        case Unconfirmed():
            log.warning("A commit in channel %s was not confirmed: %s", visit.channel, error)
            return "**Perhaps not saved.** I lost the database while saving. Check `/table log` before you try again."
        case StoreError():
            log.warning("The database failed in channel %s: %s", visit.channel, error)
            return "**Not saved.** The database is not available just now, so nothing changed. Try again in a moment."
        case NewerFormat():
            log.warning("Channel %s holds data from a newer release: %s", visit.channel, error)
            return "This was stored by a newer Shardkeeper, and it is untouched. Ask whoever runs the bot to upgrade."
        case DamagedKeepsake():
            log.warning("A keepsake of user %s or their server is unreadable: %s", visit.user, error)
            return f"{plain(str(error))} No game is affected."
        case Unreadable():
            log.warning("Channel %s holds unreadable data: %s", visit.channel, error)
            return (
                "What is stored here is damaged, and nothing changed. "
                "`/undo` goes back to the last good step, and `/table forget` starts afresh."
            )
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has changed since Discord last loaded it. Reload Discord and try again."
    if is_discords_fault(error):
        log.warning("Discord failed in channel %s: %s", visit.channel, error)
        return "Discord did not take that request. Try again in a moment."
    log.error("Unexpected error in channel %s", visit.channel, exc_info=error)
    return "Something went wrong on my side, and it has been logged. `/table show` has the table as it stands."
