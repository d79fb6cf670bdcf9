"""Turning away those whom the host has blocked. It asks nothing of the database."""

import contextlib
from collections.abc import Mapping

import discord

from cogs.kit.present.blocks import Caution
from cogs.kit.present.cards import REFUSAL, Card
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.wire import custom_ids
from cogs.kit.wire.reply import DISCORD_FAILURES

# A block takes away nobody's right to have their data deleted.
_OPEN_COMMAND = "/forget-me"
_OPEN_BUTTON = "ForgetMe"


def is_blocked(context: Context) -> bool:
    blocked = context.services.blocked
    return (context.user in blocked or context.interaction.guild_id in blocked) and not _is_open_to_all(context)


async def turn_away(context: Context) -> None:
    with contextlib.suppress(*DISCORD_FAILURES):
        if context.interaction.type is discord.InteractionType.autocomplete:
            await context.reply.suggest_nothing()
            return
        if context.user in context.services.blocked:
            reason = Markdown("Whoever runs this bot has blocked you. `/forget-me` still deletes your data.")
        else:
            reason = Markdown("Whoever runs this bot has blocked this server. `/forget-me` still deletes your data.")
        card = Card([Caution(reason)], REFUSAL)
        if address := context.services.report_to:
            card.lines.append(Caution(Markdown("If that is a mistake, tell them: `{address}`", address=address)))
        message = await context.message(card, private=True)
        await context.reply.send(message, private=True)


def _is_open_to_all(context: Context) -> bool:
    data: Mapping[str, object] = context.interaction.data or {}
    try:
        return custom_ids.read(str(data.get("custom_id", ""))).choice.does.kind == _OPEN_BUTTON
    except ValueError:
        return context.asked_for == _OPEN_COMMAND
