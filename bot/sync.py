"""Registering the commands, only when they differ from what Discord has: it allows 200 creations a day."""

import logging
from http import HTTPStatus
from typing import Any

import discord
from discord.ext import commands

log = logging.getLogger(__name__)

_COMPARED = {
    *("name", "description", "type", "options", "choices", "value", "required", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
}


def essence(definition: Any) -> Any:
    """A definition without the ids that Discord adds, or the defaults that it leaves out."""
    if isinstance(definition, list):
        return [essence(each) for each in definition]
    if not isinstance(definition, dict):
        return definition
    kept = {name: value for name, value in definition.items() if name in _COMPARED and value is not False}
    return {name: essence(value) for name, value in kept.items() if value not in (None, [])}


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    registered = {each.name: essence(each.to_dict()) for each in await bot.tree.fetch_commands()}
    if registered == _wanted(bot):
        return
    try:
        await bot.tree.sync()
    except discord.HTTPException as refusal:
        if refusal.status != HTTPStatus.BAD_REQUEST:
            raise
        # The definitions are tested, so the likely cause is user installs. If it is not, this try fails too.
        bot.tree.allowed_installs.user = bot.tree.allowed_contexts.private_channel = False
        if registered != _wanted(bot):
            await bot.tree.sync()
        log.warning("User installs are off for this application. Turn them on under Installation in the portal.")
    else:
        log.info("Registered %d commands", len(bot.tree.get_commands()))


def _wanted(bot: commands.AutoShardedBot) -> dict[str, Any]:
    """Our definitions as `fetch_commands` would return them. It misreads install types, so both sides go through it."""
    no_state: Any = None
    wanted = {}
    for command in bot.tree.get_commands():
        definition: Any = {"id": 0, "application_id": 0, **command.to_dict(bot.tree)}
        wanted[command.name] = essence(discord.app_commands.AppCommand(data=definition, state=no_state).to_dict())
    return wanted
