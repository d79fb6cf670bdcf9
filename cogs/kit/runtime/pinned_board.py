"""The pinned board, which keeps itself current. No reply waits for it, and no board for another's request."""

import asyncio
import contextlib
import logging
from dataclasses import dataclass, replace

import discord
from cachetools import LRUCache

from cogs.kit.drawing.painter import Painter
from cogs.kit.present.battle_map import MapPicture
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.compose import board_card
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Board, Recap
from cogs.kit.runtime._languages import Languages
from cogs.kit.runtime.background import Debouncer, RateLimiter
from cogs.kit.runtime.channel_permissions import PINS_FULL, ChannelPermissions, Obstacle, is_old, keeps_a_board
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import Message, lay_out
from cogs.kit.wire.mentions import Mentions
from cogs.kit.wire.patience import with_timeout
from cogs.kit.wire.reply import DISCORD_FAILURES, level_of
from data.errors import Unreadable
from data.log._stale_boards import marks_in, unmark
from data.log.entry import Entry
from data.log.store import BoardPost, Store
from data.workers.offload import LARGE
from engine.base.wording import Text

log = logging.getLogger(__name__)

# Boards share the database and the process with replies, which are more urgent.
_DRAWN_AT_ONCE = 4
# A message over an hour old takes 3 edits in 6 seconds.
_OLD_EDIT_SECONDS = 2.1
_RETRY_SECONDS = 15
_RETRIES = 3
_UNKNOWN_MESSAGE = 10008
_TOO_MANY_PINS = 30003
_TOO_MANY_OLD_EDITS = 30046
_REMEMBERED = 5_000


@dataclass(frozen=True, slots=True)
class BoardRequest:
    """What a board needs of the newest interaction. All of it would fill memory when boards fall behind.

    With no `followup` there was no interaction, and only a board that is up already is edited.
    """

    reach: ChannelPermissions
    followup: discord.Webhook | None
    interaction: int = 0
    retries: int = 0


class PinnedBoards:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        delay: float,
        pace: RateLimiter | None = None,
        painter: Painter | None = None,
        languages: Languages | None = None,
        mentions: Mentions | None = None,
    ) -> None:
        self._mentions = mentions
        self._client = client
        self._store = store
        self._limiter = pace or RateLimiter(client)
        self._languages = languages or Languages(client)
        self._painter = painter or Painter()
        self._debouncer = Debouncer("The board", self._keep, delay)
        self._due: dict[int, BoardRequest] = {}
        self._drawn: LRUCache[int, int] = LRUCache(_REMEMBERED)
        # Boards that are posted but not yet on record, so that a failed save does not lead to a second one.
        # Each comes with what was on record then.
        self._unsaved: LRUCache[int, tuple[BoardPost, BoardPost]] = LRUCache(_REMEMBERED)
        # Channels whose boards may show what has been deleted.
        self._stale: set[int] = set()
        # What Discord has refused. It is not asked again until the channel's permissions change.
        self._refused: LRUCache[int, tuple[ChannelPermissions, Obstacle]] = LRUCache(_REMEMBERED)
        self._drawing = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self._drawing_a_large_one = asyncio.Lock()

    def touch(self, interaction: discord.Interaction, *, even_if_unchanged: bool = False) -> None:
        """Redraw the channel's board soon. Changes that come close together share one edit."""
        channel = interaction.channel_id
        if channel is None or not keeps_a_board(interaction):
            return
        if even_if_unchanged:
            self.try_again(channel)
        self._due[channel] = BoardRequest(ChannelPermissions.of(interaction), interaction.followup, interaction.id)
        self._debouncer.ask(channel)

    def refresh(self, channel: int) -> None:
        """Redraw a board whose table was changed from another channel. A stale one that cannot be is deleted."""
        self._stale.add(channel)
        self._due.setdefault(channel, BoardRequest(ChannelPermissions(), None))
        self._debouncer.ask(channel)

    def try_again(self, channel: int) -> None:
        """Forget what was drawn and refused, since whatever was in the board's way may have gone."""
        self._drawn.pop(channel, None)
        self._refused.pop(channel, None)

    def is_shut_out(self, interaction: discord.Interaction) -> bool:
        """Return whether Discord has refused a post in an interaction's channel, as its permissions now are."""
        refusal = self._refusal(interaction.channel_id or 0, ChannelPermissions.of(interaction))
        return refusal is not None and not refusal.only_pinning

    async def flush(self) -> None:
        """Draw what is due now, for shutdown."""
        await self._debouncer.flush()

    async def take_down(self, channel: int, board: int | None) -> None:
        self.try_again(channel)
        self._unsaved.pop(channel, None)
        if board:
            with contextlib.suppress(*DISCORD_FAILURES):
                await self._delete(channel, board)
                marks = await marks_in(self._store.database, channel)
                await unmark(self._store.database, channel, [mark for mark in marks if marks[mark] == board])

    async def _delete(self, channel: int, board: int) -> None:
        try:
            await self._limiter.ask(self._client.get_partial_messageable(channel).get_partial_message(board).delete)
        except discord.NotFound:
            return
        except discord.Forbidden:
            log.warning("A board in channel %s is out of date, and Discord does not let me delete it", channel)

    async def _keep(self, channel: int) -> None:
        if (request := self._due.pop(channel, None)) is None:
            return
        try:
            await (self._renew if channel in self._stale else self._redraw)(channel, request)
        except _EditHeldUp:
            if request.retries < _RETRIES:
                self._due.setdefault(channel, replace(request, retries=request.retries + 1))
                self._debouncer.ask(channel, _RETRY_SECONDS)
            raise

    async def _renew(self, channel: int, request: BoardRequest) -> None:
        """Leave no board in the channel that shows what has been deleted."""
        self._stale.discard(channel)
        self.try_again(channel)
        marks = await marks_in(self._store.database, channel)
        try:
            current = await self._redraw(channel, request)
        except _EditHeldUp:
            self._stale.add(channel)
            raise
        except (discord.HTTPException, Unreadable) as error:
            # An archived thread takes no edit, but lets a message be deleted. The next action posts a board again.
            log.log(level_of(error), "The board in channel %s cannot be redrawn: %s", channel, error)
            current = None
        for board in set(marks.values()) - {current}:
            await self._delete(channel, board)
        if marks:
            await unmark(self._store.database, channel, marks)

    def _turn_if_large(self, channel: int) -> contextlib.AbstractAsyncContextManager[None]:
        """Draw boards that may be large one at a time. `/forget-me` makes many due at once.

        Their threads would finish no sooner together, and the event loop waits for each and for the collector.
        """
        head = self._store.cached(channel)
        return contextlib.nullcontext() if head and head.weight <= LARGE else self._drawing_a_large_one

    async def _redraw(self, channel: int, request: BoardRequest) -> int | None:
        """Return the board's message, if it has been drawn."""
        async with self._turn_if_large(channel), self._drawing:
            # Thousands of boards can be due at once, and drawn ones would fill memory while they waited.
            await self._limiter.has_room()
            head = await self._store.head(channel)
            card, battle_map = await self._store.offloader.run_inline_or_in_thread(
                channel, head.weight, _board_of, head
            )
            if (granted := request.reach.granted) is not None and not granted.attach_files:
                battle_map = None
            language = await self._languages.in_channel(channel, head.table)
            look = hash((tuple(card.lines), battle_map, language))
            if self._drawn.get(channel) == look or (stored := await self._store.board(channel)) is None:
                return None
            card.file = await self._painter.map(battle_map, channel, language) if battle_map else None
            ids = CustomIds(head, channel)
            message = await self._store.offloader.run_inline_or_in_thread(
                channel, head.weight, lay_out, card, ids, self._mentions, language
            )
        known, stored = self._unsaved.get(channel, (stored, stored))
        posted, obstacle = await self._post(channel, request, known, message)
        is_drawn = obstacle is None
        # On record before it is pinned, so that of two processes' boards only one ever is.
        if not await self._save(channel, request, posted, stored):
            return None
        post, obstacle = await self._pin(channel, request, posted) if is_drawn else (posted, obstacle)
        if not await self._save(channel, request, post, posted):
            return None
        self._drawn[channel] = look if is_drawn else 0
        if obstacle and (followup := request.followup) and obstacle.key not in post.warned.split(","):
            await with_timeout(followup.send(obstacle.text(self._client.application_id or 0, language)))
            await self._save(channel, request, replace(post, warned=f"{post.warned},{obstacle.key}"), post)
        if post.message and is_old(post.message, request.interaction):
            await asyncio.sleep(max(0, _OLD_EDIT_SECONDS - self._debouncer.delay))
        return post.message if is_drawn else None

    async def _save(self, channel: int, request: BoardRequest, post: BoardPost, stored: BoardPost) -> bool:
        """Store where the board is. If the games are deleted, or another process was first, take it down instead."""
        if post == stored:
            return True
        self._unsaved[channel] = post, stored
        is_saved = await self._store.save_board(channel, post, stored)
        self._unsaved.pop(channel, None)
        if not is_saved:
            # The other's board may have been drawn from an earlier step.
            self._due.setdefault(channel, request)
            self._debouncer.ask(channel)
            await self.take_down(channel, post.message)
        return is_saved

    async def _post(
        self, channel_id: int, request: BoardRequest, post: BoardPost, message: Message
    ) -> tuple[BoardPost, Obstacle | None]:
        """Edit or post the board, and return where it now is, and what was in the way."""
        channel = self._client.get_partial_messageable(channel_id)
        permissions = request.reach
        obstacle = permissions.obstacle_to_posting() or self._refusal(channel_id, permissions)
        if obstacle and not obstacle.only_pinning:
            return post, obstacle
        try:
            if post.message and not await self._edited(channel.get_partial_message(post.message), message):
                post = replace(post, message=None, pinned=False)
            if post.message is None and request.followup:
                post = replace(
                    post, message=(await self._limiter.ask(lambda: channel.send(**message.to_send(), silent=True))).id
                )
        except discord.Forbidden:
            return post, self._remember(channel_id, permissions, permissions.cause_of_refusal())
        return post, None

    async def _pin(self, channel: int, request: BoardRequest, post: BoardPost) -> tuple[BoardPost, Obstacle | None]:
        permissions = request.reach
        if post.pinned or post.message is None or request.followup is None:
            return post, None
        if obstacle := permissions.obstacle_to_pinning() or self._refusal(channel, permissions):
            return post, obstacle
        try:
            await self._limiter.ask(self._client.get_partial_messageable(channel).get_partial_message(post.message).pin)
        except discord.Forbidden:
            return post, self._remember(channel, permissions, permissions.cause_of_refused_pin())
        except DISCORD_FAILURES as error:
            if getattr(error, "code", None) == _TOO_MANY_PINS:
                return post, self._remember(channel, permissions, PINS_FULL)
            log.log(level_of(error), "The board in channel %s is not pinned: %s", channel, error)
            return post, None
        return replace(post, pinned=True), None

    def _refusal(self, channel: int, permissions: ChannelPermissions) -> Obstacle | None:
        refused_at, refused = self._refused.get(channel, (None, None))
        return refused if refused_at == permissions else None

    def _remember(self, channel: int, permissions: ChannelPermissions, obstacle: Obstacle) -> Obstacle:
        self._refused[channel] = permissions, obstacle
        return obstacle

    async def _edited(self, board: discord.PartialMessage, message: Message) -> bool:
        """Edit the board, and return False if it has been deleted."""
        quiet = discord.AllowedMentions.none()
        try:
            await self._limiter.ask(lambda: board.edit(**message.to_edit(), allowed_mentions=quiet))
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return False
            if error.code == _TOO_MANY_OLD_EDITS or error.status == 429 or error.status >= 500:
                raise _EditHeldUp(error) from error
            raise
        except DISCORD_FAILURES as error:
            raise _EditHeldUp(error) from error
        return True


class _EditHeldUp(OSError):
    """An edit failed for a reason that will pass. Unlike a post, it is safe to send again."""


def _board_of(head: Entry) -> tuple[Card, MapPicture | None]:
    head = head.seen_by(None)
    card = board_card(head, Board(picture=False))
    # Its buttons name no action, because a board is always a moment behind.
    card.buttons = [Choice(Text("Show the controls"), Recap(), "main"), Choice(Text("Draw the board"), Board())]
    card.small_print.append(Text("This board keeps itself current"))
    return card, presenter_for(head.table.game).battle_map(head.table) if head.table else None
