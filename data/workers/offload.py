"""Keeping long work off the event loop, which every table shares."""

import asyncio
import pickle
import weakref
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from data.workers._pool import BUSY, Call, Pool
from engine.base.errors import RuleError

ResultT = TypeVar("ResultT")
_WorkT = TypeVar("_WorkT", bound=Callable[..., object])
Arguments = TypeVarTuple("Arguments")

# In bytes of JSON. Nothing that is done to a table this small takes more than a few tens of milliseconds.
LARGE = 12_000
# Text this short is read sooner than a worker could start.
_SHORT_TEXT = 4_000
WORKER_SECONDS = 20
_WAITING_SECONDS = 60

# The user for whom the current task works. Users take turns at the workers.
_asker: ContextVar[int | None] = ContextVar("asker", default=None)
_VITAL: set[Callable[..., object]] = set()


def _vital(work: _WorkT) -> _WorkT:
    """Mark work that a user cannot make smaller, so that it is not refused for one worker's share of memory."""
    _VITAL.add(work)
    return work


class Offloader:
    """A bot's worker processes, which start on first use, and its turns at the threads."""

    def __init__(self) -> None:
        self.pool = Pool()
        # By event loop and owner, since the threads that they share out are the loop's.
        # This is not a `Locks`, whose module would load SQLAlchemy into every worker.
        self._turns: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()

    async def in_worker(
        self, work: Callable[[*Arguments], ResultT], *arguments: *Arguments, seconds: float = WORKER_SECONDS
    ) -> ResultT:
        """Run a module's function in a worker process, which is killed if the work takes over `seconds` of the CPU.

        This is for work whose cost a user chooses. Arguments and result are pickled. It must change nothing outside the
        worker, since it is run again if that dies.
        """
        return await self._in_turn(work, arguments, seconds)

    async def _in_turn(
        self,
        work: Callable[..., ResultT],
        arguments: tuple[object, ...],
        seconds: float = WORKER_SECONDS,
        is_brief: bool = False,
    ) -> ResultT:
        queued = self.pool.submit(Call(work, arguments, seconds, _asker.get() or object(), is_brief, work in _VITAL))
        answer = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([answer], timeout=_WAITING_SECONDS)
            if queued.cancel():
                raise RuleError(BUSY)
            reply = await answer
        finally:
            answer.cancel()
        if reply.is_an_error:
            error, trace = pickle.loads(reply.pickled)
            raise error from RuntimeError(trace)
        result: ResultT = await self.run_inline_or_in_thread(object(), len(reply.pickled), pickle.loads, reply.pickled)
        return result

    async def read_input(
        self, length: int, read: Callable[[*Arguments], ResultT], *arguments: *Arguments, is_slow: bool = False
    ) -> ResultT:
        """Read what a user sent. A thread would not do for much: one call of a regular expression holds them all up.

        A reader that `is_slow` even on short text, in many short steps, reads that in a thread.
        """
        if length > _SHORT_TEXT:
            return await self.in_worker(read, *arguments)
        return await asyncio.to_thread(read, *arguments) if is_slow else read(*arguments)

    async def run_inline_or_in_thread(
        self, owner: Hashable, size: int, work: Callable[[*Arguments], ResultT], *arguments: *Arguments
    ) -> ResultT:
        """Work on values that are within the limits: at once if they are small, and otherwise in a thread.

        Such work is many short Python steps, between which the loop runs, and it needs no copy of the table as a
        worker would. An `owner`, such as a channel, gets one thread at a time, so that it cannot take them all.
        """
        if size <= LARGE:
            return work(*arguments)
        async with self._turns.setdefault((asyncio.get_running_loop(), owner), asyncio.Lock()):
            return await asyncio.to_thread(work, *arguments)
