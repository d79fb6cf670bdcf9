import asyncio

import pytest

from cogs.kit.runtime import background


async def test_work_that_outlasts_the_wait_at_shutdown_is_stopped(monkeypatch):
    monkeypatch.setattr(background, "_FLUSH_SECONDS", 0.01)
    stopped = asyncio.Event()

    async def hang(channel):
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    work = background.Debouncer("A card", hang, delay=60)
    work.ask(1)
    await work.flush()
    await asyncio.wait_for(stopped.wait(), 1)


@pytest.mark.parametrize("rush_ends", [True, False])
async def test_a_request_gives_way_to_a_rush_but_not_for_ever(monkeypatch, rush_ends):
    monkeypatch.setattr(background, "_GIVE_WAY_SECONDS", 60 if rush_ends else 0.05)
    monkeypatch.setattr(background, "_GLANCE_SECONDS", 0.001)
    glances = []

    def is_rushed():
        glances.append(True)
        return not rush_ends or len(glances) < 5

    async def request():
        return len(glances)

    assert await background.RateLimiter(None, is_rushed).ask(request) > 1


async def test_shutdown_waits_for_upkeep_that_upkeep_starts_and_takes_none_afterwards(room, monkeypatch):
    monkeypatch.setattr("cogs.kit.runtime.services._STILL_SERVING_SECONDS", 0)
    services, done = room.services, []

    async def upkeep(*names):
        while services._is_open:
            await asyncio.sleep(0)
        await services.store.head(1)
        done.append(names[0])
        if names[1:]:
            services.in_background(upkeep(*names[1:]))

    services.in_background(upkeep("first", "second"))
    await services.close()
    assert done == ["first", "second"]
    services.in_background(upkeep("late"))
    assert not services._running
