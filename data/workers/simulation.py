"""Running a forecast in the workers, a slice of time at a time."""

import asyncio
import contextlib
import random
import time
from collections.abc import AsyncGenerator, AsyncIterator
from typing import NamedTuple, Protocol, TypeVar

from data.workers._pool import WORKERS
from data.workers.offload import Offloader
from engine.base.errors import RuleError
from engine.dice.rolling import Chance
from engine.forecast.playout import Fight, Playout, Stage
from engine.forecast.report import _FEWEST_FIGHTS, Forecast
from engine.forecast.tuning import Tuning

_SLICE_SECONDS = 0.6
# A slice of fights ends with the first to finish after this much work, so that few are played in vain.
_BATCH_SECONDS = 0.03
# Until a forecast has its fewest fights, none is in vain, so its slices are longer and less goes on sending them.
_EARLY_BATCH_SECONDS = 0.15
# How long a job may wait for its turns, beyond its own time, once it has had one.
_PATIENCE_SECONDS = 10


class Job(Protocol):
    @property
    def is_done(self) -> bool: ...

    def step(self, chance: Chance) -> None: ...


JobT = TypeVar("JobT", bound=Job)


class _Slice(NamedTuple):
    """`unfinished` goes on in the next slice, so that long fights are not lost."""

    fights: list[Fight]
    unfinished: Playout | None
    seconds: float


class Simulator:
    """A job has every worker that is free, and otherwise takes its turn with other users' work."""

    def __init__(self, offloader: Offloader | None = None) -> None:
        self._offloader = offloader or Offloader()

    async def slices(self, job: JobT, seconds: float, seed: int) -> AsyncIterator[JobT]:
        """Yields the job as it advances, until it is done or has had its time. Waiting for a worker does not count."""
        seeds = random.Random(seed)
        if isinstance(job, Forecast | Tuning):
            async with contextlib.aclosing(_shared_out(self._offloader, job, seconds, seeds)) as steps:
                async for _ in steps:
                    yield job
            return
        # Any other job cannot be split, and goes to one worker whole.
        while True:
            job, taken = await self._offloader._in_turn(_timed, (job, seconds, seeds.getrandbits(64)), is_brief=True)
            yield job
            if job.is_done or (seconds := seconds - taken) <= 0:
                return


async def _shared_out(
    offloader: Offloader, job: Forecast | Tuning, seconds: float, seeds: random.Random
) -> AsyncGenerator[None, None]:
    """Play in a lane for each worker. They go on while the caller shows what there is so far."""
    played = asyncio.Event()
    lanes = [asyncio.create_task(_lane(offloader, job, seconds, seeds, played)) for _ in range(WORKERS)]
    for lane in lanes:
        lane.add_done_callback(lambda _: played.set())
    try:
        await played.wait()
        deadline = asyncio.get_running_loop().time() + max(seconds, 0) + _PATIENCE_SECONDS
        while not any(lane.done() for lane in lanes):
            played.clear()
            yield
            try:
                async with asyncio.timeout_at(deadline):
                    await played.wait()
            except TimeoutError:
                return
            if asyncio.get_running_loop().time() >= deadline:
                break
    finally:
        for lane in lanes:
            lane.cancel()
        endings = await asyncio.gather(*lanes, return_exceptions=True)
    for ending in endings:
        # The fights so far are a true answer, with a wider margin.
        if isinstance(ending, Exception) and not (isinstance(ending, RuleError) and _has_fights(job)):
            raise ending
    yield


def _has_fights(job: Forecast | Tuning) -> bool:
    return bool(job.best if isinstance(job, Tuning) else job.fights)


async def _lane(
    offloader: Offloader, job: Forecast | Tuning, seconds: float, seeds: random.Random, played: asyncio.Event
) -> None:
    stage = job.next_stage
    unfinished = None
    while not job.is_done:
        if stage is not job.next_stage:
            stage = job.next_stage
            unfinished = None
        is_early = isinstance(job, Forecast) and len(job.fights) < _FEWEST_FIGHTS
        batch_seconds = _EARLY_BATCH_SECONDS if is_early else _BATCH_SECONDS
        fights, unfinished, taken = await offloader._in_turn(
            _play, (stage, unfinished, seeds.getrandbits(64), batch_seconds), is_brief=True
        )
        for fight in fights:
            if not job.is_done:
                job.add(stage, fight)
        played.set()
        if (seconds := seconds - taken) <= 0:
            return


def _play(stage: Stage, playout: Playout | None, seed: int, batch_seconds: float = _BATCH_SECONDS) -> _Slice:
    chance = _seeded(seed)
    started = time.monotonic()
    enough = time.process_time() + batch_seconds
    fights = []
    while True:
        playout = playout or Playout.of(stage, chance)
        if fight := playout.step(chance):
            fights.append(fight)
            playout = None
        taken = time.monotonic() - started
        if taken >= _SLICE_SECONDS or (fight and len(fights) > 1 and time.process_time() >= enough):
            return _Slice(fights, playout, taken)


def _timed(job: JobT, seconds: float, seed: int) -> tuple[JobT, float]:
    started = time.time()
    return advance(job, started + seconds, seed), time.time() - started


def advance(job: JobT, deadline: float, seed: int) -> JobT:
    """Play one slice of a whole job. It gets a moment however late it is, to have something to show."""
    chance = _seeded(seed)
    until = min(time.time() + _SLICE_SECONDS, deadline)
    at_least = time.process_time() + _SLICE_SECONDS / 4
    while not job.is_done and (time.time() < until or time.process_time() < at_least):
        job.step(chance)
    return job


def _seeded(seed: int) -> Chance:
    draw = random.Random(seed).random
    return lambda _, sides: int(draw() * sides)
