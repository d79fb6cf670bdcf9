"""What users and servers keep outside any table: rosters, foes, encounters and default settings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Row, delete, select

from data.database import Database
from data.errors import DamagedSavedItem
from data.formats import FORMAT, upgraded
from data.schema import SAVED_ITEMS
from engine.base.errors import RuleError
from engine.base.model import Frozen, Name
from engine.base.names import Word, find_named, fold
from engine.core.actions import RosterLine

KeptT = TypeVar("KeptT", bound=Frozen)


@dataclass(frozen=True)
class SavedKind(Generic[KeptT]):
    """One sort of saved item. Its model has a `name`. `removal` is the command that makes room."""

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


ROSTERS = SavedKind("roster", SavedRoster, 100, "/roster delete")
DEFAULTS = SavedKind("defaults", ServerDefaults, 100, "/table defaults clear:True")


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, saved_kind: SavedKind[Any], owner: int) -> list[Word]:
        rows = await self._database.read(
            select(SAVED_ITEMS.c.name).where(_on(saved_kind, owner)).order_by(SAVED_ITEMS.c.key)
        )
        return [Word(row.name) for row in rows]

    async def all(self, saved_kind: SavedKind[KeptT], owner: int) -> list[KeptT]:
        return await self._load(saved_kind, _on(saved_kind, owner))

    async def find(self, saved_kind: SavedKind[KeptT], owner: int, typed: str) -> KeptT:
        name = find_named(typed, await self.names(saved_kind, owner), f"saved {saved_kind.kind}")
        return (await self._load(saved_kind, _on(saved_kind, owner) & (SAVED_ITEMS.c.key == fold(name))))[0]

    async def save(self, saved_kind: SavedKind[KeptT], owner: int, things: Sequence[KeptT]) -> set[str]:
        """Save all of them or none. Returns the names that replaced an earlier one."""
        names = [str(thing.__dict__["name"]) for thing in things]
        rows = [
            {
                "owner": owner,
                "kind": saved_kind.kind,
                "key": fold(name),
                "name": name,
                "format": FORMAT,
                "body": thing.model_dump_json(),
            }
            for name, thing in zip(names, things, strict=True)
        ]
        insert = self._database.insert(SAVED_ITEMS)
        changes = {column: insert.excluded[column] for column in ("name", "format", "body")}
        async with self._database.transaction() as connection:
            kept = set(await connection.scalars(select(SAVED_ITEMS.c.key).where(_on(saved_kind, owner))))
            if len(kept | set(map(fold, names))) > saved_kind.limit:
                raise RuleError(
                    f"You can keep {saved_kind.limit} {saved_kind.kind}s. Make room with {saved_kind.removal}."
                )
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["owner", "kind", "key"], set_=changes), rows
            )
        return {name for name in names if fold(name) in kept}

    async def delete(self, saved_kind: SavedKind[Any], owner: int, typed: str) -> str:
        """Goes by the name alone, so that a damaged one can be deleted. Returns that name."""
        name = find_named(typed, await self.names(saved_kind, owner), f"saved {saved_kind.kind}")
        async with self._database.transaction() as connection:
            await connection.execute(delete(SAVED_ITEMS).where(_on(saved_kind, owner), SAVED_ITEMS.c.key == fold(name)))
        return name

    async def server_defaults(self, guild: int, game: str) -> dict[str, str]:
        found = await self._load(DEFAULTS, _on(DEFAULTS, guild) & (SAVED_ITEMS.c.key == game))
        return found[0].settings if found else {}

    async def _load(self, saved_kind: SavedKind[KeptT], which: ColumnElement[bool]) -> list[KeptT]:
        return [
            _read(saved_kind, row)
            for row in await self._database.read(select(SAVED_ITEMS).where(which).order_by(SAVED_ITEMS.c.key))
        ]


def _read(saved_kind: SavedKind[KeptT], row: Row[Any]) -> KeptT:
    try:
        return saved_kind.model.model_validate(upgraded("keepsake", json.loads(row.body), row.format))
    except ValueError as error:
        raise DamagedSavedItem(
            f"The saved {saved_kind.kind} “{row.name}” is damaged. Remove it with {saved_kind.removal}."
        ) from error


def _on(saved_kind: SavedKind[Any], owner: int) -> ColumnElement[bool]:
    return (SAVED_ITEMS.c.owner == owner) & (SAVED_ITEMS.c.kind == saved_kind.kind)
