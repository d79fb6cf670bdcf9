"""Having the workers started before a GM waits for one."""

import asyncio
import gc

from data.workers._pool import Pool
from data.workers.simulation import _play
from engine.base.model import Actor
from engine.forecast.playout import stage_for
from engine.riftwalker.notation.library import RITUAL

# The bot's own start-up has the processor first.
_DELAY_SECONDS = 1


def keep_workers_ready(pool: Pool) -> None:
    asyncio.get_running_loop().call_later(_DELAY_SECONDS, pool.keep_ready, _warm_up)


def _warm_up() -> None:
    _play(stage_for(None, Actor(user=1, name="GM"), RITUAL), None, 0)
    # What is loaded now lasts as long as the worker, so the collector need not walk it again.
    gc.freeze()
