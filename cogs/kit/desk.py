"""What all interactions share: storage, the door that they come in by, and the work left after a reply."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Coroutine, Mapping
from typing import Any

import discord
from cachetools import LRUCache

from cogs.kit.board import Boards
from cogs.kit.errors import answer_error
from cogs.kit.painter import Painter
from cogs.kit.visit import Visit
from data.database import Database
from data.entry import Entry
from data.errors import StoreError
from data.ledger import Ledger, Locks
from data.library import Library
from data.store import Store
from engine.errors import RuleError

log = logging.getLogger(__name__)

_REMEMBERED = 10_000
# On shutdown: how long new interactions are still served, and how long running ones then get.
_LAST_ORDERS_SECONDS = 2
_GRACE_SECONDS = 20


class Desk:
    def __init__(self, client: discord.Client, database: Database, actions_per_minute: int, board_delay: float) -> None:
        self.store, self.library = Store(database), Library(database)
        self.ledger = Ledger(self.store, self.library)
        self.boards = Boards(client, self.store, board_delay)
        self.painter = Painter()
        self.card_locks = Locks()
        # Headlines of actions whose cards Discord did not take, by channel.
        self.unseen: LRUCache[int, list[str]] = LRUCache(1_000)
        self._actions_per_minute = actions_per_minute
        self._recent_actions: LRUCache[int, deque[float]] = LRUCache(_REMEMBERED)
        self._admitted: LRUCache[int, bool] = LRUCache(_REMEMBERED)
        self._running: set[asyncio.Task[Any]] = set()
        self._is_open = True

    async def admit(self, interaction: discord.Interaction, *, private: bool) -> bool:
        """Start a visit in the current task. False means that the interaction needs nothing more."""
        task = asyncio.current_task()
        if not self._is_open or task is None or interaction.id in self._admitted:
            return False
        self._admitted[interaction.id] = True
        visit = interaction.extras["visit"] = Visit(self, interaction, private=private)
        self._track(task)
        task.add_done_callback(lambda _: visit.end())
        if interaction.type is discord.InteractionType.autocomplete:
            visit.reply.cancel_timer()
            return True
        if wait := self._wait_for(visit.user):
            limit = f"You can take {self._actions_per_minute} actions a minute."
            await answer_error(visit, RuleError(f"{limit} Nothing changed. Try again in {wait} s."))
        return not wait

    def after_action(self, visit: Visit, entry: Entry) -> None:
        self.boards.touch(visit.interaction)
        if self.store.is_due_for_pruning(entry):
            self.in_background(self.store.prune(visit.channel))

    def after_forgetting(self, boards: Mapping[int, int | None]) -> None:
        for channel, board in boards.items():
            self.unseen.pop(channel, None)
            self.in_background(self.boards.take_down(channel, board))

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Run upkeep that no reply waits for, and that shutdown does."""

        async def logged() -> None:
            try:
                await work
            except StoreError as error:
                log.warning("Upkeep failed: %s", error)

        self._track(asyncio.create_task(logged()))

    async def close(self) -> None:
        """Finish what is in flight. Latecomers get no answer, since a new worker may be answering them."""
        deadline = time.monotonic() + _LAST_ORDERS_SECONDS
        await asyncio.sleep(0.05)
        while self._running and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(self._running, timeout=left)
        self._is_open = False
        if self._running:
            await asyncio.wait(self._running, timeout=_GRACE_SECONDS)
        await self.boards.flush()

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def _wait_for(self, user: int) -> int:
        """Count an action, or return how many seconds the user must wait."""
        if not self._actions_per_minute:
            return 0
        now, times = time.monotonic(), self._recent_actions.setdefault(user, deque())
        while times and times[0] <= now - 60:
            times.popleft()
        if len(times) >= self._actions_per_minute:
            return int(times[0] + 60 - now) + 1
        times.append(now)
        return 0
