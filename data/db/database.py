"""Connections, transactions and migrations, the same on SQLite and PostgreSQL."""

import contextlib
import copy
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, Executable, Row, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import URL
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.db.address import Address
from data.db.postgres import Connector
from data.errors import StoreError, Unconfirmed

# Long enough to ride out a backup or a slow disk, and short enough to answer "not saved" while it matters.
PATIENCE_SECONDS = 5
_MIGRATIONS = Path(__file__).with_name("migrations")
# A migration may go through every row, and a second process waits for the first's.
_MIGRATION_SECONDS = 3_600
_MIGRATION_LOCK = 0x5348_4152_44


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_sqlite = address.dsn is None
        self._failures: tuple[type[Exception], ...] = (SQLAlchemyError, sqlite3.Error, OSError)
        self._direct: AsyncConnection | None = None
        self._driver: Any = None
        self._connector: Connector | None = None
        self._engine = self._sqlite_engine() if self.is_sqlite else self._postgres_engine(PATIENCE_SECONDS + 3)

    # not a message
    async def migrate(self, revision: str = "head") -> None:
        """Bring the tables up to date. The lock lets an old and a new worker start together."""
        async with self._patient() as patient, patient.transaction() as connection:
            if not self.is_sqlite:
                await connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                # While a migration waits for a table, as behind a backup, a running bot's queries wait behind it.
                await connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'")
            await connection.run_sync(_upgrade, revision)
            # Opening and reading succeed on a read-only database, so prove that it takes a write.
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")

    @contextlib.asynccontextmanager
    async def _patient(self) -> AsyncIterator["Database"]:
        """The same database, without the time limit that suits a player's command. SQLite has none."""
        if self.is_sqlite:
            yield self
            return
        patient = copy.copy(self)
        patient._engine = patient._postgres_engine(_MIGRATION_SECONDS)
        try:
            yield patient
        finally:
            await patient._engine.dispose()

    async def revision(self) -> tuple[str, bool]:
        """Which migration the tables have reached, and whether that is the newest.

        It neither migrates nor writes, so it works on a full disk and beside an older release.
        """
        async with self.connection() as connection:
            found = await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())
        known = [script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()]
        if found is None:
            raise StoreError("it is empty, or another program's. Shardkeeper has never run on it")
        if found not in known:
            raise StoreError("a newer release wrote it. Use the release that runs on it")
        return found, found == known[0]

    async def require_current(self) -> None:
        """Refuse a database that this release cannot copy. One of an earlier release it can."""
        await self.revision()

    async def close(self) -> None:
        await self._release_direct()
        await self._engine.dispose()

    async def write_directly(self, sql: str, values: Mapping[str, Any]) -> int:
        """One statement straight on SQLite's driver, for one caller at a time. Returns how many rows it changed.

        That is one trip to the connection's thread where SQLAlchemy makes three, which a lone action feels.
        """
        try:
            if self._direct is None:
                self._direct = await self._engine.connect()
                self._driver = (await self._direct.get_raw_connection()).driver_connection
            return int((await self._driver.execute(sql, values)).rowcount)
        except self._failures as error:
            await self._release_direct()
            raise StoreError(_reason(error)) from error

    async def _release_direct(self) -> None:
        connection, self._direct = self._direct, None
        if connection:
            await connection.invalidate()
            await connection.close()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def read(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        async with self.connection() as connection:
            return (await self._first(connection, statement, values)).all()  # type: ignore[no-any-return]

    @contextlib.asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement commits by itself."""
        try:
            connection = await self._engine.connect()
            try:
                yield connection
            except BaseException:
                # Closing is the one rollback that works whatever went wrong.
                await connection.invalidate()
                raise
            finally:
                await connection.close()
        except self._failures as error:
            raise StoreError(_reason(error)) from error

    # not a message
    @contextlib.asynccontextmanager
    async def transaction(self, *, read_only: bool = False) -> AsyncIterator[AsyncConnection]:
        """With `read_only`, every read sees one moment and writers are not held up."""
        if self.is_sqlite:
            begin = "BEGIN" if read_only else "BEGIN IMMEDIATE"
        else:
            begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if read_only else "BEGIN"
        async with self.connection() as connection:
            await self._first(connection, begin)
            yield connection
            try:
                await connection.exec_driver_sql("COMMIT")
            except self._failures as error:
                if self.is_sqlite:
                    raise
                raise Unconfirmed(_reason(error)) from error

    @staticmethod
    async def _first(connection: AsyncConnection, statement: Executable | str, values: Any = None) -> Any:
        """Run a first statement. If the pooled connection has died since its last use, take a new one."""
        run: Any = connection.exec_driver_sql if isinstance(statement, str) else connection.execute
        try:
            return await run(statement, values)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
        await connection.rollback()
        return await run(statement, values)

    def _sqlite_engine(self) -> AsyncEngine:
        url = URL.create("sqlite+aiosqlite", database=str(self.address.path))
        engine = _engine(url, {"timeout": PATIENCE_SECONDS})

        @event.listens_for(engine.sync_engine, "do_connect")
        def try_the_file(*_: object) -> None:
            # After a failed open, aiosqlite's thread can outlive the loop and print a traceback.
            sqlite3.connect(str(self.address.path)).close()

        # not a message
        @event.listens_for(engine.sync_engine, "connect")
        def make_durable(connection: Any, _: object) -> None:
            cursor = connection.cursor()
            try:
                cursor.execute("PRAGMA journal_mode=WAL")
                cursor.execute("PRAGMA synchronous=FULL")
            except sqlite3.Error:
                # Otherwise the connection's thread lives on, and keeps the process from ending.
                connection.close()
                raise

        return engine

    def _postgres_engine(self, statement_seconds: float) -> AsyncEngine:
        try:
            import asyncpg  # type: ignore[import-untyped]
        except ImportError:
            raise StoreError("PostgreSQL needs the postgres extra: pip install -r requirements.txt has it.") from None
        self._failures += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
        self._connector = self._connector or Connector(str(self.address.dsn), asyncpg)
        arguments = {
            "async_creator_fn": self._connector.connect,
            "timeout": PATIENCE_SECONDS,
            "command_timeout": statement_seconds,
            # A pooler may give each statement to another server, so none can be left prepared there. With no name and
            # no cache, asyncpg sends the text again with its values, in one round trip. SQLAlchemy's cache stays on:
            # it then holds only the types, which saves asking for them.
            "statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        }
        return _engine(URL.create("postgresql+asyncpg"), arguments)


def _engine(url: URL, connect_args: dict[str, Any]) -> AsyncEngine:
    return create_async_engine(
        url,
        connect_args=connect_args,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
        pool_reset_on_return=None,
        pool_size=5,
        max_overflow=0,
        pool_use_lifo=True,
        pool_timeout=2 * PATIENCE_SECONDS,
    )


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError:
        raise StoreError("it was written by a newer Shardkeeper, so upgrade this one") from None


# not a message
def _reason(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or "it did not answer in time"
