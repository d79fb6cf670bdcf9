"""The try-out's own messages: the welcome, and a private note. The bot knows nothing of either."""

from typing import Any

import discord

from bot.preview.openings import open_game
from bot.preview.world import World
from bot.simulator import Member
from data.errors import Unreadable
from engine.registry import GAMES

COMMAND = "/welcome"
_CONTINUE = "continue"
_TEXT = (
    "### Welcome to Shardkeeper\n"
    "This is the real bot in a simulated Discord. **Pick a game** to join one under way.\n"
    "- Hanna and Nate are made up, and you play both. **Viewing as**, at the top, switches seats.\n"
    "- Type `/help`, or any command as the manual prints it.\n"
    "- **Games**, at the top, brings this back."
)


class Welcome:
    def __init__(self, world: World) -> None:
        self._world, self._backend = world, world.simulator.env.backend
        self.message: int | None = None

    async def post(self) -> None:
        """There is one welcome, which moves to the end of the channel."""
        channel, text = self._world.channel.id, _TEXT
        rows = [_row(key, game.title, discord.ButtonStyle.primary) for key, game in GAMES.items()]
        if title := await self._current_game():
            rows.insert(0, _row(_CONTINUE, f"Continue {title}", discord.ButtonStyle.success))
            text += "\n-# A new game replaces the one that you have."
        if self.message in self._backend.messages.get(channel, {}):
            self._backend.delete_message(channel, self.message)
        self.message = self._backend.create_message(channel, self._backend.bot_user.id, text, components=rows).id

    async def choose(self, choice: str, player: Member) -> None:
        if choice == _CONTINUE:
            await player.slash(self._world.channel, "table show")
        else:
            await open_game(self._world, choice, player)

    async def _current_game(self) -> str | None:
        try:
            table = (await self._world.simulator.bot.services.store.head(self._world.channel.id)).table
        except Unreadable:
            # /table show says what is wrong with it.
            return "your game"
        return GAMES[table.game].title if table and not table.ended else None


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
    button = {"type": discord.ComponentType.button.value, "style": style.value, "label": label, "custom_id": choice}
    return {"type": discord.ComponentType.action_row.value, "components": [button]}
