"""One row of a channel's history, as values, and its stored form."""

import json
import zlib
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_core import to_json

from data.errors import Unreadable
from data.formats import FORMAT, Json, upgraded
from engine.base.errors import RuleError
from engine.base.limits import FILE_BYTES
from engine.base.model import Action, Actor, Event, unpack
from engine.core.table import AnyTable
from engine.dice.rolling import Roll
from engine.registry import GAMES
from engine.secrecy import hides, keeps_secrets, view_for

# A die that the bot rolled: what for, and which side came up.
Throw = tuple[str, int]
Settings = dict[str, str]
_LARGEST_TABLE = FILE_BYTES - 1_000


@dataclass(frozen=True)
class Snapshot:
    """A channel's whole state. Its containers are never changed in place."""

    table: AnyTable | None = None
    # The interaction that started this game, which tells its buttons from another game's.
    began: int = 0
    # The settings that this channel has chosen, by game.
    chosen: tuple[tuple[str, Settings], ...] = ()
    # Undone dice. They come up again before any new ones, so that undo is no re-roll.
    owed: tuple[Throw, ...] = ()
    # Undo does not wind ids back, so an old button never reaches a new piece.
    next_id: int = 0


@dataclass(frozen=True)
class Entry:
    """An undo or a redo repeats the `events`, `author`, `game` and `began` of the action that it concerns."""

    seq: int = 0
    interaction: int = 0
    at: int = 0
    origin: int = 0
    parent: int = 0
    redo: int = 0
    step: Literal["action", "undo", "redo"] = "action"
    actor: Actor | None = None
    author: Actor | None = None
    game: str | None = None
    began: int = 0
    hidden: bool = False
    events: tuple[Event, ...] = ()
    rolls: tuple[Roll, ...] = ()
    throws: tuple[Throw, ...] = ()
    snapshot: Snapshot = Snapshot()
    size: int = 0

    @property
    def table(self) -> AnyTable | None:
        return self.snapshot.table

    def moment(self, action: Action) -> str:
        """A short mark that stays the same for as long as a button for this action is good."""
        beat = self.table.beat if self.table else 0
        span = {"action": f"a{self.interaction}", "turn": f"t{beat}", "game": ""}[action.lasts]
        return f"{zlib.crc32(f'{self.snapshot.began}{span}'.encode()):x}"

    def seen_by(self, user: int | None, head: "Entry | None" = None) -> "Entry":
        """The one filter for hidden numbers. None is the public, and `head` the newest entry if this one is old."""
        entry, now = self, (head or self).snapshot
        # Presiding over today's game gives no sight of an earlier one's secrets.
        current = now.table if now.began == self.began else None
        if self.game and not keeps_secrets(current, user) and (self.hidden or hides(current)):
            events = tuple(map(GAMES[self.game].veil_event, self.events))
            rolls = tuple(roll.but(faces=()) if roll.secret else roll for roll in self.rolls)
            entry = replace(entry, events=events, rolls=rolls, throws=())
        if (table := self.table) is not None and hides(table) and not keeps_secrets(table, user):
            entry = replace(entry, snapshot=replace(self.snapshot, table=view_for(table, None), owed=()))
        return entry


def table_from(stored: Json, version: int) -> AnyTable:
    stored = upgraded("table", stored, version)
    table: AnyTable = GAMES[stored["game"]].table_type.model_validate(stored)
    return table


def encode(entry: Entry, action: Action, before: AnyTable | None) -> tuple[Entry, dict[str, Any]]:
    """The row for an entry, and the entry as it will read back. A state that breaks a rule never gets stored."""
    snapshot, table = entry.snapshot, b"null"
    if snapshot.table is not None:
        table = to_json(snapshot.table)
        if len(table) > _LARGEST_TABLE:
            raise RuleError("This table is as large as a save file can be. Remove some pieces or foes first.")
        snapshot = replace(snapshot, table=snapshot.table.validated(before))
    rest = to_json({name: getattr(snapshot, name) for name in ("began", "chosen", "owed", "next_id")})
    state = b'{"table":' + table + b"," + rest[1:]
    record = {
        name: getattr(entry, name) for name in ("step", "actor", "author", "game", "began", "hidden", "rolls", "throws")
    }
    record |= {"action": action.pack(), "events": [event.pack() for event in entry.events]}
    row = {name: getattr(entry, name) for name in ("seq", "interaction", "at", "origin", "parent", "redo")}
    row |= {"format": FORMAT, "record": _compressed(to_json(record)), "state": _compressed(state)}
    return replace(entry, snapshot=snapshot, size=len(state)), row


def _compressed(content: bytes) -> bytes:
    # For a few kilobytes, setting up zlib's default buffers costs more than the compressing does.
    compressor = zlib.compressobj(level=1, wbits=12, memLevel=5)
    return compressor.compress(content) + compressor.flush()


def decode(row: Any, *, with_state: bool = True) -> Entry:
    try:
        record = upgraded("record", json.loads(zlib.decompress(row.record)), row.format)
        state = zlib.decompress(row.state) if with_state else b""
        return Entry(
            **{name: getattr(row, name) for name in ("seq", "interaction", "at", "origin", "parent", "redo")},
            **{name: record[name] for name in ("step", "game", "began", "hidden")},
            actor=Actor.model_validate(record["actor"]),
            author=Actor.model_validate(record["author"]),
            events=tuple(unpack(Event, kind, fields) for kind, fields in record["events"]),
            rolls=tuple(map(Roll.model_validate, record["rolls"])),
            throws=tuple(map(tuple, record["throws"])),
            snapshot=_snapshot(json.loads(state), row.format) if with_state else Snapshot(),
            size=len(state),
        )
    except (zlib.error, ValidationError, ValueError, LookupError, TypeError) as error:
        upgraded("record", {}, max(row.format, FORMAT))  # a newer format explains it better than damage does
        raise Unreadable(f"row {row.seq} is damaged: {type(error).__name__}") from error


def _snapshot(stored: Json, version: int) -> Snapshot:
    return Snapshot(
        table=table_from(stored["table"], version) if stored["table"] else None,
        began=stored["began"],
        chosen=tuple(map(tuple, stored["chosen"])),
        owed=tuple(map(tuple, stored["owed"])),
        next_id=stored["next_id"],
    )
