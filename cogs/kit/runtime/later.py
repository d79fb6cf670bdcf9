"""Work on a channel's messages that no reply waits for."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from cogs.kit.wire.patience import ResultT, in_time
from cogs.kit.wire.reply import DISCORD_FAILURES
from data.errors import StoreError, Unreadable

log = logging.getLogger(__name__)

# Discord allows 50 requests a second, besides answers to interactions.
REQUESTS_A_SECOND = 40
_BURST_SECONDS = 0.25
_FLUSH_SECONDS = 5


class Pace:
    """Requests start at a steady rate, and one that hangs holds nothing that the others need."""

    def __init__(self, client: discord.Client) -> None:
        self._client, self._next = client, 0.0

    async def has_room(self) -> None:
        """Wait until a request would start soon. This never waits for Discord."""
        while (backlog := self._next - asyncio.get_running_loop().time() - _BURST_SECONDS) > 0:
            await asyncio.sleep(backlog)

    async def ask(self, request: Callable[[], Awaitable[ResultT]]) -> ResultT:
        now = asyncio.get_running_loop().time()
        self._next = max(self._next, now - _BURST_SECONDS) + 1 / REQUESTS_A_SECOND
        if self._next > now:
            await asyncio.sleep(self._next - now)
        return await in_time(request(), self._client)


class Later:
    """Runs `work` for a channel a moment after it is asked for, so that changes close together share one run."""

    def __init__(self, what: str, work: Callable[[int], Awaitable[None]], delay: float) -> None:
        self._what, self._work, self.delay = what, work, delay
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        # Channels that were asked for again while their work ran, each with its delay.
        self._again: dict[int, float] = {}

    def ask(self, channel: int, delay: float | None = None) -> None:
        delay = self.delay if delay is None else delay
        if channel in self._tasks:
            self._again[channel] = max(delay, self._again.get(channel, 0))
        elif delay and channel not in self._timers:
            self._timers[channel] = asyncio.get_running_loop().call_later(delay, self._start, channel)
        elif channel not in self._timers:
            self._start(channel)

    async def flush(self) -> None:
        """Do what is due now, for shutdown."""
        self.delay = 0
        self._again = dict.fromkeys(self._again, 0)
        for channel in list(self._timers):
            self._start(channel)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_SECONDS):
                while self._tasks:
                    await asyncio.wait(self._tasks.values())
        # What is left would outlive the connection to Discord.
        for task in self._tasks.values():
            task.cancel()

    def _start(self, channel: int) -> None:
        if timer := self._timers.pop(channel, None):
            timer.cancel()
        self._tasks[channel] = asyncio.create_task(self._run(channel))

    async def _run(self, channel: int) -> None:
        try:
            await self._work(channel)
        except (*DISCORD_FAILURES, StoreError, Unreadable) as error:
            log.warning("%s in channel %s is not up to date: %s", self._what, channel, error)
        except Exception:
            log.exception("%s in channel %s could not be drawn", self._what, channel)
        del self._tasks[channel]
        if channel in self._again:
            self.ask(channel, self._again.pop(channel))
