"""What all interactions share: storage, workers, the games on offer, the rate limit, and work left after a reply."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Coroutine, Iterable, Mapping
from typing import Any

import discord
from cachetools import LRUCache

from cogs.kit.drawing.painter import Painter
from cogs.kit.present.registry import load_games
from cogs.kit.runtime._forgetting import Forgetting
from cogs.kit.runtime._languages import Languages
from cogs.kit.runtime.allowance import Allowance
from cogs.kit.runtime.background import RateLimiter
from cogs.kit.runtime.lateness import Lateness
from cogs.kit.runtime.pinned_board import PinnedBoards
from cogs.kit.runtime.turn_cards import TurnCards
from cogs.kit.wire.mentions import Mentions
from data.db.database import Database
from data.db.locks import Locks
from data.errors import StoreError
from data.keeping.library import Library
from data.keeping.records import RecentRivals
from data.ledger import Ledger
from data.log.store import Store
from data.workers.offload import Offloader
from data.workers.simulation import Simulator
from engine.base.errors import RuleError
from engine.base.wording import Text
from engine.core.game import AnyGame

log = logging.getLogger(__name__)

_REMEMBERED = 10_000
SIMULATIONS_PER_MINUTE = 10
# On shutdown: how long new interactions are still served, and how long running ones then get.
_STILL_SERVING_SECONDS = 2
_GRACE_SECONDS = 20
# More interactions than this in flight at once are a rush.
_RUSH = 10


class Services:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        actions_per_minute: int,
        board_delay: float,
        offered: Collection[str] | None = None,
    ) -> None:
        # A button can hold any game's screen.
        load_games()
        self.offloader = Offloader()
        self.store = Store(database, self.offloader)
        self.library = Library(database, self.offloader)
        self.ledger = Ledger(self.store, self.library, offered=offered)
        self.mentions = Mentions()
        limiter = RateLimiter(client, lambda: len(self._running) > _RUSH)
        self.languages = Languages(client)
        self.painter = Painter()
        upkeep = (client, self.store, board_delay, limiter)
        self.boards = PinnedBoards(*upkeep, self.painter, self.languages, self.mentions)
        self.cards = TurnCards(*upkeep, self.mentions, self.languages, self.painter)
        self.forgetting = Forgetting(self.store, self.after_anonymising, self.in_background)
        self.rivals = RecentRivals(database)
        self.lateness = Lateness()
        # The host's privacy policy, and their link or email address for reports.
        self.privacy_url: str | None = None
        self.report_to: str | None = None
        # Headlines of actions whose cards Discord did not take, by channel.
        self.unseen: LRUCache[int, list[str]] = LRUCache(1_000)
        self.simulator = Simulator(self.offloader)
        self.simulations = Allowance(SIMULATIONS_PER_MINUTE)
        # The users whose forecast or draft is being played out.
        self.simulating: set[int] = set()
        # The creatures that each user was last offered, so that the next few are others.
        self.recent_drafts: LRUCache[int, deque[str]] = LRUCache(1_000)
        self.asking_for_odds = Locks()
        # The users and servers that the host has blocked.
        self.blocked: set[int] = set()
        # Told how many seconds each interaction took.
        self.on_answered: Callable[[discord.InteractionType, float], None] = lambda *_: None
        self._actions = Allowance(actions_per_minute)
        self._admitted: LRUCache[int, bool] = LRUCache(_REMEMBERED)
        self._running: set[asyncio.Task[Any]] = set()
        self._is_open = True
        self._takes_upkeep = True

    @property
    def offered(self) -> dict[str, AnyGame]:
        """The games that can be started."""
        return self.ledger.offered

    def take(self, interaction: discord.Interaction, task: asyncio.Task[Any]) -> bool:
        """Count `task` as serving an interaction. False if that is a repeat, or the process is closing."""
        if not self._is_open or interaction.id in self._admitted:
            return False
        self._admitted[interaction.id] = True
        self._track(task)
        return True

    def count_action(self, user: int) -> None:
        """Refuse a user who is over the rate limit."""
        if (limit := self._actions.per_minute) and (wait := self._actions.take(user)):
            raise RuleError(
                Text(
                    "You can take {limit} actions a minute. Nothing changed. Try again in {seconds} s.",
                    limit=limit,
                    seconds=wait,
                )
            )

    def after_forgetting(self, boards: Mapping[int, int | None]) -> None:
        for channel, board in boards.items():
            self._drop_names(channel)
            self.in_background(self.boards.take_down(channel, board))

    def after_anonymising(self, channels: Iterable[int]) -> None:
        for channel in channels:
            self._drop_names(channel)
            self.boards.refresh(channel)

    def _drop_names(self, channel: int) -> None:
        self.unseen.pop(channel, None)
        self.cards.forget(channel)
        self.rivals.forget()

    def after_restoring(self, channels: Iterable[int]) -> None:
        """A restore rewrites a channel's log, as anonymising does."""
        self.after_anonymising(channels)

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Run upkeep that no reply waits for, and that shutdown does. What comes after shutdown is dropped."""
        if not self._takes_upkeep:
            # Cancelled in the middle of a query as the loop ends, it could keep the process from ending.
            work.close()
            return

        async def logged() -> None:
            try:
                await work
            except StoreError as error:
                log.warning("Upkeep failed: %s", error, extra={"cause": "database"})

        self._track(asyncio.create_task(logged()))

    async def close(self) -> None:
        """Finish what is in flight. Latecomers get no answer, since a new worker may be answering them."""
        await asyncio.sleep(0.05)
        await self._wait_until_idle(_STILL_SERVING_SECONDS)
        self._is_open = False
        await self._wait_until_idle(_GRACE_SECONDS)
        self._takes_upkeep = False
        await asyncio.gather(self.boards.flush(), self.cards.flush())
        self.offloader.pool.close()

    async def _wait_until_idle(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._running and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(self._running, timeout=left)

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)
