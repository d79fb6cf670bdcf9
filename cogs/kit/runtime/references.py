"""What Discord itself turns into a name, a time or a link. None of it is translated or escaped."""

import re

from cogs.kit.present.markdown import markdown_of
from engine.base.wording import Series, Text


def user_mention(user: int) -> Text:
    return _as_it_is(f"<@{user}>")


def _mentioned_in(typed: str) -> int | None:
    """Return the user whose mention a text option was given."""
    found = re.fullmatch(r"<@!?(\d{1,20})>", typed.strip())
    return int(found[1]) if found else None


def channel_mention(channel: int) -> Text:
    return _as_it_is(f"<#{channel}>")


def time_ago(at: int) -> Text:
    return _as_it_is(f"<t:{at}:R>")


def address_of(guild: int | None, channel: int, message: int | None) -> Text:
    """Return the address of a message, or with none, of its channel."""
    address = f"https://discord.com/channels/{guild or '@me'}/{channel}"
    return _as_it_is(f"{address}/{message}" if message else address)


def _as_it_is(markup: str) -> Text:
    return Series("", [markdown_of(markup)])
