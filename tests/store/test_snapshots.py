import lzma
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from benchmarks.storage import finished_game, measurable_referee, plain_rolls, size_of
from bot.referee.admin.doctor import examine
from bot.referee.admin.restore import restore
from bot.store import ledgers as ledgers_module
from bot.store import snapshots
from bot.store.database import open_database
from bot.store.ledgers import Ledgers
from bot.store.outbox import Outbox
from tests.club import Club

STORED = Path(__file__).parents[1] / "fixtures/0.1.0/stored"


def stored(chain):
    return [(link.n, link.change) for link in chain]


def test_every_version_reads_back_from_a_short_chain():
    rng, text, chain = Random(1), b"", []
    for n in range(400):
        at, cut, added = rng.randint(0, len(text)), rng.choice((0, 9, 900)), rng.choice((0, 5, 500))
        text = text[:at] + rng.randbytes(added).hex().encode() + text[at + cut :]
        chain = snapshots.extend(chain, n, text)
        assert snapshots.read(stored(chain)) == text.decode()
        assert len(chain) <= 12


def test_small_changes_to_a_large_snapshot_stay_small():
    """As when each roll waits for the beacon, beside large decks whose cards are much alike."""
    words = ["Storm", "at", "sea", "the", "Senate", "votes", "elephants", "panic"]
    decks = " ".join(Random(1).choices(words, k=150_000)).encode()
    chain = snapshots.extend(snapshots.extend([], 0, decks[:600_000]), 1, decks)
    for n in range(2, 30):
        chain = snapshots.extend(chain, n, b"asking %d" % n * (n % 2) + decks)
        assert chain[-1].n != n or len(chain[-1].change) < 400


async def test_a_finished_game_takes_at_most_twice_its_export():
    size, export = await finished_game("punic-wars", "third")
    assert export < size.rows <= 2 * export


async def test_a_roll_beside_a_large_deck_takes_at_most_two_kilobytes():
    assert (await plain_rolls(20, cards=1_000)).rows / 20 <= 2_000


async def test_a_long_secret_is_not_stored_again_with_every_later_one():
    async with measurable_referee() as (referee, database):
        club, rng = Club(referee), Random(1)
        before = await size_of(database)
        for n in range(20):
            await club.must(f"user{n}", f"seal {rng.randbytes(400).hex()}", private=True)
        assert (await size_of(database) - before).rows / 20 < 4_000


async def test_standing_orders_padded_to_the_limit_cost_little_each(monkeypatch):
    monkeypatch.setattr(ledgers_module, "_PACKED_IN_A_THREAD", 0)
    async with measurable_referee() as (referee, database):
        club = Club(referee)
        id = (await club.start("punic-wars third")).ledger
        before = await size_of(database)
        for _ in range(20):
            await club.must("ann", "standing cautious" + "." * 5_900, private=True)
        assert (await size_of(database) - before).rows / 20 < 2_000
        assert (await referee.ledgers.get(id)).snapshot.count("." * 5_900) >= 20


async def test_a_damaged_snapshot_stops_its_own_ledger_alone():
    async with measurable_referee() as (referee, database):
        club = Club(referee)
        spoilt = (await club.must("ann", "roll d6")).ledger
        await club.start("punic-wars third")
        async with database.transaction() as connection:
            await connection.execute("DROP TRIGGER entries_are_never_changed")
            await connection.execute("UPDATE entries SET change = x'00' WHERE ledger = ?", [spoilt])
        game, dice = await referee.ledgers.all_in("hall")
        assert ("punic-wars" in game.snapshot, dice.snapshot) == (True, snapshots.UNREADABLE)


@pytest.mark.parametrize(("since", "last"), [(0, None), (2, 7), (0, 2), (8, 99), (5, 4)])
async def test_a_ledger_streams_in_batches(club, monkeypatch, since, last):
    monkeypatch.setattr(ledgers_module, "LINES_AT_ONCE", 3)
    for _ in range(8):
        id = (await club.must("ann", "roll d6")).ledger
    ledgers, file = club.referee.ledgers, BytesIO()
    entries, end = await ledgers.entries(id, since, last), None if last is None else last + 1
    assert [entry.n for entry in entries] == list(range(9))[since:end]
    await ledgers.export_to(file, id, last)
    assert file.getvalue() == b"".join(entry.line() for entry in (await ledgers.entries(id))[:end])


@pytest.mark.parametrize("name", ["fetial.db", "backup.db"])
async def test_what_the_first_release_stored_is_read_and_migrated_whole(tmp_path, name):
    old, now = tmp_path / name, datetime.now(UTC)
    old.write_bytes(original := lzma.decompress((STORED / f"{name}.xz").read_bytes()))
    with closing(sqlite3.connect(old)) as connection:
        desks = connection.execute("SELECT ledger, n, desk FROM entries").fetchall()
        messages = connection.execute("SELECT nonce, message FROM outbox").fetchall()
    path = old
    if name == "backup.db":
        found = await examine(old, now)
        assert (found.entries, found.troubles, old.read_bytes()) == (len(desks), [], original)
        await restore(old, path := tmp_path / "restored.db", now)
    async with open_database(path) as database:
        ledgers, outbox = Ledgers(database), Outbox(database)
        assert [(id, n, await ledgers.desk_after(id, n)) for id, n, _ in desks] == desks
        assert [(nonce, *await outbox.recall(nonce)) for nonce, _ in messages] == messages
    assert path.stat().st_size < len(original) / 2


async def test_a_digit_changed_in_the_first_releases_database_is_found(tmp_path):
    path = tmp_path / "fetial.db"
    path.write_bytes(lzma.decompress((STORED / "fetial.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "DROP TRIGGER entries_are_never_changed; UPDATE entries"
            """ SET desk = replace(desk, '"year":21', '"year":20')"""
            " WHERE ledger = '9f8f1662e52f' AND n = 32"
        )
    found = await examine(path, datetime(2026, 1, 1, tzinfo=UTC))
    (trouble,) = found.troubles
    assert "running-punic-wars, has a stored position that its replay does not give" in trouble
