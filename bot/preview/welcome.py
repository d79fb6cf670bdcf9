"""The try-out's own messages: the welcome, and a private note. The bot knows nothing of either."""

from typing import Any

import discord

from bot.preview.openings import briefing_of, open_game, titles
from bot.preview.world import World
from bot.simulator import Member
from cogs.kit.present.choices import Choice
from cogs.kit.present.screens import Recap
from cogs.kit.wire.custom_ids import CustomIds
from data.errors import Unreadable
from data.log.entry import Entry
from engine.registry import title_at

COMMAND = "/welcome"
OTHER_CHANNEL = "/channel"
LANGUAGE = "/language "
_BACK = "back"
_START = "start "
_TEXT = (
    "### Welcome to Shardkeeper\n"
    "This is the real bot in a simulated Discord. **Pick a game** to learn it in a few minutes.\n"
    "- Hanna and Nate are made up, and you play both. **Viewing as**, at the top, switches seats. "
    "Organiser can start a league.\n"
    "- Type `/help`, or any command as the manual prints it.\n"
    "- **Games**, at the top, brings this back. Beside it are a second channel, and the language."
)


class Welcome:
    def __init__(self, world: World) -> None:
        self._world = world
        self._backend = world.simulator.env.backend
        self.message: int | None = None
        self._channel = world.channel.id

    async def post(self) -> None:
        buttons = [_button(key, title, discord.ButtonStyle.primary) for key, title in titles().items()]
        # A message holds only five rows.
        rows = [_row_of(buttons[start : start + 2]) for start in range(0, len(buttons), 2)]
        if title := await self._current_game():
            # The bot answers this one itself, as it does on the pinned board.
            recap = CustomIds(Entry(), self._world.channel.id).write(Choice("", Recap()))
            rows.insert(0, _row(recap, f"Continue {title}", discord.ButtonStyle.success))
        self.message = self._show(_TEXT, rows)

    async def choose(self, choice: str, player: Member) -> None:
        if choice == _BACK:
            await self.post()
        elif choice in titles():
            await self._brief(choice)
        else:
            game = choice.removeprefix(_START)
            # It stays above the game, to be read again.
            self._show(_briefing(game), [])
            await open_game(self._world, game, player)

    async def _brief(self, game: str) -> None:
        text = _briefing(game)
        if title := await self._current_game():
            text += f"\n\n⚠️ This replaces {title} in this channel."
            start = _row(_START + game, "Replace it, and start", discord.ButtonStyle.danger)
            rows = [start, _row(_BACK, "Leave it as it is", discord.ButtonStyle.secondary)]
        else:
            rows = [_row(_START + game, "Start playing", discord.ButtonStyle.primary)]
        self.message = self._show(text, rows)

    def _show(self, text: str, rows: list[dict[str, Any]]) -> int:
        """Post a message in the place of the welcome, of which there is only one."""
        if self.message in self._backend.messages.get(self._channel, {}):
            self._backend.delete_message(self._channel, self.message)
        self._channel = self._world.channel.id
        self.message = None
        return self._backend.create_message(self._channel, self._backend.bot_user.id, text, components=rows).id

    async def _current_game(self) -> str | None:
        try:
            table = (await self._world.simulator.bot.services.store.head(self._world.channel.id)).table
        except Unreadable:
            # Its card says what is wrong with it.
            return "your game"
        return title_at(table) if table and not table.ended else None


def _briefing(game: str) -> str:
    return f"### {titles()[game]}\n{briefing_of(game)}"


def tell(world: World, member: Member, text: str) -> None:
    backend = world.simulator.env.backend
    backend.create_message(
        world.channel.id,
        backend.bot_user.id,
        text,
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={"user": {"id": str(member.id)}},
    )


def _row(choice: str, label: str, style: discord.ButtonStyle) -> dict[str, Any]:
    return _row_of([_button(choice, label, style)])


def _button(choice: str, label: str, style: discord.ButtonStyle) -> dict[str, Any]:
    return {"type": discord.ComponentType.button.value, "style": style.value, "label": label, "custom_id": choice}


def _row_of(buttons: list[dict[str, Any]]) -> dict[str, Any]:
    return {"type": discord.ComponentType.action_row.value, "components": buttons}
