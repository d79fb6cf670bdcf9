import logging
import os
import uuid
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from bot.simulator import simulated
from tests.support.room import Room

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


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


@pytest.fixture
async def room(tmp_path):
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
