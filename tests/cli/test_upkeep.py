import asyncio
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.dice.ledger.audit import audit
from bot.referee.referee import open_referee
from bot.store import backup as backups
from bot.store.database import Unusable
from bot.store.packing import pack
from tests.club import Club, said
from tests.relay import asking_time


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FETIAL_DB", raising=False)
    return tmp_path / "fetial.db"


@asynccontextmanager
async def running(db):
    async with open_referee(db, relays=()) as referee:
        yield Club(referee)


async def fetial(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments)


def alter(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


async def test_a_restored_game_goes_on_and_never_rolls_with_an_old_key(db):
    async with running(db) as club:
        await club.start("punic-wars third")
        await club.must("ann", "roll d6", channel="bar")
        await club.must("ann", "close", channel="bar")
        assert (await fetial("backup", "monday.db")).exit_code == 0
        lost = (await club.must("ann", "order done")).entry

    assert "1 open ledger" in (await fetial("restore", "monday.db")).output
    async with running(db) as club:
        (told,) = await club.wait()
        again = (await club.must("ann", "order done", id="later")).entry
        await club.must("bob", "resign", id="last")
        entries = audit(await club.export(id="export"))
        assert "restored" in said(await club.must("ann", "verify", id="verify"))

    restart = entries[lost.n]
    assert (restart.kind, restart.key, restart.rolls) == ("restart", None, [])
    assert restart.result["vault"] != entries[0].result["vault"]
    assert again.key != lost.key
    assert (told.channel, told.pings) == ("hall", ["ann", "bob"])
    assert told.text.endswith(restart.receipt)
    (kept,) = db.parent.glob("fetial.db.before-*[0-9]")
    async with running(kept) as club:
        assert lost.hash in await club.export(id="export")


async def test_a_backup_holds_no_unused_key_and_cannot_be_run(db):
    async with running(db) as club:
        await club.must("ann", "roll d6")
        ledger = await club.referee.ledgers.open_in("hall")
        await fetial("backup", "monday.db")
    backup = db.with_name("monday.db")
    assert ledger.next_key not in backup.read_bytes()
    assert ledger.vault_key not in backup.read_bytes()
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(Unusable, match="fetial restore"):
        await running(backup).__aenter__()
    assert "all is well" in (await fetial("doctor", "--db", "monday.db")).output


async def test_no_live_key_is_ever_written_where_backups_are_kept(db, monkeypatch):
    seen = []

    def look(draft, target):
        seen.extend(file.read_bytes() for file in target.parent.rglob("*") if file.is_file())

    monkeypatch.setattr(backups, "_put_in_place", look)
    async with running(db) as club:
        await club.must("ann", "roll d6")
        ledger = await club.referee.ledgers.open_in("hall")
        await fetial("backup", "backups/monday.db")
    (draft,) = seen
    assert b"roll d6" in draft
    assert ledger.next_key not in draft
    assert ledger.vault_key not in draft


async def test_a_backup_that_is_told_to_stop_leaves_no_draft(db):
    async with running(db) as club:
        await club.must("ann", "roll d6")
    program = (
        "import signal, pathlib; from bot.cli import upkeep; from bot.store import backup;"
        "backup._put_in_place = lambda *_: signal.raise_signal(signal.SIGTERM);"
        "upkeep.backup(pathlib.Path('backups/monday.db'))"
    )
    ended = await asyncio.to_thread(subprocess.run, [sys.executable, "-c", program])
    assert ended.returncode == 128 + signal.SIGTERM
    assert list(db.with_name("backups").iterdir()) == []


@pytest.mark.parametrize("step", ["_sync", "_put_in_place"])
async def test_a_restore_that_dies_leaves_the_old_database_whole(db, monkeypatch, step):
    crashed = db.with_name("crashed.db")
    async with running(db) as club:
        await club.must("ann", "roll d6")
        await fetial("backup", "monday.db")
        last = (await club.must("ann", "roll d8")).entry
        for suffix in ("", "-wal"):  # As a crash leaves it, with its entries still in the log.
            shutil.copy(f"{db}{suffix}", f"{crashed}{suffix}")
    monkeypatch.setattr(backups, step, lambda *_: sys.exit(9))
    assert (await fetial("restore", "monday.db", "--db", "crashed.db")).exit_code == 9
    async with running(crashed) as club:
        assert last.hash in await club.export(id="export")


@pytest.mark.parametrize(
    "damage",
    [
        "line = replace(line, 'roll d6', 'roll d8')",
        "line = replace(line, 'roll d6', CAST(x'ff' AS TEXT))",
        "line = '{}'",
        "change = randomblob(20)",
    ],
)
async def test_a_spoilt_entry_never_replaces_a_good_backup(db, damage):
    async with running(db) as club:
        await club.must("ann", "roll d6")
    await fetial("backup", "monday.db")
    good = db.with_name("monday.db").read_bytes()
    alter(db, f"DROP TRIGGER entries_are_never_changed; UPDATE entries SET {damage}")
    result = await fetial("backup", "monday.db")
    assert (result.exit_code, db.with_name("monday.db").read_bytes()) == (2, good)
    assert "monday.db.damaged" in result.output
    assert backups.is_backup(db.with_name("monday.db.damaged"))
    diagnosis = await fetial("doctor")
    assert (diagnosis.exit_code, "✗ Ledger" in diagnosis.output) == (1, True)


async def test_a_roll_that_awaited_the_beacon_is_dropped_by_a_restore(db):
    async with running(db) as club:
        club.now = asking_time(123)
        await club.must("ann", "dice beacon")
        await club.must("ann", "roll d6")
        await fetial("backup", "monday.db")
    await fetial("restore", "monday.db")
    async with running(db) as club:
        assert "send it again" in (await club.wait())[-1].text
        assert (
            await club.must("ann", "roll d6", id="again", at=asking_time(999))
        ).entry.kind == "ask"
        assert [e.kind for e in audit(await club.export(id="x"))][-3:] == ["ask", "restart", "ask"]


async def test_a_damaged_database_is_diagnosed_never_backed_up_and_can_be_replaced(db):
    async with running(db) as club:
        await club.must("ann", "roll d6")
    await fetial("backup", "monday.db")
    good, whole = db.with_name("monday.db").read_bytes(), db.read_bytes()
    db.write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))
    assert (await fetial("doctor")).exit_code == 1
    assert (await fetial("backup", "monday.db")).exit_code == 2
    assert db.with_name("monday.db").read_bytes() == good
    assert (await fetial("restore", "monday.db")).exit_code == 0
    assert (await fetial("doctor")).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("restore", "monday.db"), "Stop it first"),
        (("restore", "notes.txt", "--db", "new.db"), "not a database"),
        (("restore", "absent.db", "--db", "new.db"), "There is no file"),
        (("restore", "fetial.db", "--db", "monday.db"), "would replace the backup"),
        (("backup", "fetial.db"), "is not a backup"),
        (("backup", "notes.txt"), "is not a backup"),
        (("backup", "new.db", "--db", "absent.db"), "There is no file"),
    ],
)
async def test_a_slip_is_named_and_changes_nothing(db, arguments, cause):
    def files():
        return {file.name for file in db.parent.iterdir() if file.suffix in (".db", ".txt")}

    db.with_name("notes.txt").write_text("Buy more dice. " * 20)
    async with running(db) as club:
        await club.must("ann", "roll d6")
        await fetial("backup", "monday.db")
        before = files()
        result = await fetial(*arguments)
        await club.must("ann", "roll d6")
    assert (result.exit_code, files()) == (2, before)
    assert cause in result.output
    assert db.with_name("notes.txt").read_text().startswith("Buy")


async def test_the_doctor_tells_stuck_messages_from_parked_ones_while_the_bot_runs(db):
    async with running(db) as club:
        reply = await club.referee.handle(club.command("ann", "roll d6", channel="shut"))
        await club.referee.mail.park(reply.messages[0])
        parked = await fetial("doctor")
        await club.referee.handle(club.command("ann", "roll d6", channel="slow"))
        stuck = await fetial("doctor")
    assert (parked.exit_code, stuck.exit_code) == (0, 1)
    assert "Parked: 1 message for channel shut" in parked.output
    assert "UTC: 1 message for channel slow" in stuck.output


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        ("UPDATE entries SET line = replace(line, 'roll d6', 'roll d8')", "does not verify"),
        ("UPDATE ledgers SET next_key = randomblob(32)", "keys that it promised"),
        ("UPDATE entries SET change = randomblob(20)", "cannot read"),
        ("UPDATE ledgers SET head = 99", "damaged"),
        ("PRAGMA user_version = 999", "newer Fetial"),
    ],
)
async def test_the_doctor_finds(db, script, finding):
    async with running(db) as club:
        await club.must("ann", "roll d6")
    alter(db, f"DROP TRIGGER entries_are_never_changed; {script}")
    result = await fetial("doctor")
    assert result.exit_code == 1
    assert finding in result.output


@pytest.mark.parametrize(
    ("channel", "n", "right", "wrong"),
    [
        ("hall", 2, '"year":149', '"year":148'),
        ("hall", 3, '"year":149', '"year":148'),
        ("hall", 3, '"user":"bob"', '"user":"cy"'),
        ("bar", 2, "Storm", "Stork"),
    ],
)
async def test_the_doctor_compares_each_position_with_its_replay(db, channel, n, right, wrong):
    async with running(db) as club:
        await club.start("punic-wars third")
        await club.must("ann", "standing cautious", private=True)
        await club.must("ann", "deck new events: Ambush, Storm, Truce", channel="bar")
        await club.must("ann", "draw", channel="bar", private=True)
        ledger = await club.referee.ledgers.open_in(channel)
        stored = await club.referee.ledgers.snapshot_after(ledger.id, n)
    assert "all is well" in (await fetial("doctor")).output
    change = pack(stored.replace(right, wrong, 1).encode()).hex()
    alter(
        db,
        "DROP TRIGGER entries_are_never_changed;"
        f" UPDATE entries SET chain = '[{n}]', change = x'{change}'"
        f" WHERE ledger = '{ledger.id}' AND n = {n}",
    )
    result = await fetial("doctor")
    assert result.exit_code == 1
    assert f"its replay does not give, first after entry {n}" in result.output
