"""What users and servers save outside any table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from cogs.kit.present.blocks import Block, Result, Status
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, bullet, names
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation
from data.keeping.library import DEFAULTS, SavedKind, ServerDefaults, StoredItem
from engine.base.errors import RuleError
from engine.base.wording import Text
from engine.core.settings import _value_in_words, chosen_settings
from engine.registry import GAMES

_MOST_NAMED = 10


class Restore(Operation):
    """Puts back what was saved over. The button itself holds the old ones, so a later save cannot lose them."""

    kind = "Restore"
    saved_kind: ClassVar[SavedKind[Any]]

    items: tuple[StoredItem, ...]

    @classmethod
    async def save(cls, context: Context, items: Sequence[StoredItem]) -> tuple[list[StoredItem], list[Choice]]:
        """Save items. Return what they replaced, and a button that brings it back if it was any different."""
        await context.require_alive()
        replaced = await context.services.library.put(cls.saved_kind, context.user, items)
        bodies = {item.body for item in items}
        lost = tuple(old for old in replaced if old.body not in bodies)
        return replaced, cls(items=lost).buttons()

    def buttons(self) -> list[Choice]:
        label = Text.plural("Bring the old one back", "Bring the {count} old ones back", count=len(self.items))
        return [Choice(label, self)] if self.items else []

    async def perform(self, context: Context) -> Card:
        _, buttons = await self.save(context, self.items)
        if len(self.items) <= _MOST_NAMED:
            restored = Text("I have put back {names} as before.", names=names(item.name for item in self.items))
        else:
            restored = Text("I have put back all {count} as before.", count=len(self.items))
        return Card([Result(restored)], buttons=[replace(each, label=Text("Swap again")) for each in buttons])


async def save_server_defaults(context: Context, *, clear: bool) -> None:
    guild = context.interaction.guild_id
    granted = context.interaction.permissions
    if guild is None or not (granted.manage_guild or granted.manage_channels):
        raise RuleError(Text("Defaults belong to a server, and need Manage Server or Manage Channels there."))
    table = await context.table()
    game = GAMES[table.game]
    settings = {} if clear else chosen_settings(game.settings, table.settings, game.defaults)
    await context.require_alive()
    await context.services.library.save(DEFAULTS, guild, [ServerDefaults(name=game.key, settings=settings)])
    lines: list[Block] = [Result(Text("New games of {game} on this server start with:", game=game.title))]
    lines += [
        Status(Markdown("- {setting}: **{value}**", setting=name, value=_value_in_words(name, value)))
        for name, value in settings.items()
    ]
    if not settings:
        lines.append(Status(bullet(Text("the game's own defaults"))))
    await context.answer_privately(Card(lines))
