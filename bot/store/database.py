"""Opens the database: one owner, numbered migrations, and one transaction at a time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from bot.store.packing import pack

APPLICATION_ID = int.from_bytes(b"Feti")
BACKUP_ID = int.from_bytes(b"FetB")


class Unusable(Exception):
    """The database cannot be opened. The message tells the host what to do."""


class Database:
    def __init__(self, connection: aiosqlite.Connection, path: Path | None = None) -> None:
        self._connection, self.path = connection, path and path.resolve()
        # Reads take it too: on a shared connection they would see dice not yet committed.
        self._turn = asyncio.Lock()

    async def rows(self, sql: str, *values: object) -> Sequence[Any]:
        async with self._turn:
            return list(await self._connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            try:
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path | None) -> AsyncIterator[Database]:
    """The database at `path`, made or migrated as needed; with no path, one in memory."""
    async with AsyncExitStack() as stack:
        try:
            if path:
                stack.enter_context(ownership(path))
            connection = await stack.enter_async_context(
                aiosqlite.connect(path or ":memory:", isolation_level="IMMEDIATE")
            )
            await _migrate(connection, path)
        except Timeout as error:
            raise Unusable(f"Another Fetial is using {path}. Stop it first.") from error
        except (sqlite3.Error, OSError) as error:
            raise Unusable(f"Cannot open {path} as a database: {error}.") from error
        yield Database(connection, path)


@asynccontextmanager
async def open_to_read(path: Path, *, frozen: bool) -> AsyncIterator[Database]:
    """Beside its owner. If `frozen`, nothing is seen that is committed after the first read."""
    async with aiosqlite.connect(f"{path.as_uri()}?mode=ro", uri=True) as connection:
        if frozen:
            await connection.execute("BEGIN")
        yield Database(connection)


@asynccontextmanager
async def open_beside_owner(path: Path) -> AsyncIterator[Database]:
    """To write in a table of which the owner, if there is one, holds nothing in memory.

    SQLite keeps the two from writing at once. Only a file that has to be made or migrated is owned
    meanwhile, so that the bot can otherwise start at any moment.
    """
    if await asyncio.to_thread(path.is_file):
        async with aiosqlite.connect(path, isolation_level="IMMEDIATE") as connection:
            (header,) = await connection.execute_fetchall(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            )
            if tuple(header) == (APPLICATION_ID, len(migrations())):
                yield Database(connection)
                return
    async with open_database(path) as database:
        yield database


def ownership(path: Path) -> BaseFileLock:
    """The system releases it when the process dies, however it dies."""
    return FileLock(f"{path.resolve()}.lock", blocking=False)


def migrations() -> list[str]:
    """The script at index i takes a database from version i to i + 1."""
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


async def _migrate(connection: aiosqlite.Connection, path: Path | None) -> None:
    if sqlite3.sqlite_version_info < (3, 37):
        raise Unusable(
            f"Fetial needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}."
        )
    scripts = migrations()
    ((application, version, tables),) = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if application == BACKUP_ID:
        raise Unusable(
            f"{path} is a backup. Put it to use with `fetial restore`, which gives its ledgers "
            "fresh keys."
        )
    if version > len(scripts):
        raise Unusable(
            f"{path} was written by a newer Fetial (format {version}; this release reads up to "
            f"{len(scripts)}). Upgrade Fetial. The file has not been changed."
        )
    if tables and application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database. Choose a different file.")
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
    )
    await upgrade(connection, version)
    if 0 < version < len(scripts):
        # Give back the room that the old format took.
        await connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


async def upgrade(connection: aiosqlite.Connection, version: int) -> None:
    """Run the migrations after `version`, each whole or not at all."""
    await connection.create_function("pack", 2, pack)
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(
            f"BEGIN; {script}; PRAGMA user_version = {number};"
            f" PRAGMA application_id = {APPLICATION_ID}; COMMIT"
        )
