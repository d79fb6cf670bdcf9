"""Which messages answer what the viewer just did, and so must come into view."""

from collections.abc import Mapping, Sequence

import discord
from simcord.backend.models import Message
from simcord.components import walk_components


def looks_of(messages: Sequence[Message]) -> dict[int, str]:
    return {each.id: repr((each.content, each.embeds, each.components, each.attachments)) for each in messages}


def replies_among(messages: Sequence[Message], before: Mapping[int, str], tapped: int | None) -> list[int]:
    """The most important first. `messages` is what the viewer sees now, and `before` how it all looked."""
    now = looks_of(messages)
    newest_first = [each for each in reversed(messages) if not _is_upkeep(each)]
    new = [each for each in newest_first if each.id not in before]
    new.sort(key=lambda each: (not each.is_ephemeral, not _has_controls(each)))
    # A card that was edited and has no controls left has only shrunk to its record.
    redrawn = [each for each in newest_first if before.get(each.id, now[each.id]) != now[each.id]]
    redrawn = sorted(filter(_has_controls, redrawn), key=lambda each: each.id != tapped)
    replies = [each.id for each in (*new, *redrawn)]
    if tapped is not None and tapped in now and tapped not in replies:
        replies.append(tapped)
    return replies


def current_card(messages: Sequence[Message]) -> list[int]:
    """Where to look when there is no reply to show."""
    cards = [each.id for each in messages if _has_controls(each) and not _is_upkeep(each)]
    return cards[-1:] or [each.id for each in messages[-1:]]


def _is_upkeep(message: Message) -> bool:
    """The pinned board, and Discord's notice of the pin."""
    return message.pinned or message.type == discord.MessageType.pins_add.value


def _has_controls(message: Message) -> bool:
    return any("custom_id" in each for each in walk_components(message.components))
