"""What users and servers keep outside any table: rosters, foes, encounters and default settings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Row, delete, select

from data.database import Database
from data.errors import DamagedKeepsake
from data.formats import FORMAT, upgraded
from data.schema import KEEPSAKES
from engine.actions import RosterLine
from engine.errors import RuleError
from engine.model import Frozen, Name
from engine.names import Word, find_named, fold

KeptT = TypeVar("KeptT", bound=Frozen)


@dataclass(frozen=True)
class Shelf(Generic[KeptT]):
    """One sort of keepsake. Its model has a `name`. `removal` is the command that makes room."""

    kind: str
    model: type[KeptT]
    limit: int
    removal: str


class SavedRoster(Frozen):
    name: Name
    game: str
    lines: tuple[RosterLine, ...]


class ServerDefaults(Frozen):
    name: str
    settings: dict[str, str]


ROSTERS = Shelf("roster", SavedRoster, 100, "/roster delete")
DEFAULTS = Shelf("defaults", ServerDefaults, 100, "/table defaults clear:True")


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, shelf: Shelf[Any], owner: int) -> list[Word]:
        rows = await self._database.read(select(KEEPSAKES.c.name).where(_on(shelf, owner)).order_by(KEEPSAKES.c.key))
        return [Word(row.name) for row in rows]

    async def all(self, shelf: Shelf[KeptT], owner: int) -> list[KeptT]:
        return await self._load(shelf, _on(shelf, owner))

    async def find(self, shelf: Shelf[KeptT], owner: int, typed: str) -> KeptT:
        name = find_named(typed, await self.names(shelf, owner), f"saved {shelf.kind}")
        return (await self._load(shelf, _on(shelf, owner) & (KEEPSAKES.c.key == fold(name))))[0]

    async def save(self, shelf: Shelf[KeptT], owner: int, things: Sequence[KeptT]) -> set[str]:
        """Save all of them or none. Returns the names that replaced an earlier one."""
        names = [str(thing.__dict__["name"]) for thing in things]
        rows = [
            {
                "owner": owner,
                "kind": shelf.kind,
                "key": fold(name),
                "name": name,
                "format": FORMAT,
                "body": thing.model_dump_json(),
            }
            for name, thing in zip(names, things, strict=True)
        ]
        insert = self._database.insert(KEEPSAKES)
        changes = {column: insert.excluded[column] for column in ("name", "format", "body")}
        async with self._database.transaction() as connection:
            kept = set(await connection.scalars(select(KEEPSAKES.c.key).where(_on(shelf, owner))))
            if len(kept | set(map(fold, names))) > shelf.limit:
                raise RuleError(f"You can keep {shelf.limit} {shelf.kind}s. Make room with {shelf.removal}.")
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["owner", "kind", "key"], set_=changes), rows
            )
        return {name for name in names if fold(name) in kept}

    async def delete(self, shelf: Shelf[Any], owner: int, typed: str) -> str:
        """Goes by the name alone, so that a damaged one can be deleted. Returns that name."""
        name = find_named(typed, await self.names(shelf, owner), f"saved {shelf.kind}")
        async with self._database.transaction() as connection:
            await connection.execute(delete(KEEPSAKES).where(_on(shelf, owner), KEEPSAKES.c.key == fold(name)))
        return name

    async def server_defaults(self, guild: int, game: str) -> dict[str, str]:
        found = await self._load(DEFAULTS, _on(DEFAULTS, guild) & (KEEPSAKES.c.key == game))
        return found[0].settings if found else {}

    async def _load(self, shelf: Shelf[KeptT], which: ColumnElement[bool]) -> list[KeptT]:
        return [
            _read(shelf, row)
            for row in await self._database.read(select(KEEPSAKES).where(which).order_by(KEEPSAKES.c.key))
        ]


def _read(shelf: Shelf[KeptT], row: Row[Any]) -> KeptT:
    try:
        return shelf.model.model_validate(upgraded("keepsake", json.loads(row.body), row.format))
    except ValueError as error:
        raise DamagedKeepsake(
            f"The saved {shelf.kind} “{row.name}” is damaged. Remove it with {shelf.removal}."
        ) from error


def _on(shelf: Shelf[Any], owner: int) -> ColumnElement[bool]:
    return (KEEPSAKES.c.owner == owner) & (KEEPSAKES.c.kind == shelf.kind)
