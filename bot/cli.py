"""The `shardkeeper` command."""

import argparse
import asyncio
import importlib.util
import io
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import upkeep
from bot.doctor import doctor
from bot.logs import start_logging
from bot.serve import on_stop_signal, serve
from bot.settings import HOW_TO_GET_A_TOKEN, StartupError, load_settings


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="shardkeeper", description="With no command, run the bot.")
    top.add_argument("--or-try", action="store_true", help="open the try-out if there is no DISCORD_TOKEN")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    trial = commands.add_parser("try", help="play in a simulated Discord in your browser, with no account")
    trial.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    trial.add_argument("--no-browser", action="store_true", help="only print the address")
    trial.add_argument("--fresh", action="store_true", help="delete the try-out's saved games, and start over")
    commands.add_parser("doctor", help="check the settings, the database and the token")
    backup = commands.add_parser("backup", help="write the database to a SQLite file, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="a new file (default: named for the time)")
    copy = commands.add_parser("copy", help="copy one database into an empty one, SQLite or PostgreSQL")
    copy.add_argument("source", help="a database URL, or the path of a SQLite file")
    copy.add_argument("target", help="the same, for a database that is new or empty")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A bot's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        return asyncio.run(_run(options))
    except StartupError as error:
        print(f"shardkeeper: {error}", file=sys.stderr)
        return 1
    except upkeep.Stopped as stopped:
        print("shardkeeper: Stopped. Nothing was copied.", file=sys.stderr)
        return 128 + stopped.signal
    except KeyboardInterrupt:
        return 130


async def _run(options: argparse.Namespace) -> int:
    start_logging(None, logging.WARNING)
    match options.command:
        case "try":
            await _try_out(options.port, browser=not options.no_browser, fresh=options.fresh)
        case "doctor":
            return 0 if await doctor() else 1
        case "backup":
            await upkeep.back_up(load_settings().database, options.file, signals=_stop_signals())
        case "copy":
            source, target = upkeep.address_of(options.source), upkeep.address_of(options.target)
            await upkeep.copy(source, target, signals=_stop_signals())
        case _:
            settings = load_settings()
            if settings.token:
                start_logging(settings.token)
                await serve(settings, settings.token)
            elif options.or_try:
                print(f"There is no DISCORD_TOKEN yet. {HOW_TO_GET_A_TOKEN}\nMeanwhile, here is the try-out.\n")
                await _try_out(None, browser=True)
            else:
                raise StartupError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN} `shardkeeper try` needs none.")
    return 0


def _stop_signals() -> list[int]:
    """A list that gains each signal to stop as it arrives."""
    received: list[int] = []
    on_stop_signal(received.append, hang_up=True)
    return received


async def _try_out(port: int | None, *, browser: bool, fresh: bool = False) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise StartupError("The try-out needs the try extra. In a checkout, run: python3 run.py try")
    # On import, simcord builds a client with no intents to check its patches, and discord.py warns about it.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.tryout import try_out

    await try_out(port, browser=browser, fresh=fresh)
