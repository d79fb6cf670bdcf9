import ast
import asyncio
import os
import re
import signal
import sys
import threading
import time

import pytest

from data.log.anonymising import rewrite
from data.workers import _pool, offload
from data.workers.offload import LARGE, Offloader
from data.workers.simulation import Simulator
from engine.base.errors import RuleError
from engine.base.names import valid_name
from engine.forecast.playout import stage_for
from engine.forecast.report import Forecast
from engine.riftwalker.actions import AddFoes
from engine.riftwalker.notation.library import define
from tests.support import jobs
from tests.support.forking import SOURCE, start_python
from tests.support.processes import is_running
from tests.support.sitting import Sitting, actor
from tests.support.waiting import until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap and /proc")
STUCK = """
import asyncio, pathlib
from data.workers.offload import Offloader
from tests.support import jobs

asyncio.run(Offloader().in_worker(jobs.stuck_in_c, pathlib.Path("pid"), seconds=600))
"""


@pytest.fixture
def new_pool(monkeypatch):
    """One with no worker started yet."""
    fresh = _pool.Pool()
    monkeypatch.setattr(offload, "Pool", lambda: fresh)
    yield fresh
    fresh.close()


def in_worker(*arguments, **limit):
    return Offloader().in_worker(*arguments, **limit)


def asked_by(user, work):
    async def ask():
        offload._asker.set(user)
        return await work

    return asyncio.create_task(ask())


def duel(hp=1):
    game = Sitting("riftwalker").roster("Hero: might 9, speed 0, mind 0, social 0")
    game.do(AddFoes(types=tuple(define(f"Rat\nHP {hp}\n1-6 Nip: check might", []))))
    return Forecast(stage_for(game.table, actor("Hanna")))


async def finished(job, seconds=20):
    return [each async for each in Simulator().slices(job, seconds, 1)][-1]


@pytest.mark.parametrize("endless", [(time.sleep, 600), (re.match, "(a+)+b", "a" * 32)], ids=["asleep", "working"])
async def test_work_past_its_budget_is_killed_and_leaves_no_process(new_pool, endless):
    first = await in_worker(os.getpid)
    assert os.getpid() != first == await in_worker(os.getpid)
    with pytest.raises(RuleError, match="took too long"):
        await in_worker(*endless, seconds=0.2)
    assert not is_running(first)
    assert new_pool.counts() == (0, 0, 0, 1, 0)


async def test_starting_and_importing_do_not_count_against_a_jobs_time(new_pool):
    assert await in_worker(str, jobs.SlowToLoad(1), seconds=0.3) == "None"


@on_linux
async def test_time_without_the_processor_does_not_count_either():
    assert await in_worker(time.sleep, 0.6, seconds=0.5) is None


async def test_a_refusal_comes_back_from_the_worker_as_it_was_raised():
    with pytest.raises(RuleError, match="The name is empty"):
        await in_worker(valid_name, " ")


async def test_a_bug_comes_back_with_the_workers_traceback_and_printing_does_no_harm():
    assert await in_worker(print, "noise") is None
    with pytest.raises(AttributeError) as raised:
        await in_worker(jobs.stuck_in_c, None)
    assert "in stuck_in_c" in str(raised.value.__cause__)


@on_linux
async def test_work_past_a_workers_memory_is_refused():
    assert await in_worker(jobs.use, 40)
    with pytest.raises(RuleError, match="more memory than I have"):
        await in_worker(jobs.use, 95)


@on_linux
@pytest.mark.long
async def test_forgetting_a_user_may_run_alone_with_both_workers_memory(new_pool, monkeypatch):
    assert {rewrite} == offload._VITAL
    monkeypatch.setattr(offload, "_VITAL", {jobs.use})
    both = await asyncio.gather(in_worker(jobs.use, 40), in_worker(jobs.use, 40))
    assert all(map(is_running, both))
    await in_worker(jobs.use, 150)
    assert not any(map(is_running, both))
    with pytest.raises(RuleError, match="more memory than I have"):
        await in_worker(jobs.use, 210)


@on_linux
async def test_a_worker_that_keeps_memory_is_replaced_when_idle(new_pool, monkeypatch):
    monkeypatch.setattr(_pool, "_MOMENT_SECONDS", 0.1)
    worker = await in_worker(jobs.keep, 5)
    await asyncio.sleep(0.2)
    assert await in_worker(jobs.keep, 40) == worker
    new_pool.keep_ready(os.getpid)
    await until(lambda: not is_running(worker) and new_pool.counts()[:2] == (2, 0))


@on_linux
async def test_a_job_outlives_signals_to_the_whole_service_and_the_loss_of_its_worker(tmp_path):
    job = asyncio.create_task(in_worker(jobs.held, tmp_path))
    await until(lambda: jobs.holders(tmp_path))
    [first] = jobs.holders(tmp_path)
    os.kill(first, signal.SIGKILL)
    await until(lambda: len(jobs.holders(tmp_path)) == 2)
    [second] = jobs.holders(tmp_path) - {first}
    os.kill(second, signal.SIGTERM)
    os.kill(second, signal.SIGINT)
    jobs.release(tmp_path)
    assert await job == second


@on_linux
async def test_a_worker_in_a_long_call_into_c_dies_with_its_parent(tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(SOURCE)}
    parent = await start_python("-c", STUCK, home=tmp_path, environment=environment, output=tmp_path / "log")
    try:
        await until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    finally:
        parent.kill()
    await until(lambda: not is_running((tmp_path / "pid").read_text()), 5)


async def test_one_user_has_one_worker_and_a_short_queue(pool, tmp_path):
    held = [asked_by(1, in_worker(jobs.held, tmp_path))]
    await until(lambda: jobs.holders(tmp_path))
    held += [asked_by(1, in_worker(jobs.held, tmp_path)) for _ in range(4)]
    with pytest.raises(RuleError, match="still working on what you sent"):
        await asked_by(1, in_worker(os.getpid))
    assert await asked_by(2, in_worker(os.getpid)) not in jobs.holders(tmp_path)
    assert pool.counts()[:3] == (2, 1, 4)
    jobs.release(tmp_path)
    await asyncio.gather(*held)


async def test_a_newcomer_goes_before_the_next_job_of_someone_just_served(pool, tmp_path, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    held = [asked_by(1, in_worker(jobs.held, tmp_path)), asked_by(2, in_worker(jobs.held, other))]
    await until(lambda: jobs.holders(tmp_path) and jobs.holders(other))
    waiting = [asked_by(user, in_worker(time.monotonic)) for user in (1, 1, 3)]
    await until(lambda: pool.counts().waiting == 3)
    jobs.release(tmp_path)
    second, third, newcomer = await asyncio.gather(*waiting)
    jobs.release(other)
    await asyncio.gather(*held)
    assert newcomer < second < third


async def test_a_job_that_never_gets_its_turn_blames_the_wait_and_leaves_the_queue(pool, tmp_path, monkeypatch):
    held = asked_by(1, in_worker(jobs.held, tmp_path))
    await until(lambda: jobs.holders(tmp_path))
    monkeypatch.setattr(offload, "_WAITING_SECONDS", 0.05)
    with pytest.raises(RuleError, match="too busy"):
        await asked_by(1, in_worker(os.getpid))
    assert pool.counts().waiting == 0
    jobs.release(tmp_path)
    await held


async def test_a_forecast_has_both_workers_when_they_are_free(pool, monkeypatch):
    busy = []
    submit = pool.submit
    monkeypatch.setattr(pool, "submit", lambda call: busy.append(call) or submit(call))
    job = asked_by(1, finished(duel(hp=9999)))
    await until(lambda: sum(call.reply.running() for call in busy) == 2)
    assert await asked_by(2, in_worker(abs, -1)) == 1 and not job.done()
    job.cancel()
    await until(lambda: pool.counts()[1:3] == (0, 0))


async def test_a_forecast_makes_do_with_one_worker_and_stops_at_its_margin(tmp_path):
    held = asked_by(2, in_worker(jobs.held, tmp_path))
    await until(lambda: jobs.holders(tmp_path))
    forecast = await asked_by(1, finished(duel()))
    jobs.release(tmp_path)
    await held
    assert (len(forecast.fights), forecast.wins) == (100, 100)


async def test_a_forecast_out_of_time_gives_what_it_has():
    forecast = await finished(duel(hp=9999), seconds=0)
    assert forecast.fights and not forecast.is_done


async def test_any_other_job_is_played_whole():
    assert (await finished(jobs.Countdown(5))).left == 0


async def test_a_worker_loads_no_database_library_for_a_forecast_or_a_file(new_pool):
    loaded = await in_worker(jobs.modules_after, "data.workers._ready", "data.files.uploads", "data.files.workbooks")
    assert "engine" in loaded and not {"sqlalchemy", "discord"} & loaded


def test_no_work_for_a_worker_is_written_in_a_cog():
    """The worker would import the cog, and with it most of the bot, which leaves it no memory."""
    calls = 0
    for file in (SOURCE / "cogs").rglob("*.py"):
        if "read_input(" in (source := file.read_text("utf-8")) or "in_worker(" in source:
            nodes = list(ast.walk(ast.parse(source)))
            own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
            for node in nodes:
                if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("read_input", "in_worker")):
                    calls += 1
                    assert not own & set(map(ast.unparse, node.args)), file
    assert calls


async def test_only_large_work_leaves_the_event_loop():
    threads = [
        await Offloader().run_inline_or_in_thread(1, size, threading.current_thread) for size in (LARGE, LARGE + 1)
    ]
    assert [each is threading.current_thread() for each in threads] == [True, False]
