"""Settings from the environment, or from `.env` in the working directory."""

import difflib
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from data.db.address import DEFAULT_URL, Address, parse_address
from data.errors import StoreError
from engine.base.errors import RuleError
from engine.base.names import fold
from engine.base.text import decode, listed, quoted, straighten, tidy
from engine.registry import GAMES

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "PRIVACY_URL",
    "REPORT_TO",
    "SHARD_COUNT",
    "SHARD_IDS",
    "ACTIONS_PER_MINUTE",
    "GAMES",
    "METRICS_PORT",
    "METRICS_HOST",
)
HOW_TO_GET_A_TOKEN = (
    "To get one, open https://discord.com/developers/applications, choose New Application, then Bot, then Reset "
    "Token. Put it in a file called .env as DISCORD_TOKEN=..."
)
# A variable that each host sets, where a SQLite file does not survive a deploy or a restart.
_WIPING_HOSTS = {
    "DOKKU_APP_TYPE": "Dokku",
    "DOKKU_APP_RESTORE": "Dokku",
    "RAILWAY_ENVIRONMENT_ID": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    # Last, because both set it, and Dokku may set nothing of its own.
    "DYNO": "Heroku or Dokku",
}
# Heroku has no volumes, so whatever it mounts on a dyno's writable folders is wiped too.
_DYNO_FOLDERS = {Path("/app"), Path("/workspace"), Path("/tmp"), Path("/dev"), Path("/dev/shm")}
_LINK = re.compile(r"(?=.{,400}$)https?://[^\s<>/@]+(/[^\s<>]*)?")
_A_LINK = "a link that starts with https://, has no spaces or password, and is at most 400 characters long"
_EMAIL = re.compile(r"(?=.{,254}$)[\w.+'-]+@[\w-]+(\.[\w-]+)+")


class StartupError(Exception):
    """Ends the process with one clear line."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Address
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    actions_per_minute: int = 120
    games: tuple[str, ...] = tuple(GAMES)
    privacy_url: str | None = field(default=None, kw_only=True)
    report_to: str | None = field(default=None, kw_only=True)
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    values = _read_file(file) | {name: environment[name] for name in NAMES if environment.get(name, "").strip()}
    values = {name: text for name, value in values.items() if (text := _unquoted(value))}
    try:
        database = parse_address(values.get("DATABASE_URL", DEFAULT_URL))
    except StoreError as error:
        raise StartupError(str(error)) from None
    token = values.get("DISCORD_TOKEN", "").removeprefix("Bot ") or None
    if token and not re.fullmatch(r"[\w.\-]+", token, re.ASCII):
        raise StartupError(f"DISCORD_TOKEN has characters that no token has. {HOW_TO_GET_A_TOKEN}")
    count = _number("SHARD_COUNT", values["SHARD_COUNT"], 1) if "SHARD_COUNT" in values else None
    rate = _number("ACTIONS_PER_MINUTE", values.get("ACTIONS_PER_MINUTE", str(Settings.actions_per_minute)), 0)
    games = _games(values.get("GAMES", "all"))
    shards = _shard_ids(values.get("SHARD_IDS"), count)
    port = _port(values["METRICS_PORT"]) if "METRICS_PORT" in values else None
    host = values.get("METRICS_HOST", Settings.metrics_host)
    return Settings(token, database, count, shards, rate, games, port, host, **_contacts(values))


def disk_warning(database: Address, environment: Mapping[str, str] = os.environ) -> str | None:
    """Why SQLite will lose its games here, if this host is known to wipe its disk and the file is on no volume."""
    host = next((name for variable, name in _WIPING_HOSTS.items() if variable in environment), None)
    if host is None or database.path is None:
        return None
    folder = database.path.resolve().parent
    mounts = {each for each in (folder, *folder.parents) if each != each.parent and os.path.ismount(each)}
    may_be_heroku = host == _WIPING_HOSTS["DYNO"]
    if mounts - _DYNO_FOLDERS if may_be_heroku else mounts:
        return None
    fix = f"Set DATABASE_URL to PostgreSQL, or{' on Dokku' if may_be_heroku else ''} to a file on a mounted volume."
    return f"EVERY GAME WILL BE LOST at the next restart or deploy: {host} wipes {database.path}. {fix}"


def _read_file(file: Path) -> dict[str, str]:
    try:
        text = decode(file.read_bytes())
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except (OSError, RuleError):
        raise StartupError(f"{file} cannot be read as text. Check its permissions, and save it as UTF-8.") from None
    text = "\n".join(straighten(tidy(line)) for line in text.splitlines())
    for entry in parse_stream(io.StringIO(text)):
        line = entry.original.line + len(entry.original.string) - len(entry.original.string.lstrip("\n"))
        if entry.error or (entry.key and entry.value is None):
            raise StartupError(f"Line {line} of {file} is not NAME=value. Fix it, or start it with # as a comment.")
        # A misspelled DATABASE_URL would quietly start an empty database.
        if meant := _misspelt((entry.key or "").upper()):
            raise StartupError(f"Line {line} of {file} sets {entry.key}. Did you mean {meant}?")
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name.upper(): value for name, value in values.items() if value is not None}


def _misspelt(name: str) -> str | None:
    """Return the setting that a name nearly is."""
    return None if name in NAMES else next(iter(difflib.get_close_matches(name, NAMES, n=1, cutoff=0.88)), None)


def _contacts(values: Mapping[str, str]) -> dict[str, str | None]:
    privacy, reports = values.get("PRIVACY_URL"), values.get("REPORT_TO")
    if privacy and not _LINK.fullmatch(privacy):
        raise StartupError(f"PRIVACY_URL must be {_A_LINK}, not {privacy[:40]!r}.")
    if reports and not (_LINK.fullmatch(reports) or _EMAIL.fullmatch(reports)):
        raise StartupError(f"REPORT_TO must be an email address, or {_A_LINK}, not {reports[:40]!r}.")
    return {"privacy_url": privacy, "report_to": reports}


def _unquoted(value: str) -> str:
    return value.strip().strip("\"'").strip()


def _number(name: str, text: str, least: int) -> int:
    if not re.fullmatch(r"\d{1,6}", text, re.ASCII) or int(text) < least:
        raise StartupError(f"{name} must be a whole number, {least} or more, not {text[:20]!r}.")
    return int(text)


def _port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text, re.ASCII) or not 1 <= int(text) <= 65_535:
        raise StartupError(f"METRICS_PORT must be a port from 1 to 65535, not {text[:20]!r}. Unset, none is opened.")
    return int(text)


def _games(text: str) -> tuple[str, ...]:
    """In the registry's order, so that the order typed changes no command."""
    meanings = {"all": set(GAMES)}
    for key, game in GAMES.items():
        for name in (key, game.title, game.title.removeprefix("The ")):
            meanings[_letters(name)] = {key}
    # A title has spaces, and spaces may also part two names. The longest goes first, or Rivenstone would be RIVEN.
    any_name = re.compile("|".join(sorted(meanings, key=len, reverse=True)))
    chosen: set[str] = set()
    for part in [part for part in re.split(r"[,;]", text) if part.strip()] or [text]:
        names = any_name.findall(_letters(part))
        if not names or "".join(names) != _letters(part):
            raise StartupError(f"GAMES has {quoted(part)}, which is not a game. Choose from {listed(GAMES)}.")
        chosen.update(*(meanings[name] for name in names))
    return tuple(key for key in GAMES if key in chosen)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise StartupError("SHARD_IDS needs SHARD_COUNT, the number of shards across all processes.")
    ids = sorted({_number("Each of SHARD_IDS", part, 0) for part in text.replace(",", " ").split()})
    if not ids or ids[-1] >= count:
        raise StartupError(f"SHARD_IDS must list shards from 0 to {count - 1}, like 0,1, since SHARD_COUNT is {count}.")
    return tuple(ids)
