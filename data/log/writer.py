"""Appending rows. Those that arrive during one commit share the next, so a busy bot syncs the disk less often."""

import asyncio
import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, Executable, bindparam, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import ACTIONS, BLOCKS, CHANNELS, PEOPLE
from data.errors import Unconfirmed

_HANDOVER_SECONDS = 0.00005


@dataclass
class Append:
    """`row` also holds `previous`: the interaction of the row that it follows, or 0. A first row brings `place`."""

    row: dict[str, Any]
    place: dict[str, Any] | None
    done: asyncio.Future[bool]
    # Rows for `people` and `blocks`, which are stored only if this one is.
    people: Sequence[dict[str, Any]] = ()
    blocks: Sequence[dict[str, Any]] = ()
    # Statements that are run only if this row is stored.
    also: Sequence[Executable] = ()
    # Called while the row waits on the disk, if it is written alone.
    idle_work: Callable[[], None] | None = None

    @property
    def is_one_row(self) -> bool:
        return not (self.place or self.people or self.blocks or self.also)


def storing_blocks(database: Database) -> Executable:
    """Return the statement that stores blocks. One that is there already and differs is damaged, and is replaced."""
    block = database.insert(BLOCKS)
    body = block.excluded.body
    return block.on_conflict_do_update(
        index_elements=["channel", "digest"], set_={"body": body}, where=BLOCKS.c.body != body
    )


def _beside_the_write(work: Callable[[], None]) -> None:
    # The driver's thread needs the interpreter for a moment first, or it would wait for the work to end.
    time.sleep(_HANDOVER_SECONDS)
    work()


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Append] = []
        self._task: asyncio.Task[None] | None = None
        values = {column.name: bindparam(column.name, type_=column.type) for column in ACTIONS.columns}
        newest = (
            select(ACTIONS.c.interaction).where(ACTIONS.c.channel == values["channel"]).order_by(ACTIONS.c.seq.desc())
        )
        # The key alone would let a process with an old state write into a gap left by pruning or forgetting.
        follows = func.coalesce(newest.limit(1).scalar_subquery(), 0) == bindparam("previous", type_=BigInteger)
        rows = select(*values.values()).where(follows)
        self._insert = database.insert(ACTIONS).from_select(list(values), rows).on_conflict_do_nothing()
        compiled = self._insert.compile(dialect=sqlite.dialect(paramstyle="named"))
        self._sql = str(compiled)
        self._constants = dict(compiled.params or {})
        self._place = database.insert(CHANNELS).on_conflict_do_nothing()
        self._block = storing_blocks(database)
        person = database.insert(PEOPLE)
        played = {"played": PEOPLE.c.played | person.excluded.played}
        self._person = person.on_conflict_do_update(index_elements=["channel", "person"], set_=played)

    async def append(
        self,
        row: dict[str, Any],
        place: dict[str, Any] | None,
        people: Sequence[dict[str, Any]] = (),
        blocks: Sequence[dict[str, Any]] = (),
        also: Sequence[Executable] = (),
        idle_work: Callable[[], None] | None = None,
    ) -> bool:
        """Return True once the row is durable, or False if the channel has moved on or has counted it before."""
        append = Append(row, place, asyncio.get_running_loop().create_future(), people, blocks, also, idle_work)
        self._waiting.append(append)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await append.done

    async def _drain(self) -> None:
        while self._waiting:
            # One order for every process, so that two batches cannot deadlock.
            batch, self._waiting = sorted(self._waiting, key=lambda each: each.row["channel"]), []
            try:
                results: list[bool] | Exception = await self._write(batch)
            except Exception as error:
                results = error
            for position, append in enumerate(batch):
                if append.done.cancelled():
                    continue
                if isinstance(results, Exception):
                    append.done.set_exception(results)
                else:
                    append.done.set_result(results[position])

    async def _write(self, batch: list[Append]) -> list[bool]:
        database = self._database
        if database.is_sqlite and len(batch) == 1 and batch[0].is_one_row:
            if batch[0].idle_work:
                asyncio.get_running_loop().call_soon(_beside_the_write, batch[0].idle_work)
            return [await database.write_directly(self._sql, self._constants | batch[0].row) == 1]
        try:
            async with database.transaction() as connection:
                return await self._insert_all(connection, batch)
        except Unconfirmed as doubt:
            try:
                async with database.connection() as connection:
                    landed = await self._landed(connection, batch)
            except Exception:
                raise doubt from None
            if not any(landed):
                raise
            return landed

    async def _insert_all(self, connection: AsyncConnection, batch: list[Append]) -> list[bool]:
        rows = [append.row for append in batch]
        await lock_channels(connection, [row["channel"] for row in rows])
        # A redelivered step that another process has stored looks like ours afterwards, and its results are there too.
        repeated = await self._landed(connection, batch) if any(each.also for each in batch) else [False] * len(batch)
        result = await connection.execute(self._insert, rows)
        is_counted = self._database.is_sqlite or len(rows) == 1
        if is_counted and result.rowcount in (0, len(rows)):
            landed = [bool(result.rowcount)] * len(rows)
        else:
            found = await self._landed(connection, batch)
            landed = [is_there and not was_there for is_there, was_there in zip(found, repeated, strict=True)]
        stored = list(itertools.compress(batch, landed))
        for statement, values in (
            (self._place, [append.place for append in stored if append.place]),
            (self._person, [person for append in stored for person in append.people]),
            (self._block, [block for append in stored for block in append.blocks]),
        ):
            if values:
                await connection.execute(statement, values)
        for append in stored:
            for further in append.also:
                await connection.execute(further)
        return landed

    @staticmethod
    async def _landed(connection: AsyncConnection, batch: list[Append]) -> list[bool]:
        """Another process may have stored the same interaction with other dice, so the contents must match."""
        columns = [ACTIONS.c[name] for name in ("interaction", "seq", "record")]
        wanted = ACTIONS.c.interaction.in_([append.row["interaction"] for append in batch])
        stored = set(map(tuple, await connection.execute(select(*columns).where(wanted))))
        return [tuple(append.row[column.name] for column in columns) in stored for append in batch]
