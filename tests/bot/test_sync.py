"""Registering commands through discord.py's real HTTP client, on a loopback Discord that fails."""

import asyncio
import contextlib
import logging

import discord
import pytest
from aiohttp import web
from discord.ext import commands

from bot import sync
from tests.support.wire import Discord, reply

OLD = {"id": "1", "application_id": "2", "name": "old", "description": "From an earlier release", "type": 1}


class Failing(Discord):
    def __init__(self, fault, methods):
        super().__init__()
        self.fault, self.methods, self.recovered = fault, methods, asyncio.Event()

    async def _rest(self, request):
        if not request.path.endswith("/commands") or request.method not in self.methods:
            return await super()._rest(request)
        await request.read()
        match self.fault:
            case "hang":
                await self.recovered.wait()
                return await super()._rest(request)
            case "cut":
                request.transport.close()
                return web.Response()
            case "page":
                return web.Response(text="<html>A proxy's page</html>")
            case "limit" | "global limit":
                answer = reply({"message": "Slow down", "retry_after": 86_400, "global": self.fault != "limit"}, 429)
                answer.headers["Via"] = "1.1 google"
                return answer
        return reply({"code": 0, "message": "No"}, self.fault)


FAULTS = pytest.mark.parametrize("fault", [400, 403, 429, 500, 503, "hang", "cut", "page", "limit", "global limit"])


@pytest.fixture
async def signed_in(monkeypatch):
    async with contextlib.AsyncExitStack() as stack:

        async def sign_in(server, *, request_seconds=1, start_up_seconds=60):
            await stack.enter_async_context(server.serving())
            stack.callback(server.recovered.set)
            monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{server.port}/api")
            monkeypatch.setattr(sync, "REQUEST_SECONDS", request_seconds, raising=False)
            monkeypatch.setattr(sync, "START_UP_SECONDS", start_up_seconds, raising=False)
            bot = commands.AutoShardedBot(commands.when_mentioned, intents=discord.Intents(guilds=True))

            @bot.tree.command()
            async def new(interaction: discord.Interaction):
                """From this release"""

            await (await stack.enter_async_context(bot)).login("loopback.only.token")
            return bot

        yield sign_in


@FAULTS
async def test_a_failed_update_is_logged_and_later_requests_still_work(signed_in, caplog, fault):
    server = Failing(fault, ["PUT"])
    server.commands = [OLD]
    bot = await signed_in(server)
    async with asyncio.timeout(20):
        await sync.sync_commands(bot)
        await bot.application_info()
    assert "earlier still work" in caplog.text
    assert "User installs" not in caplog.text


@FAULTS
async def test_after_a_failed_fetch_the_commands_are_sent_anyway(signed_in, caplog, fault):
    bot = await signed_in(server := Failing(fault, ["GET"]))
    await asyncio.wait_for(sync.sync_commands(bot), 20)
    assert [command["name"] for command in server.commands] == ["new"]
    assert "Could not read" in caplog.text


@pytest.mark.logs_an_error
async def test_having_no_commands_at_all_is_an_error(signed_in, caplog):
    await sync.sync_commands(await signed_in(Failing(503, ["PUT"]), request_seconds=60))
    [error] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "NO COMMANDS ARE REGISTERED" in error.getMessage()


async def test_when_both_requests_fail_the_log_claims_no_more_than_is_known(signed_in, caplog):
    await sync.sync_commands(await signed_in(Failing(503, ["GET", "PUT"]), request_seconds=60))
    assert "On a first start there are none" in caplog.text


async def test_start_up_does_not_wait_for_a_slow_discord_and_registering_goes_on(signed_in):
    bot = await signed_in(server := Failing("hang", ["GET"]), request_seconds=600, start_up_seconds=0)
    async with asyncio.timeout(20):
        registering = await sync.sync_commands(bot)
        assert not server.commands
        server.recovered.set()
        await registering
    assert [command["name"] for command in server.commands] == ["new"]
