import asyncio
import gc
import logging
import math
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from bot.serve import opened
from bot.simulator import simulated
from data.db.address import Address
from data.workers import _pool, offload
from tests.support.room import Room

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked long, as CI does")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Let a worker that has finished take tests from one that has not."""
    if config.getoption("numprocesses", None) and config.option.dist == "no":
        config.option.dist = "worksteal"


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the process tests mostly wait."""
    return (yield) + 1


def pytest_configure(config):
    config.addinivalue_line("markers", "long: a slow test, or a further seed; needs --long")


def pytest_collection_modifyitems(config, items):
    # The process tests go first, so that their waits pass while the others still have work.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/process/"))
    if not config.getoption("--long") and "long" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """Keep the collector off what was imported, and run it less often, as the bot does."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def is_a_hang_up(record):
    """The loopback Discord logs a request that a killed bot left half sent."""
    return record.name == "aiohttp.server" and record.exc_info and isinstance(record.exc_info[1], ConnectionError)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog, request):
    """Errors in buttons and autocomplete are only logged, so a logged error fails the test."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR and not is_a_hang_up(each)]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_an_error")), [
        each.getMessage() for each in errors
    ]


@pytest.fixture(autouse=True)
def quick_forecasts(monkeypatch):
    """Random taps land on these too."""
    monkeypatch.setattr("cogs.riftwalker.forecast.FORECAST_SECONDS", 0)
    monkeypatch.setattr("cogs.riftwalker.drafts.MAKING_SECONDS", 0)


class LastingPool(_pool.Pool):
    def close(self):
        """The next test needs its workers."""


POOL = LastingPool()


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    """Every bot here shares one pool, since a worker takes a second to start."""
    monkeypatch.setattr(offload, "Pool", lambda: POOL)
    return POOL


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file, which is quicker to copy than to make."""
    file = tmp_path_factory.mktemp("empty") / "tables.db"

    async def migrate():
        async with opened(Address(path=file)):
            pass

    # In a thread, so that the test's own event loop stays the current one.
    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, migrate()).result()
    return file


@pytest.fixture
def no_short_sleeps(monkeypatch):
    """simcord waits those out for real: the boards' pace in each step, and the retry of a failed edit."""
    monkeypatch.setattr("cogs.kit.runtime.background.REQUESTS_A_SECOND", math.inf)
    monkeypatch.setattr("cogs.kit.runtime.pinned_board._RETRY_SECONDS", 600)


@pytest.fixture
async def room(tmp_path, empty_database, no_short_sleeps):
    shutil.copy(empty_database, tmp_path / "tables.db")
    async with simulated(tmp_path / "tables.db") as simulator:
        yield Room(simulator)


@pytest.fixture
async def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    import asyncpg

    name, server = f"test_{uuid.uuid4().hex}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    return (
        request.getfixturevalue("postgres_url")
        if request.param == "postgres"
        else f"sqlite:///{tmp_path / 'tables.db'}"
    )
