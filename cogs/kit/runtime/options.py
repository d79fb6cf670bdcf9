"""Command options: their limits, and suggestions as the user types."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from cogs.kit.present.choices import MENU_SIZE
from cogs.kit.runtime.context import Context
from data.errors import StoreError, Unreadable
from data.keeping.library import SavedKind
from engine.base.errors import RuleError
from engine.base.limits import STAT_MAX
from engine.base.names import fold
from engine.base.wording import say
from engine.core.game import AnyGame
from engine.core.table import AnyTable, Table, TableT, Thing

log = logging.getLogger(__name__)

# Wider than a name, so that one too long is refused with its reason instead of being cut short.
NameText = app_commands.Range[str, 1, 200]
LongText = app_commands.Range[str, 1, 2_000]
Number = app_commands.Range[int, -STAT_MAX, STAT_MAX]
PRIVATE = {"private": True}
# These describe options, which Discord translates.
ROLLED = "The faces of real dice, in order"  # not a message
PLAYER = "Who this is for, if not you"  # not a message

Source = Callable[[Context], Awaitable[Iterable[str]]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
# Suggestions cannot be deferred, so a slow database gives none rather than a missed deadline.
_PATIENCE_SECONDS = 2
_VALUE_LENGTH = 100


def suggest(source: Source, *, several: bool = False) -> Completer:
    """Make an option's suggestions. One that is a `Text` is shown in the user's language, and sent in English.

    With `several`, the option is a comma-separated list and its last entry is completed.
    """

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        context = Context.of(interaction)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                known = list(dict.fromkeys(await source(context)))
        except (TimeoutError, StoreError, Unreadable, RuleError):
            known = []
        except Exception:
            log.exception("Suggestions failed in channel %s", interaction.channel_id)
            known = []
        *done, last = [part.strip() for part in typed.split(",")] if several else [typed]
        wanted = fold(last)
        taken = set(map(fold, done))
        language = await context.services.languages.ready(context._language_for(private=True))
        labels = {name: say(name, language) for name in known if fold(name) not in taken}
        fits = [name for name, label in labels.items() if wanted in fold(label) or wanted in fold(name)]
        fits.sort(key=lambda name: not fold(labels[name]).startswith(wanted))
        entries = [(", ".join([*done, labels[name]]), ", ".join([*done, name])) for name in fits]
        short = [entry for entry in entries if max(map(len, entry)) <= _VALUE_LENGTH]
        return [app_commands.Choice(name=label, value=value) for label, value in short[:MENU_SIZE]]

    return complete


async def table_for(context: Context) -> AnyTable | None:
    """Return the table as this user may see it. A keystroke does not wait to confirm that it is the newest."""
    return (await context.known_head()).seen_by(context.actor).table


def from_table(sort: type[TableT], listing: Callable[[TableT, Context], Iterable[Thing | str]]) -> Source:
    """Suggest names from the channel's table, if it is of this sort. The user's own pieces come first."""

    async def source(context: Context) -> list[str]:
        if not isinstance(table := await table_for(context), sort):
            return []
        own = {player.id for player in table.players if player.user == context.user}
        found = sorted(listing(table, context), key=lambda each: getattr(each, "owner", None) not in own)
        labels = table.labels()
        return [each if isinstance(each, str) else labels[each.id] for each in found]

    return source


def from_saved(saved_kind: SavedKind[Any], *always: str) -> Source:
    async def source(context: Context) -> list[str]:
        return [*map(str, await context.services.library.names(saved_kind, context.user)), *always]

    return source


def fixed(*words: str) -> Source:
    async def source(context: Context) -> Iterable[str]:
        return words

    return source


def combined(*sources: Source) -> Source:
    async def source(context: Context) -> list[str]:
        return [name for each in sources for name in await each(context)]

    return source


def _offer_games(command: app_commands.Command[Any, ..., Any], games: Mapping[str, AnyGame]) -> None:
    # discord.py has no public way to give one cog's command its own choices.
    command._params["game"] = replace(
        command._params["game"],
        choices=[
            app_commands.Choice(name=app_commands.locale_str(game.label), value=key) for key, game in games.items()
        ],
    )


def given(context: Context, option: str) -> str:
    """Return what the user has put in another option so far."""
    return str(getattr(context.interaction.namespace, option, None) or "")


def on_any_table(listing: Callable[[AnyTable, Context], Iterable[Thing | str]]) -> Completer:
    return suggest(from_table(Table, listing))


PLAYERS = on_any_table(lambda table, _: [player.name for player in table.players])
PIECES = on_any_table(lambda table, _: table.pieces)
