"""Copies of the database, and ways to look at it while its owner runs."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite
from filelock import Timeout

from bot.store.database import (
    APPLICATION_ID,
    BACKUP_ID,
    Database,
    Unusable,
    migrations,
    ownership,
    upgrade,
)

_COMPANIONS = ("-wal", "-shm")
_NAMELESS = ""
"""SQLite keeps such a database in a file with no name, which goes however the process ends."""


def back_up(path: Path, backup: Path) -> None:
    """Write a whole backup or none. It has no unused key, so it tells nobody a future roll."""
    if backup.exists() and not is_backup(backup):
        raise Unusable(f"{backup} exists, and is not a backup. Choose a different file.")
    with _explained(f"back up {path} to {backup}"), _draft_of(path, backup) as draft:
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(
                "PRAGMA journal_mode = DELETE;"
                " UPDATE ledgers SET next_key = zeroblob(32), vault_key = zeroblob(32)"
                " WHERE next_key IS NOT NULL;"
                f" PRAGMA application_id = {BACKUP_ID}; VACUUM"
            )
        draft.replace(backup)


@contextmanager
def restoring(backup: Path, path: Path, now: datetime) -> Iterator[Path]:
    """A copy of the backup, to be given fresh keys. It becomes the database if that ends well."""
    if path.exists() and (is_backup(path) or path.samefile(backup)):
        raise Unusable(f"Restoring would replace the backup {path}. Give --db a different file.")
    with _explained(f"restore {backup}"), ownership(path), _draft_of(backup, path) as draft:
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        yield draft
        for suffix in ("", *_COMPANIONS):
            if (old := Path(f"{path}{suffix}")).exists():
                old.rename(f"{set_aside(path, now)}{suffix}")
        draft.replace(path)


def set_aside(path: Path, now: datetime) -> Path:
    """Where `restoring` keeps the database that it replaces."""
    return Path(f"{path}.before-{now:%Y%m%d-%H%M%S}")


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Database]:
    """The database or a backup as it stands now, read-only, whoever goes on writing in it."""
    with _explained(f"read {path}"):
        _require_ours(path)
        async with aiosqlite.connect(_read_only(path), uri=True) as connection:
            await connection.execute("BEGIN")
            ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
            if version == len(migrations()):
                yield Database(connection)
                return
            # An earlier release's file is left as it is, and a copy is migrated.
            async with aiosqlite.connect(_NAMELESS, check_same_thread=False) as copy:
                await connection.backup(copy)
                await upgrade(copy, version)
                yield Database(copy)


def is_backup(path: Path) -> bool:
    try:
        return _header(path)[0] == BACKUP_ID
    except sqlite3.Error:
        return False


@contextmanager
def _draft_of(source: Path, target: Path) -> Iterator[Path]:
    """A checked copy of `source`, on the same disk as `target` so that it can take its name."""
    _require_ours(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetial-", dir=target.parent) as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)
        with (
            closing(sqlite3.connect(_read_only(source), uri=True)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            original.backup(copy)
            ((finding,),) = copy.execute("PRAGMA integrity_check(1)")
        if finding != "ok":
            raise Unusable(f"{source} is damaged ({finding}). Nothing has been changed.")
        yield draft


def _require_ours(path: Path) -> None:
    if not path.is_file():
        raise Unusable(f"There is no file {path}.")
    application, version = _header(path)
    if application not in (APPLICATION_ID, BACKUP_ID):
        raise Unusable(f"{path} is neither Fetial's database nor a backup of it.")
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer Fetial. Upgrade Fetial.")


def _header(path: Path) -> tuple[int, int]:
    with closing(sqlite3.connect(_read_only(path), uri=True)) as connection:
        (header,) = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version")
    return header[0], header[1]


def _read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


@contextmanager
def _explained(attempt: str) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise Unusable(f"Cannot {attempt} while Fetial is running. Stop it first.") from error
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"Cannot {attempt}: {error}.") from error
