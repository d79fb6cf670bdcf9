"""Reading, appending and deleting channels' histories."""

import asyncio
import functools
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache
from pydantic_core import to_json
from sqlalchemy import ColumnElement, Executable, Row, bindparam, delete, or_, select, update

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import _LEAGUES, ACTIONS, CHANNELS, SAVED_ITEMS
from data.errors import AlreadyTapped, NewerFormat, Redelivered, StoreError, Unreadable
from data.log._erasures import LIBRARIES, begin_erasure, places_to_erase
from data.log._leagues import delete_leagues
from data.log.anonymising import _anonymise, _anonymise_saved_items
from data.log.blocks import split
from data.log.deletion import Erased, Forgotten, delete_channel
from data.log.entry import Entry
from data.log.pruning import LOG_LENGTH, _prune
from data.log.reading import IN_CHANNEL, NEWEST_FIRST, NEWEST_INTERACTION, with_blocks
from data.log.results import result_changes
from data.log.rows import StoredRow, action_of, block_rows, decode, encode, outline
from data.log.writer import Writer, storing_blocks
from data.workers.offload import LARGE, Offloader
from engine.access.anonymity import seats_of
from engine.base.model import Action, Frozen

_PRUNE_EVERY = 100
# A process plays on from memory, and would not notice a damaged block. Every so many steps it stores them all again.
_RENEW_BLOCKS_EVERY = 20
_RECORDED = 20
# Counted in bytes of JSON. As objects, the states take about ten times that.
_CACHE_SIZE = 1_500_000

_NEWEST = NEWEST_FIRST.limit(1)
_OUTLINES = NEWEST_FIRST.with_only_columns(*(column for column in ACTIONS.c if column.name != "state"))
_AT = select(ACTIONS).where(IN_CHANNEL, ACTIONS.c.seq == bindparam("seq"))
_SET_CARD = update(CHANNELS).where(CHANNELS.c.channel == bindparam("place"))
_COUNTED = select(ACTIONS.c.interaction).where(
    or_(ACTIONS.c.interaction == bindparam("interaction"), ACTIONS.c.tap == bindparam("tap"))
)

# Work for the time that an entry waits on the disk. It may never be called, and the write may yet fail.
_Meanwhile = Callable[[Entry], None]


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
    def __init__(self, database: Database, offloader: Offloader | None = None) -> None:
        self.database = database
        self.offloader = offloader or Offloader()
        self._writer = Writer(database)
        self._unsaved_cards: dict[int, dict[str, int]] = {}
        self._saving_cards = asyncio.Lock()
        self._heads: LRUCache[int, Entry] = LRUCache(_CACHE_SIZE, getsizeof=lambda entry: entry.size + 1_000)

    def cached(self, channel: int) -> Entry | None:
        """Return the newest entry that this process knows of. Another may have moved on, which an append would find."""
        return self._heads.get(channel)

    async def head(self, channel: int) -> Entry:
        """Return the newest entry in the database."""
        before = self.cached(channel)
        rows = await self.database.read(_NEWEST, {"channel": channel})
        if rows and before and before.interaction == rows[0].interaction:
            return before
        # An append that finished during the read knows better than the read does.
        is_current = self.cached(channel) is before
        if is_current:
            self._heads.pop(channel, None)
        head = await self._decoded(channel, rows) or Entry()
        if is_current and rows and self.cached(channel) is None:
            self._heads[channel] = head
        return head

    async def entry(self, channel: int, seq: int) -> Entry | None:
        rows = await self.database.read(_AT, {"channel": channel, "seq": seq})
        try:
            return await self._decoded(channel, rows)
        except Unreadable as damage:
            head = self.cached(channel)
            if isinstance(damage, NewerFormat) or head is None or not head.blocks:
                raise
        await self._renew_blocks(channel, head)
        return await self._decoded(channel, rows)

    async def _renew_blocks(self, channel: int, head: Entry) -> None:
        """Store the blocks of the state in memory again, which mends every step that shares a damaged one."""

        def blocks() -> list[dict[str, Any]]:
            _, bodies = split(to_json(head.table), head.table.blocks() if head.table else ())
            return block_rows(channel, bodies, set())

        rows = await self.offloader.run_inline_or_in_thread(channel, head.size, blocks)
        async with self.database.transaction() as connection:
            await lock_channels(connection, [channel])
            # The channel's games may have been deleted meanwhile.
            if rows and await connection.scalar(NEWEST_INTERACTION, {"channel": channel}):
                await connection.execute(storing_blocks(self.database), rows)

    async def outline(self, channel: int, seq: int) -> Entry | None:
        """Return an entry without its state. A damaged one comes with no actor."""
        found = await self._outlines(channel, _OUTLINES.where(ACTIONS.c.seq == seq))
        return found[0] if found else None

    async def outlines(self, channel: int, seqs: Iterable[int]) -> list[Entry]:
        return await self._outlines(channel, _OUTLINES.where(ACTIONS.c.seq.in_(list(seqs))))

    async def outlines_after(self, channel: int, seq: int, count: int) -> list[Entry]:
        """Return the outlines of later entries, oldest first."""
        later = _OUTLINES.where(ACTIONS.c.seq > seq).order_by(None).order_by(ACTIONS.c.seq)
        return await self._outlines(channel, later.limit(count))

    async def outlines_up_to(self, channel: int, seq: int, count: int) -> list[Entry]:
        """Return the outlines of that entry and earlier ones, newest first."""
        return await self._outlines(channel, _OUTLINES.where(ACTIONS.c.seq <= seq).limit(count))

    async def action(self, channel: int, seq: int) -> Action | None:
        """Return what was asked for at a step, if that can still be read."""
        rows = await self.database.read(_AT, {"channel": channel, "seq": seq})
        return action_of(rows[0]) if rows else None

    async def _decoded(self, channel: int, rows: Sequence[Row[Any]]) -> Entry | None:
        if not rows:
            return None
        [row] = await with_blocks(self.database, channel, rows)
        return await self.offloader.run_inline_or_in_thread(channel, row.weight, decode, row)

    async def _outlines(self, channel: int, query: Executable) -> list[Entry]:
        rows = await self.database.read(query, {"channel": channel})
        return await self.offloader.run_inline_or_in_thread(
            channel, sum(len(row.record) for row in rows), lambda: list(map(outline, rows))
        )

    async def rows(self, channel: int, count: int, skip: int = 0) -> Sequence[StoredRow]:
        """Return undecoded rows, newest first."""
        rows = await self.database.read(NEWEST_FIRST.limit(count).offset(skip), {"channel": channel})
        return await with_blocks(self.database, channel, rows)

    async def steps(self, channel: int) -> list[int]:
        """Return the numbers of the stored steps, newest first."""
        rows = await self.database.read(NEWEST_FIRST.with_only_columns(ACTIONS.c.seq), {"channel": channel})
        return [row.seq for row in rows]

    async def log(self, channel: int, count: int, skip: int) -> list[Entry]:
        """Return outlines of entries, newest first."""
        return await self._outlines(channel, _OUTLINES.limit(max(0, min(count, LOG_LENGTH - skip))).offset(skip))

    async def append(
        self,
        place: Place,
        head: Entry,
        entry: Entry,
        action: Action,
        tap: int | None,
        meanwhile: _Meanwhile | None = None,
    ) -> Entry | None:
        """Store an entry after `head`. None means that it no longer fits there."""
        assert entry.actor is not None
        channel = place.channel
        user = entry.actor.user
        recorded = head.snapshot.recorded
        played = {seat.user: False for seat in seats_of(entry.table) if seat.user} if action.seats_others else {}
        if user not in recorded or user in played:
            played[user] = True
            recorded = (*recorded, user)[-_RECORDED:]
        if recorded != entry.snapshot.recorded:
            entry = entry.but(snapshot=replace(entry.snapshot, recorded=recorded))

        def encoded() -> tuple[Entry, dict[str, Any], list[dict[str, Any]]]:
            stored, row = encode(entry, action, head.table)
            trusted = head.blocks if entry.seq % _RENEW_BLOCKS_EVERY else frozenset()
            return stored, row, block_rows(channel, row.pop("blocks"), trusted)

        stored, row, blocks = await self.offloader.run_inline_or_in_thread(
            channel, max(entry.size, weight_of(head, action)), encoded
        )
        row |= {"channel": channel, "actor": user, "tap": tap, "previous": head.interaction}
        channel_row = None
        if not head.interaction:
            channel_row = {**vars(place), "starter": user, "board": None, "pinned": False, "warned": ""}
        people = [{"channel": channel, "person": person, "played": has_played} for person, has_played in played.items()]
        also = result_changes(channel, stored)
        idle_work = meanwhile and functools.partial(meanwhile, stored)
        if not await self._writer.append(row, channel_row, people, blocks, also, idle_work):
            return None
        self._heads[channel] = stored
        return stored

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
        claims = (await self.head(channel)).snapshot.claims
        await _prune(self.offloader, self.database, channel, [claim.seq for claim in claims])

    async def board(self, channel: int) -> BoardPost | None:
        columns = select(CHANNELS.c.board, CHANNELS.c.pinned, CHANNELS.c.warned)
        rows = await self.database.read(columns.where(CHANNELS.c.channel == channel))
        return BoardPost(rows[0].board, rows[0].pinned, rows[0].warned) if rows else None

    async def save_board(self, channel: int, post: BoardPost, replacing: BoardPost | None = None) -> bool:
        """Store where the board is. Return False if the channel's games have been deleted meanwhile.

        With `replacing`, also if another process has put a board of its own in the place of that one.
        """
        values = {"board": post.message, "pinned": post.pinned, "warned": post.warned}
        saving = update(CHANNELS).where(CHANNELS.c.channel == channel).values(values)
        if replacing:
            saving = saving.where(or_(CHANNELS.c.board == replacing.message, CHANNELS.c.board == (post.message or 0)))
        async with self.database.transaction() as connection:
            await lock_channels(connection, [channel])
            saved = await connection.execute(saving)
        return bool(saved.rowcount)

    async def card(self, channel: int) -> tuple[int, int] | None:
        """Return the current card's message, and the first step that it tells."""
        rows = await self.database.read(
            select(CHANNELS.c.card, CHANNELS.c.card_seq).where(CHANNELS.c.channel == channel)
        )
        return (rows[0].card, rows[0].card_seq) if rows and rows[0].card else None

    async def save_card(self, channel: int, message: int, seq: int) -> None:
        """Cards that fall due together share a commit, or each would take the write lock from the next action."""
        self._unsaved_cards[channel] = {"place": channel, "card": message, "card_seq": seq}
        async with self._saving_cards:
            if channel not in self._unsaved_cards:
                return
            due = dict(sorted(self._unsaved_cards.items()))
            async with self.database.transaction() as connection:
                await connection.execute(_SET_CARD, list(due.values()))
            self._unsaved_cards = {key: row for key, row in self._unsaved_cards.items() if due.get(key) is not row}

    async def forget_table(self, channel: int) -> Forgotten:
        return await self.forget_if_only_played_by(channel, None) or {}

    async def forget_if_only_played_by(self, channel: int, users: Set[int] | None) -> Forgotten | None:
        """Delete a table, or return None if someone else has played there. With None for `users`, it always goes."""
        forgotten = await delete_channel(self.database, channel, users)
        self._heads.pop(channel, None)
        return forgotten

    async def forget_channel(self, channel: int) -> None:
        """A deleted channel takes its threads with it."""
        for each in (channel, *await self._channels(CHANNELS.c.parent == channel)):
            await self.forget_table(each)

    async def forget_guild(self, guild: int) -> None:
        for channel in await self._channels(CHANNELS.c.guild == guild):
            await self.forget_table(channel)
        async with self.database.transaction() as connection:
            await connection.execute(delete(SAVED_ITEMS).where(SAVED_ITEMS.c.owner == guild))
            await delete_leagues(connection, _LEAGUES.c.guild == guild)

    async def forget_user(self, user: int) -> Forgotten:
        return (await self.erase_user(user))[0]

    async def erase_user(self, user: int) -> tuple[Forgotten, list[int]]:
        """Delete a user's library and the tables where only they have played, and take them out of the others.

        Returns the first sort of table, then the channels of the second.
        """
        await begin_erasure(self.database, user)
        erased = await self.finish_erasing(user)
        if erased.failure:
            raise erased.failure
        return erased.own, erased.shared

    async def finish_erasing(self, user: int) -> Erased:
        """Do what is left of an erasure. A table that fails stays on its list, and holds up no other."""
        erased = Erased()
        try:
            for place in await places_to_erase(self.database, user):
                try:
                    await self._erase_from(place, user, erased)
                except StoreError:
                    raise
                except Exception as error:
                    erased.failure = error
        except StoreError as error:
            erased.failure = error
        return erased

    async def _erase_from(self, place: int, user: int, erased: Erased) -> None:
        head = self.cached(place)
        if place == LIBRARIES:
            await _anonymise_saved_items(self.offloader, self.database, user)
        elif (forgotten := await self.forget_if_only_played_by(place, {user})) is not None:
            erased.own |= forgotten
        else:
            if head and head.blocks:
                # Anonymising empties every step that it cannot read.
                await self._renew_blocks(place, head)
            await _anonymise(self.offloader, self.database, place, user)
            self._heads.pop(place, None)
            erased.shared.append(place)

    async def _channels(self, which: ColumnElement[bool]) -> list[int]:
        return [row.channel for row in await self.database.read(select(CHANNELS.c.channel).where(which))]


def weight_of(head: Entry, action: Action) -> int:
    """About how much JSON a step deals with. An action with a table, stat blocks or a roster counts as large."""
    for value in vars(action).values():
        if isinstance(value[0] if isinstance(value, tuple) and value else value, Frozen):
            return LARGE + 1
    return head.size
