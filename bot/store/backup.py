"""Copies of the database, and ways to look at it while its owner runs."""

import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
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
from bot.store.inspection import first_spoilt_entry

_COMPANIONS = ("-wal", "-shm")
_REVOCABLE = ("links", "invitations", "mail_sent")
"""No backup has their rows, or a restore would bring back what has since been revoked or spent."""
_NAMELESS = ""
"""SQLite keeps such a database in a file with no name, which goes however the process ends."""


def back_up(path: Path, backup: Path) -> None:
    """Write a whole backup or none. It has no unused key, so it tells nobody a future roll.

    A spoilt entry must neither cost the last good backup nor leave every other ledger without a
    new one. So that copy is written beside `backup`, and `Unusable` is raised.
    """
    _require_replaceable(backup)
    with explained(f"back up {path} to {backup}"), _checked_copy(path) as copy:
        # The keys go before a byte is written where backups are kept.
        copy.executescript(
            "UPDATE ledgers SET next_key = zeroblob(32), vault_key = zeroblob(32)"
            f" WHERE next_key IS NOT NULL; PRAGMA application_id = {BACKUP_ID}"
        )
        for table in _REVOCABLE:
            if copy.execute("SELECT 1 FROM sqlite_schema WHERE name = ?", (table,)).fetchone():
                copy.executescript(f"DELETE FROM {table}")
        spoilt = first_spoilt_entry(copy)
        target = Path(f"{backup}.damaged") if spoilt else backup
        _require_replaceable(target)
        with _draft(copy, target) as draft:
            _put_in_place(draft, target)
    if spoilt:
        raise Unusable(
            f"Entry {spoilt.n} of ledger {spoilt.ledger} is damaged in {path}, so {backup} has not"
            f" been written. The copy is {target} instead. Run `fetial doctor`."
        )


@contextmanager
def restoring(backup: Path, path: Path, now: datetime) -> Iterator[Path]:
    """A copy of the backup, to be given fresh keys. It becomes the database if that ends well."""
    if path.exists() and (is_backup(path) or (backup.exists() and path.samefile(backup))):
        raise Unusable(f"Restoring would replace the backup {path}. Give --db a different file.")
    with explained(f"restore {backup}"), ownership(path), _checked_copy(backup) as copy:
        copy.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        with _draft(copy, path) as draft:
            yield draft
            _copy_aside(path, set_aside(path, now))
            _put_in_place(draft, path)


def set_aside(path: Path, now: datetime) -> Path:
    """Where `restoring` keeps the database that it replaces."""
    return Path(f"{path}.before-{now:%Y%m%d-%H%M%S}")


def copies_set_aside(path: Path) -> list[Path]:
    """The databases that restores have replaced."""
    beside = sorted(path.parent.iterdir())
    kept = [file for file in beside if file.name.startswith(f"{path.name}.before-")]
    return [file for file in kept if file.name[-1].isdigit()]


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Database]:
    """The database or a backup as it stands now, read-only, whoever goes on writing in it."""
    with explained(f"read {path}"):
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
def _checked_copy(source: Path) -> Iterator[sqlite3.Connection]:
    _require_ours(source)
    with closing(sqlite3.connect(_NAMELESS)) as copy:
        with closing(sqlite3.connect(_read_only(source), uri=True)) as original:
            original.backup(copy)
        ((finding,),) = copy.execute("PRAGMA integrity_check(1)")
        if finding != "ok":
            raise Unusable(f"{source} is damaged ({finding}). Nothing has been changed.")
        yield copy


@contextmanager
def _draft(copy: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """The copy as a file, on the same disk as `target` so that it can take its name."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetial-", dir=target.parent) as folder:
        draft = Path(folder, "draft.db").resolve()
        draft.touch(mode=0o600)
        copy.execute("VACUUM INTO ?", (str(draft),))
        yield draft


def _put_in_place(draft: Path, target: Path) -> None:
    _sync(draft)
    draft.replace(target)


def _copy_aside(path: Path, aside: Path) -> None:
    """The database stays whole under its own name, so that dying here leaves it in use."""
    if path.exists():
        # Its log must not outlive it, so all that the log holds goes into the file first. A file
        # too damaged for that could not have been used anyway.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
            ((busy, *_),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise Unusable(f"Another program is reading {path}. Stop it first.")
    present = [suffix for suffix in ("", *_COMPANIONS) if Path(f"{path}{suffix}").exists()]
    for suffix in present:
        kept = Path(f"{aside}{suffix}")
        kept.touch(mode=0o600)
        _sync(shutil.copyfile(f"{path}{suffix}", kept))
    for suffix in _COMPANIONS:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def _require_replaceable(backup: Path) -> None:
    if backup.exists() and not is_backup(backup):
        raise Unusable(f"{backup} exists, and is not a backup. Choose a different file.")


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
def explained(attempt: str) -> Iterator[None]:
    """Turns a failure of the disk or the database into a sentence for the host."""
    try:
        yield
    except Timeout as error:
        raise Unusable(f"Cannot {attempt} while Fetial is running. Stop it first.") from error
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"Cannot {attempt}: {error}.") from error
