import asyncio

from cogs.kit.runtime import later


async def test_work_that_outlasts_the_wait_at_shutdown_is_stopped(monkeypatch):
    monkeypatch.setattr(later, "_FLUSH_SECONDS", 0.01)
    stopped = asyncio.Event()

    async def hang(channel):
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    work = later.Later("A card", hang, delay=60)
    work.ask(1)
    await work.flush()
    await asyncio.wait_for(stopped.wait(), 1)
