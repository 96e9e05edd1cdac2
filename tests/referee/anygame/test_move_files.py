import sqlite3
from contextlib import closing
from hashlib import sha256
from random import Random

from bot.referee.admin.doctor import examine
from bot.referee.admin.erase import Subject, erase, plan_erasure
from bot.referee.messages import Document
from bot.referee.referee import open_referee
from bot.referee.state.other_game import LARGEST_MOVE
from bot.store.backup import back_up
from tests.club import Club, said


async def handed(club, text, **fields):
    (message,) = (await club.must("ann", text, **fields)).messages
    return await club.referee.mail.attachments(message)


async def begin(club, **fields):
    for text in ("new other War: Red, Blue", "join red", "join blue"):
        reply = await club.must("ann", text, **fields)
    return reply.ledger


async def test_the_last_three_are_handed_out_and_any_is_recognised(duel):
    files = [Document(f"move{n}.vlog", b"move %d" % n) for n in range(4)]
    entries = [(await duel.must("ann", "note", attachment=file)).entry for file in files]
    assert entries[0].result["file"] == {
        "name": "move0.vlog",
        "size": 6,
        "sha256": sha256(b"move 0").hexdigest(),
    }
    assert await handed(duel, "status") == await handed(duel, "file") == [files[3]]
    assert await handed(duel, f"file {entries[1].n}") == [files[1]]
    assert "Only the files of entries 6, 5 and 4" in said(await duel.say("ann", "file 3"))

    renamed, altered = Document("x.vlog", b"move 0"), Document("move0.vlog", b"move O")
    assert "the file in entry 3" in said(await duel.must("cat", "verify", attachment=renamed))
    assert "contents differ" in said(await duel.must("cat", "verify", attachment=altered))
    await duel.verified()


async def test_a_file_is_shown_again_only_if_the_channel_has_not_seen_it(duel):
    file = Document("..\\../board\n.png", b"PNG")
    assert not await handed(duel, "note", attachment=file)
    assert await handed(duel, "note", attachment=file, private=True) == [
        Document("board.png", b"PNG")
    ]


async def test_a_file_that_is_empty_or_too_large_ends_no_move(duel):
    for size, cause in ((0, "is empty"), (LARGEST_MOVE + 1, "at most")):
        assert cause in said(await duel.say("ann", "done", attachment=Document("a", bytes(size))))
    assert len(await duel.entries()) == 3


async def test_a_servers_quota_never_costs_a_running_game_its_latest_file(club):
    files = club.referee.ledgers.files
    files.quota, file = 30, Document("move", bytes(10))
    at = {name: {"channel": name, "server": "home"} for name in "abcd"}
    at["far"] = {"channel": "far", "server": "away"}
    ledgers = {name: await begin(club, **where) for name, where in at.items()}

    async def after(name):
        await club.must("ann", "note", attachment=file, **at[name])
        return {name: kept for name, id in ledgers.items() if (kept := await files.kept(id))}

    for name in ("far", "a", "a", "b"):
        await after(name)
    assert await after("c") == {"far": [3], "a": [4], "b": [3], "c": [3]}
    assert "filled its" in said(await club.say("ann", "done", attachment=file, **at["d"]))
    assert await after("c") == {"far": [3], "a": [4], "b": [3], "c": [4]}
    await club.must("ann", "resign", **at["b"])
    assert await after("d") == {"far": [3], "a": [4], "c": [4], "d": [3]}


async def test_a_large_file_is_stored_once_and_backed_up_checked_and_erased(tmp_path):
    path, backup = tmp_path / "fetial.db", tmp_path / "backup.db"
    content = Random(1).randbytes(LARGEST_MOVE)
    async with open_referee(path, relays=(), isolated=False) as referee:
        club = Club(referee)
        ledger = await begin(club)
        await club.must("ann", "done", attachment=Document("a.vlog", content), private=True)
        await club.must("ann", "resign")
    back_up(path, backup)
    assert LARGEST_MOVE < backup.stat().st_size < LARGEST_MOVE + 300_000
    assert not (await examine(backup, club.now)).troubles

    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE move_parts SET content = x'00'")
    assert "kept for entry 3" in (await examine(backup, club.now)).troubles[0]

    await erase(path, await plan_erasure(path, Subject(ledger=ledger)))
    assert path.stat().st_size < 300_000


async def test_a_file_does_not_wait_in_the_snapshot_for_the_beacon(club):
    await club.must("ann", "dice beacon")
    reply = await club.must("ann", "roll d6", attachment=Document("board.png", bytes(500_000)))
    assert reply.entry.kind == "ask"
    assert len((await club.referee.ledgers.get(reply.ledger)).snapshot) < 100_000
