"""Reading, appending and deleting channels' histories."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Row, bindparam, delete, exists, or_, select, update

from data.database import Database
from data.entry import Entry, decode, encode
from data.errors import AlreadyTapped, Redelivered, Unreadable
from data.schema import ACTIONS, CHANNELS, LONG_BUTTONS, SAVED_ITEMS
from data.writer import Writer
from engine.base.model import Action

UNDO_DEPTH = 500
LOG_LENGTH = 1_000
_PRUNE_EVERY = 100
# Counted in bytes of JSON. As objects, the states take about ten times that.
_CACHE_SIZE = 3 << 20

_IN_CHANNEL = ACTIONS.c.channel == bindparam("channel")
_NEWEST_FIRST = select(ACTIONS).where(_IN_CHANNEL).order_by(ACTIONS.c.seq.desc())
_NEWEST = _NEWEST_FIRST.limit(1)
_AT = select(ACTIONS).where(_IN_CHANNEL, ACTIONS.c.seq == bindparam("seq"))
_COUNTED = select(ACTIONS.c.interaction).where(
    or_(ACTIONS.c.interaction == bindparam("interaction"), ACTIONS.c.tap == bindparam("tap"))
)
# The channels whose tables were deleted, each with the message of its board.
Forgotten = dict[int, int | None]


@dataclass(frozen=True)
class Place:
    """A channel, with the server and parent channel whose deletion takes its table too."""

    channel: int
    guild: int | None = None
    parent: int | None = None


@dataclass(frozen=True)
class BoardPost:
    message: int | None
    pinned: bool
    warned: str


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._writer = Writer(database)
        self._heads: LRUCache[int, Entry] = LRUCache(_CACHE_SIZE, getsizeof=lambda entry: entry.size + 1_000)

    def cached(self, channel: int) -> Entry | None:
        """The newest entry that this process knows of. Another may have moved on, which an append would find."""
        return self._heads.get(channel)

    async def head(self, channel: int) -> Entry:
        """The newest entry in the database."""
        before = self.cached(channel)
        rows = await self.database.read(_NEWEST, {"channel": channel})
        if rows and before and before.interaction == rows[0].interaction:
            return before
        # An append that finished during the read knows better than the read does.
        is_current = self.cached(channel) is before
        if is_current:
            self._heads.pop(channel, None)
        head = decode(rows[0]) if rows else Entry()
        if is_current and rows:
            self._heads[channel] = head
        return head

    async def entry(self, channel: int, seq: int) -> Entry | None:
        rows = await self.database.read(_AT, {"channel": channel, "seq": seq})
        return decode(rows[0]) if rows else None

    async def rows(self, channel: int, count: int, skip: int = 0) -> Sequence[Row[Any]]:
        """Undecoded rows, newest first."""
        return await self.database.read(_NEWEST_FIRST.limit(count).offset(skip), {"channel": channel})

    async def log(self, channel: int, count: int, skip: int) -> list[Entry]:
        """Entries without their states, newest first. A damaged one comes with no actor."""
        entries = []
        for row in await self.rows(channel, max(0, min(count, LOG_LENGTH - skip)), skip):
            try:
                entries.append(decode(row, with_state=False))
            except Unreadable:
                entries.append(Entry(seq=row.seq, at=row.at))
        return entries

    async def append(self, place: Place, head: Entry, entry: Entry, action: Action, tap: int | None) -> Entry | None:
        """Store an entry after `head`. None means that it no longer fits there."""
        assert entry.actor is not None
        user = entry.actor.user
        entry, row = encode(entry, action, head.table)
        row |= {"channel": place.channel, "actor": user, "tap": tap, "previous": head.interaction}
        channel_row = (
            None if head.interaction else {**vars(place), "starter": user, "board": None, "pinned": False, "warned": ""}
        )
        if not await self._writer.append(row, channel_row):
            return None
        self._heads[place.channel] = entry
        return entry

    async def refuse_repeats(self, interaction: int, tap: int | None) -> None:
        found = [
            row.interaction for row in await self.database.read(_COUNTED, {"interaction": interaction, "tap": tap})
        ]
        if found:
            raise Redelivered if interaction in found else AlreadyTapped

    @staticmethod
    def is_due_for_pruning(head: Entry) -> bool:
        return head.seq > LOG_LENGTH and head.seq % _PRUNE_EVERY == 0

    async def prune(self, channel: int) -> None:
        """Keep the log's last entries, and whatever undo and redo can still reach."""
        columns = (ACTIONS.c.seq, ACTIONS.c.origin, ACTIONS.c.parent, ACTIONS.c.redo)
        links = {
            row.seq: row for row in await self.database.read(select(*columns).where(_IN_CHANNEL), {"channel": channel})
        }
        if not links:
            return
        head = links[max(links)]
        needed: set[int] = set()
        seq = head.origin
        while seq in links and len(needed) <= UNDO_DEPTH:
            needed.add(seq)
            seq = links[seq].parent
        seq = head.redo
        while seq in links and (before := links.get(links[seq].parent)):
            needed |= {seq, before.seq, before.origin}
            seq = before.redo
        if spare := [seq for seq in links if seq <= head.seq - LOG_LENGTH and seq not in needed][:5_000]:
            async with self.database.transaction() as connection:
                await connection.execute(delete(ACTIONS).where(ACTIONS.c.channel == channel, ACTIONS.c.seq.in_(spare)))

    async def board(self, channel: int) -> BoardPost | None:
        columns = select(CHANNELS.c.board, CHANNELS.c.pinned, CHANNELS.c.warned)
        rows = await self.database.read(columns.where(CHANNELS.c.channel == channel))
        return BoardPost(rows[0].board, rows[0].pinned, rows[0].warned) if rows else None

    async def save_board(self, channel: int, post: BoardPost) -> None:
        values = {"board": post.message, "pinned": post.pinned, "warned": post.warned}
        async with self.database.transaction() as connection:
            await connection.execute(update(CHANNELS).where(CHANNELS.c.channel == channel).values(values))

    async def forget_table(self, channel: int) -> Forgotten:
        return await self._forget(CHANNELS.c.channel == channel, LONG_BUTTONS.c.channel == channel)

    async def forget_channel(self, channel: int) -> None:
        """A deleted channel takes its threads with it."""
        await self._forget(
            or_(CHANNELS.c.channel == channel, CHANNELS.c.parent == channel), LONG_BUTTONS.c.channel == channel
        )

    async def forget_guild(self, guild: int) -> None:
        await self._forget(CHANNELS.c.guild == guild, SAVED_ITEMS.c.owner == guild)

    async def forget_user(self, user: int) -> Forgotten:
        """Delete a user's library, and the tables at which nobody else has acted."""
        shared = exists().where(ACTIONS.c.channel == CHANNELS.c.channel, ACTIONS.c.actor != user)
        return await self._forget(
            (CHANNELS.c.starter == user) & ~shared, SAVED_ITEMS.c.owner == user, LONG_BUTTONS.c.actor == user
        )

    async def _forget(self, which: ColumnElement[bool], *others: Any) -> Forgotten:
        async with self.database.transaction() as connection:
            channels = {row.channel: row.board for row in await connection.execute(select(CHANNELS).where(which))}
            for table in (ACTIONS, LONG_BUTTONS, CHANNELS) if channels else ():
                doomed = delete(table).where(table.c.channel == bindparam("doomed"))
                await connection.execute(doomed, [{"doomed": channel} for channel in channels])
            for condition in others:
                await connection.execute(delete(condition.left.table).where(condition))
        for channel in channels:
            self._heads.pop(channel, None)
        return channels
