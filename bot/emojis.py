"""Registering the pictures of dice as the application's emojis. Until that is done, cards have words."""

import logging
from http import HTTPStatus

import discord

from cogs.kit.drawing.emojis import DRAWINGS
from cogs.kit.runtime.services import Services
from cogs.kit.wire.patience import with_timeout

log = logging.getLogger(__name__)

# Raise this with any change to a drawing. The earlier emojis are left, since posted cards still show them.
_EDITION = "_1"
# These routes have long rate limits, which discord.py waits out.
_REQUEST_SECONDS = 600


async def register_emojis(client: discord.Client, services: Services) -> None:
    """Learn which emojis the application has, and upload those that it lacks. A failure is only logged."""
    known = services.mentions.emojis
    # Any exception, since an answer that is not Discord's, such as a proxy's page, can raise any.
    try:
        await _learn(client, known)
        for name in DRAWINGS:
            if name not in known:
                await _upload(client, known, name, await services.painter.emoji(name))
    except Exception as error:
        missing = len(DRAWINGS.keys() - known.keys())
        log.warning("%d pictures of dice are not registered, so words take their place: %r", missing, error)


async def _learn(client: discord.Client, known: dict[str, str]) -> None:
    for emoji in await with_timeout(client.fetch_application_emojis(), client, _REQUEST_SECONDS):
        if emoji.name.endswith(_EDITION):
            known.setdefault(emoji.name.removesuffix(_EDITION), str(emoji))


async def _upload(client: discord.Client, known: dict[str, str], name: str, image: bytes) -> None:
    request = client.create_application_emoji(name=name + _EDITION, image=image)
    try:
        known[name] = str(await with_timeout(request, client, _REQUEST_SECONDS))
    except discord.HTTPException as refusal:
        if refusal.status != HTTPStatus.BAD_REQUEST:
            raise
        # Discord takes a name once, so another process that is starting may have been first.
        await _learn(client, known)
        if name not in known:
            raise
