"""Where the try-out keeps its games between runs."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.settings import StartupError, load_settings

FILE = Path(".try-out", "games.db")


@dataclass(frozen=True)
class GamesFile:
    """`note` tells the user whether games are kept."""

    path: Path
    note: str


@contextlib.contextmanager
def games_file(*, fresh: bool) -> Iterator[GamesFile]:
    """The saved games, for this process alone. Where they cannot be had, a file that lasts for this run."""
    with contextlib.ExitStack() as stack:
        if obstacle := _claim(stack, fresh=fresh):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            yield GamesFile(Path(folder, FILE.name), f"{obstacle} Nothing in this run is kept.")
        else:
            yield GamesFile(FILE.resolve(), f"Games are kept in {FILE}, and --fresh starts over.")


def _claim(stack: contextlib.ExitStack, *, fresh: bool) -> str | None:
    """Hold the file until `stack` closes, or say what is in the way."""
    if _is_the_bots_database():
        return f"DATABASE_URL names {FILE}, so the try-out leaves it alone."
    try:
        FILE.parent.mkdir(exist_ok=True)
        # SQLite's lock works on every system, and goes with the process however that ends.
        lock = stack.enter_context(contextlib.closing(sqlite3.connect(FILE.with_name("lock"), timeout=0)))
        lock.execute("BEGIN IMMEDIATE")
        if fresh:
            for suffix in ("-wal", "-shm", "-journal", ""):
                Path(f"{FILE}{suffix}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            return "Another try-out is using the saved games."
        return f"{FILE.parent} cannot be written."
    return None


def _is_the_bots_database() -> bool:
    try:
        path = load_settings().database.path
    except StartupError:
        # The try-out needs no settings, so a mistake in them does not stop it.
        return False
    return path is not None and path.resolve() == FILE.resolve()
