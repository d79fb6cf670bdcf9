"""What users and servers keep outside any table: rosters, foes, encounters and default settings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Row, delete, select

from data.db.database import Database
from data.db.formats import FORMAT, upgraded
from data.db.schema import SAVED_ITEMS
from data.errors import DamagedSavedItem
from data.workers.offload import Offloader
from engine.base.errors import RuleError
from engine.base.model import Frozen, Name
from engine.base.names import Word, exactly, find_named, fold, unknown
from engine.base.wording import Text, sentences, term
from engine.core.actions import RosterLine

KeptT = TypeVar("KeptT", bound=Frozen)


@dataclass(frozen=True)
class SavedKind(Generic[KeptT]):
    """One sort of saved item. Its model has a `name`. `removal` is the command that makes room."""

    kind: str
    model: type[KeptT]
    limit: int
    removal: str
    plural: str = ""


class SavedRoster(Frozen):
    name: Name
    game: str
    lines: tuple[RosterLine, ...]


class ServerDefaults(Frozen):
    name: str
    settings: dict[str, str]


class StoredItem(Frozen):
    """A saved item as the database has it, whether or not it can be read."""

    name: str
    format: int
    body: str


def stored_item(thing: Frozen) -> StoredItem:
    return StoredItem(name=vars(thing)["name"], format=FORMAT, body=thing.model_dump_json())


ROSTERS = SavedKind("roster", SavedRoster, 100, "/roster delete")  # not a message
DEFAULTS = SavedKind("defaults", ServerDefaults, 100, "/table defaults clear:True")  # not a message


class Library:
    def __init__(self, database: Database, offloader: Offloader | None = None) -> None:
        self._database = database
        self._offloader = offloader or Offloader()

    async def names(self, saved_kind: SavedKind[Any], owner: int) -> list[Word]:
        rows = await self._database.read(
            select(SAVED_ITEMS.c.name).where(_on(saved_kind, owner)).order_by(SAVED_ITEMS.c.key)
        )
        return [Word(row.name) for row in rows]

    async def all(self, saved_kind: SavedKind[KeptT], owner: int) -> list[KeptT]:
        return await self._load(saved_kind, _on(saved_kind, owner))

    async def find(self, saved_kind: SavedKind[KeptT], owner: int, typed: str) -> KeptT:
        name = find_named(typed, await self.names(saved_kind, owner), _noun(saved_kind))
        return (await self._load(saved_kind, _on(saved_kind, owner) & (SAVED_ITEMS.c.key == fold(name))))[0]

    async def several(self, saved_kind: SavedKind[KeptT], owner: int, names: Iterable[str]) -> list[KeptT]:
        return await self._load(saved_kind, _on(saved_kind, owner) & SAVED_ITEMS.c.key.in_(list(map(fold, names))))

    async def names_holding(self, saved_kind: SavedKind[Any], owner: int, text: str) -> list[str]:
        """Return the items that have a text in them, without reading any."""
        holding = SAVED_ITEMS.c.body.icontains(text, autoescape=True)
        return [
            row.name
            for row in await self._database.read(select(SAVED_ITEMS.c.name).where(_on(saved_kind, owner), holding))
        ]

    async def as_stored(self, saved_kind: SavedKind[Any], owner: int, name: str) -> list[StoredItem]:
        """Return the item of exactly this name, if there is one, without reading it."""
        rows = await self._database.read(
            select(SAVED_ITEMS).where(_on(saved_kind, owner), SAVED_ITEMS.c.key == fold(name))
        )
        return [StoredItem(name=row.name, format=row.format, body=row.body) for row in rows]

    async def save(self, saved_kind: SavedKind[KeptT], owner: int, things: Sequence[KeptT]) -> set[str]:
        """Save all of them or none. Returns the names that replaced an earlier one."""
        replaced = {fold(old.name) for old in await self.put(saved_kind, owner, list(map(stored_item, things)))}
        return {item.name for item in map(stored_item, things) if fold(item.name) in replaced}

    async def put(self, saved_kind: SavedKind[Any], owner: int, items: Sequence[StoredItem]) -> list[StoredItem]:
        """Save all of them or none. Returns the ones that they replaced, which `put` takes back."""
        keys = [fold(item.name) for item in items]
        rows = [
            {"owner": owner, "kind": saved_kind.kind, "key": key, **vars(item)}
            for key, item in zip(keys, items, strict=True)
        ]
        insert = self._database.insert(SAVED_ITEMS)
        changes = {column: insert.excluded[column] for column in ("name", "format", "body")}
        theirs = _on(saved_kind, owner)
        async with self._database.transaction() as connection:
            kept = set(await connection.scalars(select(SAVED_ITEMS.c.key).where(theirs)))
            if len(kept | set(keys)) > saved_kind.limit:
                raise RuleError(
                    Text(
                        "You can keep {most} {kinds}. Make room with {command}.",
                        most=saved_kind.limit,
                        kinds=term(saved_kind.plural or f"{saved_kind.kind}s"),
                        command=term(saved_kind.removal),
                    )
                )
            old = await connection.execute(select(SAVED_ITEMS).where(theirs, SAVED_ITEMS.c.key.in_(keys)))
            replaced = [StoredItem(name=row.name, format=row.format, body=row.body) for row in old]
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["owner", "kind", "key"], set_=changes), rows
            )
        return replaced

    async def delete(self, saved_kind: SavedKind[Any], owner: int, typed: str) -> str:
        """Delete an item by its whole name, and return that name. Nothing is read, so that a damaged one can go."""
        names = await self.names(saved_kind, owner)
        if (name := exactly(typed, names)) is None:
            problem = unknown(typed, names, _noun(saved_kind))
            raise RuleError(sentences(problem, Text("Deleting takes the exact name.") if names else None))
        async with self._database.transaction() as connection:
            await connection.execute(delete(SAVED_ITEMS).where(_on(saved_kind, owner), SAVED_ITEMS.c.key == fold(name)))
        return name

    async def server_defaults(self, guild: int, game: str) -> dict[str, str]:
        found = await self._load(DEFAULTS, _on(DEFAULTS, guild) & (SAVED_ITEMS.c.key == game))
        return found[0].settings if found else {}

    async def _load(self, saved_kind: SavedKind[KeptT], which: ColumnElement[bool]) -> list[KeptT]:
        rows = await self._database.read(select(SAVED_ITEMS).where(which).order_by(SAVED_ITEMS.c.key))
        size = sum(len(row.body) for row in rows)
        owner = rows[0].owner if rows else None
        return await self._offloader.run_inline_or_in_thread(
            owner, size, lambda: [_read(saved_kind, row) for row in rows]
        )


def _noun(saved_kind: SavedKind[Any]) -> Text:
    return Text("saved {kind}", kind=term(saved_kind.kind))


def _read(saved_kind: SavedKind[KeptT], row: Row[Any]) -> KeptT:
    try:
        return saved_kind.model.model_validate(upgraded("keepsake", json.loads(row.body), row.format))
    except ValueError as error:
        raise DamagedSavedItem(
            Text(
                "The saved {kind} “{name}” is damaged. Remove it with {command}.",
                kind=term(saved_kind.kind),
                name=row.name,
                command=term(saved_kind.removal),
            )
        ) from error


def _on(saved_kind: SavedKind[Any], owner: int) -> ColumnElement[bool]:
    return (SAVED_ITEMS.c.owner == owner) & (SAVED_ITEMS.c.kind == saved_kind.kind)
