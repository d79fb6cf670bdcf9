"""`shardkeeper doctor`: check the settings, the database and the token, and give the fix for each."""

import os

import discord

from bot._hosting import existing
from bot.client import invite_link
from bot.serve import LOGIN_SECONDS, explaining_discord, opened
from bot.settings import HOW_TO_GET_A_TOKEN, Settings, StartupError, _misspelt, disk_warning, load_settings
from cogs.kit.wire.patience import with_timeout
from data.db.address import Address
from data.db.upkeep import count_rows
from data.errors import StoreError
from engine.base.text import counted, listed
from engine.registry import GAMES


async def doctor() -> bool:
    try:
        settings = load_settings()
    except StartupError as error:
        print(f"FAIL  settings: {error}\n      The database and the token can be checked once that is fixed.")
        return False
    shards = f"shards {settings.shard_ids or 'all'} of {settings.shard_count or 'as many as Discord advises'}"
    print(f"ok    settings: {shards}; {settings.actions_per_minute or 'unlimited'} actions a minute for each user")
    print(f"ok    games: {_games(settings)}")
    if not settings.privacy_url:
        print("note  privacy: PRIVACY_URL is not set, so /help links the portal's Privacy Policy URL, if there is one")
    if not settings.report_to:
        print("note  reports: REPORT_TO is not set. Discord's terms ask for a way to report problems")
    if settings.metrics_port:
        print(f"ok    metrics: to be served on {settings.metrics_host}, port {settings.metrics_port}")
    for name in sorted(os.environ):
        if meant := _misspelt(name):
            print(f"note  settings: the environment has {name}, which is not read. Did you mean {meant}?")
    healthy = True
    for name, check in (("database", _database), ("token", _token)):
        try:
            print(f"ok    {name}: {await check(settings)}")
        except (StartupError, StoreError) as error:
            print(f"FAIL  {name}: {error}")
            healthy = False
    return healthy


def _games(settings: Settings) -> str:
    offered = listed(GAMES[key].label for key in settings.games)
    off = listed(game.label for key, game in GAMES.items() if key not in settings.games)
    return f"{offered}. GAMES switches off {off}" if off else offered


async def _database(settings: Settings) -> str:
    change = await _change_to_come(settings.database)
    async with opened(settings.database) as database:
        tables = (await count_rows(database))["channels"]
    if warning := disk_warning(settings.database):
        raise StartupError(warning)
    return f"the {settings.database} is up to date, takes writes, and has games in {counted(tables, 'channel')}{change}"


async def _change_to_come(address: Address) -> str:
    """Say what opening a database will have done to it, so that a mistyped address does not pass for the real one."""
    try:
        async with existing(address) as database:
            _, is_current = await database.revision()
    except (StartupError, StoreError):
        return "\nnote  database: it was not Shardkeeper's until now. If you expected games there, check DATABASE_URL"
    return "" if is_current else "\nnote  database: it was an earlier release's, and has now been migrated"


async def _token(settings: Settings) -> str:
    """Signs in over HTTP only, which uses none of the day's gateway logins."""
    if settings.token is None:
        raise StartupError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explaining_discord():
            await with_timeout(client.login(settings.token), seconds=LOGIN_SECONDS)
        assert client.application_id is not None
        return f"it signs in as {client.user}. Invite it with {invite_link(client.application_id)}"
