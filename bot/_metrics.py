"""`/healthz` and `/metrics`. Every label is a word of ours, so neither holds a user's text or id."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector, generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from sqlalchemy import select

from bot import __version__
from bot.client import Shardkeeper
from bot.settings import StartupError
from data.db.schema import CHANNELS
from data.errors import StoreError

log = logging.getLogger(__name__)

_PROBE_SECONDS = 2
# At 1.5 s an answer is deferred, and at 3 s Discord would have given up on it.
_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)
_KINDS = {
    discord.InteractionType.application_command: "command",
    discord.InteractionType.component: "tap",
    discord.InteractionType.modal_submit: "form",
    discord.InteractionType.autocomplete: "suggestion",
}
_CAUSES = ("database", "unreadable", "discord", "late", "bug", "other")


class _ErrorCounter(logging.Handler):
    """Whatever goes wrong is logged, so counting the log's lines misses nothing."""

    def __init__(self, errors: Counter) -> None:
        super().__init__(logging.WARNING)
        self._counts = {cause: errors.labels(cause) for cause in _CAUSES}

    def emit(self, record: logging.LogRecord) -> None:
        unnamed = self._counts["bug" if record.levelno >= logging.ERROR else "other"]
        self._counts.get(getattr(record, "cause", ""), unnamed).inc()


class _Monitor:
    def __init__(self, bot: Shardkeeper) -> None:
        self._bot = bot
        self._registry = registry = CollectorRegistry()
        self._probe: asyncio.Task[bool] | None = None
        ProcessCollector(registry=registry)
        Info("shardkeeper", "The release", registry=registry).info({"version": __version__})
        self._database_up = self._gauge("database_up", "Whether the database answers a read")
        self._gauge("gateway_up", "Whether every shard is connected").set_function(self._is_connected)
        self._gauge("gateway_latency_seconds", "The shards' mean heartbeat time").set_function(lambda: bot.latency)
        self._gauge("servers", "Servers that have the bot, on these shards").set_function(lambda: len(bot.guilds))
        pool = bot.services.offloader.pool
        self._gauge("workers", "Worker processes").set_function(lambda: pool.counts().alive)
        self._gauge("workers_busy", "Workers that have a job").set_function(lambda: pool.counts().busy)
        self._gauge("jobs_waiting", "Jobs that wait for a worker").set_function(lambda: pool.counts().waiting)
        self._gauge("jobs_stopped", "Jobs whose worker was ended").set_function(lambda: pool.counts().stopped)
        self._gauge("workers_bytes", "The workers' memory").set_function(lambda: pool.counts().megabytes * 2**20)
        errors = Counter("shardkeeper_errors", "Warnings and errors in the log", ["cause"], registry=registry)
        self.errors = _ErrorCounter(errors)
        meaning = "From an interaction's arrival until all of its answer is sent"
        times = Histogram("shardkeeper_answer_seconds", meaning, ["kind"], buckets=_BUCKETS, registry=registry)
        self._times = {kind: times.labels(name) for kind, name in _KINDS.items()}

    def answered(self, kind: discord.InteractionType, seconds: float) -> None:
        self._times[kind].observe(seconds)

    async def health(self, _: web.Request) -> web.Response:
        checks = {"database": await self._database_answers(), "gateway": self._is_connected()}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        self._database_up.set(await self._database_answers())
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"shardkeeper_{name}", meaning, registry=self._registry)

    def _is_connected(self) -> bool:
        return self._bot.is_ready() and not any(shard.is_closed() for shard in self._bot.shards.values())

    async def _database_answers(self) -> bool:
        """Requests share one read, so that however many come, the games keep their connections."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._read())
        done, _ = await asyncio.wait([self._probe], timeout=_PROBE_SECONDS)
        return any(probe.result() for probe in done)

    async def _read(self) -> bool:
        try:
            await self._bot.services.store.database.read(select(CHANNELS.c.channel).limit(1))
        except StoreError:
            return False
        return True


@contextlib.asynccontextmanager
async def serving_metrics(bot: Shardkeeper, host: str, port: int) -> AsyncIterator[None]:
    monitor = _Monitor(bot)
    app = web.Application()
    app.add_routes([web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)])
    # A request that is not HTTP is no fault of the bot's, so it is neither logged nor counted.
    quiet = logging.Logger(__name__, logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=_PROBE_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            advice = "Unless the bot is running already, change METRICS_PORT or METRICS_HOST."
            raise StartupError(f"Cannot serve metrics: {error}. {advice}") from None
        log.info("Serving /healthz and /metrics on %s, port %d", host, port)
        bot.services.on_answered = monitor.answered
        logging.getLogger().addHandler(monitor.errors)
        yield
    finally:
        logging.getLogger().removeHandler(monitor.errors)
        await runner.cleanup()
