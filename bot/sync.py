"""Registering the commands, only when they differ from what Discord has: it allows 200 creations a day."""

import asyncio
import logging
from collections.abc import Awaitable
from http import HTTPStatus
from typing import Any

import discord
from discord.app_commands import AppCommand
from discord.ext import commands
from discord.http import Route

from cogs.kit.wire.patience import with_timeout

log = logging.getLogger(__name__)

# How long start-up waits. After that, registering goes on beside the running bot.
START_UP_SECONDS = 5
# For one request, with discord.py's own retries and its waits for a rate limit.
REQUEST_SECONDS = 30

_COMPARED = {
    *("name", "description", "type", "options", "choices", "value", "required", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
}
_TRANSLATIONS = ("name_localizations", "description_localizations")


def essence(definition: Any) -> Any:
    """A definition without the ids that Discord adds, or the defaults that it leaves out."""
    if isinstance(definition, list):
        return [essence(each) for each in definition]
    if not isinstance(definition, dict):
        return definition
    translations = {name: definition[name] for name in _TRANSLATIONS if definition.get(name)}
    kept = {name: value for name, value in definition.items() if name in _COMPARED and value is not False}
    return {name: essence(value) for name, value in kept.items() if value not in (None, [])} | translations


async def sync_commands(bot: commands.AutoShardedBot) -> asyncio.Task[None]:
    """A failure is only logged, because the commands that Discord already has still work.

    Keep the task that this returns. It may still be running, and the event loop holds it only weakly.
    """
    task = asyncio.create_task(_sync(bot))
    try:
        await asyncio.wait([task], timeout=START_UP_SECONDS)
    except asyncio.CancelledError:
        task.cancel()
        raise
    if not task.done():
        log.warning("Discord is slow to register the commands. The bot is starting meanwhile.")
    return task


async def _sync(bot: commands.AutoShardedBot) -> None:
    registered = None
    # Any exception, since an answer that is not Discord's, such as a proxy's page, can raise any.
    try:
        registered = {each.name: essence(each.to_dict()) for each in await _listed(bot, _fetch(bot))}
    except Exception as error:
        # Sending them blind is safe: only a command that is new counts as a creation.
        log.warning("Could not read which commands are registered, so all will be sent: %s.", _reason(error))
    try:
        if not registered or registered != await _wanted(bot):
            await _register(bot, registered)
    except Exception as error:
        if registered:
            level, outcome = logging.WARNING, "Those registered earlier still work, but may be out of date."
        elif registered is None:
            level, outcome = logging.WARNING, "Any registered earlier still work. On a first start there are none."
        else:
            level, outcome = logging.ERROR, "NO COMMANDS ARE REGISTERED, so nobody can use the bot."
        log.log(level, "Could not register the commands: %s. %s Restart to try again.", _reason(error), outcome)


async def _fetch(bot: commands.AutoShardedBot) -> list[AppCommand]:
    """Discord leaves the translations out unless it is asked for them, which `fetch_commands` does not do."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=bot.application_id)
    definitions = await bot.http.request(route, params={"with_localizations": "true"})
    return [AppCommand(data=each, state=bot._connection) for each in definitions]


async def _register(bot: commands.AutoShardedBot, registered: dict[str, Any] | None) -> None:
    try:
        await _listed(bot, bot.tree.sync())
    except discord.HTTPException as refusal:
        if refusal.status != HTTPStatus.BAD_REQUEST:
            raise
        # The definitions are tested, so the likely cause is user installs. If it is not, this try fails too.
        bot.tree.allowed_installs.user = bot.tree.allowed_contexts.private_channel = False
        if registered != await _wanted(bot):
            await _listed(bot, bot.tree.sync())
        log.warning("User installs are off for this application. Turn them on under Installation in the portal.")
    else:
        log.info("Registered %d commands", len(bot.tree.get_commands()))


async def _listed(bot: commands.AutoShardedBot, request: Awaitable[list[AppCommand]]) -> list[AppCommand]:
    """The commands that Discord has, whose ids the bot hears of in order to mention them."""
    listed = await with_timeout(request, bot, REQUEST_SECONDS)
    bot.dispatch("commands_listed", listed)
    return listed


def _reason(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return str(error)
    return " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(".:")


async def _wanted(bot: commands.AutoShardedBot) -> dict[str, Any]:
    """Our definitions as `_fetch` would return them. It misreads install types, so both sides go through it."""
    no_state: Any = None
    wanted = {}
    for command in bot.tree.get_commands():
        translator = bot.tree.translator
        sent = await command.get_translated_payload(bot.tree, translator) if translator else command.to_dict(bot.tree)
        definition: Any = {"id": 0, "application_id": 0, **sent}
        wanted[command.name] = essence(discord.app_commands.AppCommand(data=definition, state=no_state).to_dict())
    return wanted
