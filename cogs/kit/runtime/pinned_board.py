"""The pinned board, which keeps itself current. No reply waits for it."""

import asyncio
import contextlib
import logging
from dataclasses import dataclass, replace

import discord
from cachetools import LRUCache

from cogs.kit.present.cards import Choice
from cogs.kit.present.compose import board_card
from cogs.kit.present.screens import Board, Recap
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import Message, lay_out
from cogs.kit.wire.reply import DISCORD_FAILURES
from data.errors import StoreError, Unreadable
from data.store import BoardPost, Store

log = logging.getLogger(__name__)

# PinnedBoards share Discord's 50 requests a second with nothing urgent, and the process with replies that are.
_AT_ONCE = 4
_FLUSH_SECONDS = 5
_UNKNOWN_MESSAGE = 10008
_TOO_MANY_PINS = 30003
_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}
_PIN = "Pin Messages"


@dataclass(frozen=True, slots=True)
class BoardRequest:
    """What a board needs of the newest interaction. All of it would fill memory when boards fall behind."""

    guild: int | None
    is_thread: bool
    granted: discord.Permissions
    followup: discord.Webhook


class PinnedBoards:
    def __init__(self, client: discord.Client, store: Store, delay: float) -> None:
        self._client, self._store, self._delay = client, store, delay
        self._due: dict[int, BoardRequest] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._drawn: LRUCache[int, int] = LRUCache(5_000)
        # PinnedBoards that are posted but not yet on record, so that a failed save does not lead to a second one.
        self._unsaved: LRUCache[int, BoardPost] = LRUCache(5_000)
        self._turns = asyncio.Semaphore(_AT_ONCE)

    def touch(self, interaction: discord.Interaction, *, even_if_unchanged: bool = False) -> None:
        """Redraw the channel's board soon. Changes that come close together share one edit."""
        channel = interaction.channel_id
        if channel is None or not _can_keep_a_board(interaction):
            return
        if even_if_unchanged:
            self._drawn.pop(channel, None)
        is_thread = isinstance(interaction.channel, discord.Thread)
        self._due[channel] = BoardRequest(
            interaction.guild_id, is_thread, interaction.app_permissions, interaction.followup
        )
        self._schedule(channel)

    async def flush(self) -> None:
        """Draw what is due now, for shutdown."""
        self._delay = 0
        for channel in list(self._timers):
            self._start(channel)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_SECONDS):
                while self._tasks:
                    await asyncio.wait(self._tasks.values())

    async def take_down(self, channel: int, board: int | None) -> None:
        self._drawn.pop(channel, None)
        self._unsaved.pop(channel, None)
        if board:
            with contextlib.suppress(*DISCORD_FAILURES):
                await self._client.get_partial_messageable(channel).get_partial_message(board).delete()

    def _schedule(self, channel: int) -> None:
        if channel not in self._due or channel in self._timers or channel in self._tasks:
            return
        if self._delay:
            self._timers[channel] = asyncio.get_running_loop().call_later(self._delay, self._start, channel)
        else:
            self._start(channel)

    def _start(self, channel: int) -> None:
        if timer := self._timers.pop(channel, None):
            timer.cancel()
        self._tasks[channel] = asyncio.create_task(self._keep(channel))

    async def _keep(self, channel: int) -> None:
        try:
            async with self._turns:
                await self._redraw(channel, self._due.pop(channel))
        except (*DISCORD_FAILURES, StoreError, Unreadable) as error:
            log.warning("The board in channel %s waits for the next action: %s", channel, error)
        except Exception:
            log.exception("The board in channel %s could not be drawn", channel)
        del self._tasks[channel]
        # A change that came during the edit needs another.
        self._schedule(channel)

    async def _redraw(self, channel: int, request: BoardRequest) -> None:
        head = (await self._store.head(channel)).seen_by(None)
        card = board_card(head, Board(picture=False))
        # Its buttons name no action, because a board is always a moment behind.
        card.buttons = [Choice("Controls", Recap(), "main"), Choice("Picture", Board())]
        card.small_print.append("This board keeps itself current")
        if self._drawn.get(channel) == (look := hash(tuple(card.lines))):
            return
        if (stored := await self._store.board(channel)) is None:
            return
        post, lacks = await self._post(
            channel, request, self._unsaved.get(channel, stored), lay_out(card, CustomIds(head, channel))
        )
        is_news = lacks is not None and lacks not in post.warned.split(",")
        if is_news:
            post = replace(post, warned=f"{post.warned},{lacks}")
        if post != stored:
            self._unsaved[channel] = post
            await self._store.save_board(channel, post)
            self._unsaved.pop(channel, None)
        self._drawn[channel] = look if lacks in (None, _PIN) else 0
        if is_news:
            what = "pin the board" if lacks == _PIN else "keep a board"
            await request.followup.send(
                f"I need the **{lacks}** permission to {what} here. The game goes on, and `/table show` always has it."
            )

    async def _post(
        self, channel_id: int, request: BoardRequest, post: BoardPost, message: Message
    ) -> tuple[BoardPost, str | None]:
        """Edit, post and pin as needed. Returns where the board now is, and any permission that was lacking."""
        channel = self._client.get_partial_messageable(channel_id, guild_id=request.guild)
        in_guild, granted = request.guild is not None, request.granted
        sending = "send_messages_in_threads" if request.is_thread else "send_messages"
        # A refused request counts against the bot, so what is known to be missing is not tried.
        if lacks := next(
            (p for p in ("view_channel", sending, "embed_links") if in_guild and not getattr(granted, p)), None
        ):
            return post, _PERMISSIONS[lacks]
        try:
            if post.message and not await _edited(channel.get_partial_message(post.message), message):
                post = replace(post, message=None, pinned=False)
            if post.message is None:
                post = replace(post, message=(await channel.send(**message.to_send(), silent=True)).id)
        except discord.Forbidden:
            return post, _PERMISSIONS[sending]
        if post.pinned or post.message is None:
            return post, None
        if in_guild and not granted.pin_messages:
            return post, _PIN
        try:
            await channel.get_partial_message(post.message).pin()
        except discord.Forbidden:
            return post, _PIN
        except DISCORD_FAILURES as error:
            log.warning("The board in channel %s is not pinned: %s", channel_id, error)
            return replace(post, pinned=getattr(error, "code", None) == _TOO_MANY_PINS), None
        return replace(post, pinned=True), None


async def _edited(board: discord.PartialMessage, message: Message) -> bool:
    try:
        await board.edit(embeds=message.embeds, view=message.view, allowed_mentions=discord.AllowedMentions.none())
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
        return False
    return True


def _can_keep_a_board(interaction: discord.Interaction) -> bool:
    """Installed only to a user's account, the bot can answer but not post, except in its own DMs."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    return interaction.is_guild_integration() or interaction.client.get_guild(interaction.guild_id) is not None
