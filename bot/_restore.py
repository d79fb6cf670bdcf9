"""`shardkeeper restore`."""

import signal
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from bot._hosting import existing, live, when
from bot.serve import on_stop_signal
from bot.settings import StartupError
from data.db.address import Address
from data.db.formats import FORMAT
from data.db.restoring import ChannelRows, read_channel, replace_channel
from data.db.schema import _MATCHES, ACTIONS, BLOCKS, CHANNELS, PEOPLE, RESULTS
from data.errors import StoreError, Unconfirmed, Unreadable
from data.log.rows import decode
from engine.base.text import counted
from engine.core.table import NOBODY
from engine.registry import GAMES


async def restore(backup: Address, target: Address, channel: int, *, dry_run: bool) -> None:
    if _is_the_same(backup, target):
        raise StartupError(f"The {backup} is the bot's own database. Give a file that `shardkeeper backup` wrote.")
    try:
        async with existing(backup) as source:
            rows = await read_channel(source, channel)
        _require_usable(rows, backup, channel)
        async with live(target) as database:
            now = await read_channel(database, channel)
            is_the_same = all(now[table] == rows[table] for table in (ACTIONS, BLOCKS, PEOPLE, RESULTS))
            if is_the_same and _league_results(now, channel) == _league_results(rows, channel):
                print(f"Channel {channel} is as the backup has it already, so nothing changed.")
                return
            print(_plan(channel, now, rows), flush=True)
            if dry_run:
                print("This was a dry run, so nothing changed.")
                return
            if sys.stdin.isatty() and not _is_agreed():
                raise StartupError("Nothing changed.")
            way_back = Path(f"before-restore-{channel}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")
            # What is left takes a moment, and stopping within it would leave the host in doubt.
            on_stop_signal(lambda _: None, hang_up=True)
            had_rows = await replace_channel(database, channel, rows, way_back)
    except Unconfirmed as error:
        raise StartupError(
            f"Perhaps not restored: {error}. --dry-run shows what the channel holds, and {way_back} has what it held."
        ) from None
    except (StoreError, OSError) as error:
        raise StartupError(f"Nothing was restored: {error}") from None
    print("Restored. A running bot plays on from there, with no restart.")
    if had_rows:
        print(f"To go back: shardkeeper restore {way_back} --channel {channel}")
    else:
        print("To go back, use /table forget in that channel.")


def _is_the_same(backup: Address, target: Address) -> bool:
    return backup.path.resolve() == target.path.resolve() if backup.path and target.path else backup == target


def _require_usable(rows: ChannelRows, backup: Address, channel: int) -> None:
    if not (rows[ACTIONS] and rows[CHANNELS]):
        raise StartupError(f"The {backup} has no table in channel {channel}. A thread has an id of its own.")
    if any(row["format"] > FORMAT for row in rows[ACTIONS]):
        raise StartupError(f"A newer Shardkeeper wrote that channel of the {backup}, so upgrade this one.")


def _plan(channel: int, now: ChannelRows, then: ChannelRows) -> str:
    lines = [
        f"This replaces the log and results of channel {channel}.",
        f"  Now:    {_summary(now)}",
        f"  Backup: {_summary(then)}",
        "A backup can hold someone who has since used /forget-me, or games that /table forget has deleted.",
    ]
    if (before := _league_results(now, channel)) != (after := _league_results(then, channel)):
        lines.append(f"Its league results are replaced too: {len(before)} now, and {len(after)} in the backup.")
        lines.append("A league of theirs that has been deleted comes back whole.")
    if returning := sorted(_people(then) - _people(now)):
        users = ", ".join(map(str, returning))
        lines.append(f"It brings back these users, who are no longer on record in this channel: {users}.")
        lines.append("Any of them who asked to be forgotten would have to ask again.")
    return "\n".join(lines)


def _league_results(rows: ChannelRows, channel: int) -> list[dict[str, Any]]:
    return [row for row in rows[_MATCHES] if row["channel"] == channel]


def _people(rows: ChannelRows) -> set[int]:
    return {row["person"] for row in rows[PEOPLE]} - {NOBODY}


def _summary(rows: ChannelRows) -> str:
    if not (steps := rows[ACTIONS]):
        return "no table"
    blocks = {row["digest"]: row["body"] for row in rows[BLOCKS]}
    try:
        table = decode(SimpleNamespace(**steps[-1], blocks=blocks)).table
        game = GAMES[table.game].title_at(table) if table else "no game"
    except Unreadable:
        game = "a table whose last step cannot be read"
    results = len({row["began"] for row in rows[RESULTS] if row["void"] is None})
    return f"{game}, {counted(len(steps), 'step')}, {counted(results, 'result')}, last played {when(steps[-1]['at'])}"


def _is_agreed() -> bool:
    # asyncio's own handler would wait for the answer before it stopped.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input("Restore it? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
