import sqlite3
from contextlib import closing

import pytest

from bot.referee.referee import open_referee
from bot.store import database
from bot.store.database import Unusable, migrations, open_database
from tests.club import Club


@pytest.fixture
async def path(tmp_path):
    async with open_referee(tmp_path / "fetial.db") as referee:
        await Club(referee).must("ann", "roll d6")
    return tmp_path / "fetial.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


async def refusal(path):
    with pytest.raises(Unusable) as caught:
        async with open_database(path):
            pass
    return str(caught.value)


async def test_a_database_from_a_newer_release_is_refused_untouched(path):
    sql(path, f"PRAGMA user_version = {len(migrations()) + 1}")
    before = path.read_bytes()
    assert "newer Fetial" in await refusal(path)
    assert path.read_bytes() == before


async def test_what_is_not_ours_is_refused(tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    assert "another program's" in await refusal(tmp_path / "other.db")
    assert "Cannot open" in await refusal(tmp_path / "notes.txt")


async def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "SQLite 3.37" in await refusal(tmp_path / "fetial.db")


async def test_a_second_owner_is_refused(path):
    async with open_database(path):
        assert "Another Fetial" in await refusal(path)


async def test_a_migration_runs_once_and_whole_or_not_at_all(path, monkeypatch):
    shipped = migrations()
    monkeypatch.setattr(database, "migrations", lambda: [*shipped, "CREATE TABLE t (x); OOPS"])
    await refusal(path)
    assert sql(path, "PRAGMA user_version") == [(len(shipped),)]
    monkeypatch.setattr(database, "migrations", lambda: [*shipped, "CREATE TABLE t (x)"])
    for _ in range(2):
        async with open_database(path) as opened:
            assert await opened.rows("SELECT count(*) FROM entries") == [(2,)]


@pytest.mark.parametrize("statement", ["DELETE FROM entries", "UPDATE entries SET line = ''"])
def test_a_ledger_is_append_only(path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, statement)


async def test_a_command_whose_last_write_fails_leaves_nothing(path):
    sql(path, "CREATE TRIGGER full BEFORE INSERT ON outbox BEGIN SELECT raise(FAIL, 'full'); END")
    async with open_referee(path) as referee:
        assert not (await Club(referee).say("ann", "roll d6", id="another")).ok
    assert sql(path, "SELECT count(*) FROM entries") == [(2,)]
