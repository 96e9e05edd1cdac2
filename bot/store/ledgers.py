"""Ledgers and their entries. What a snapshot or a message holds is the referee's business."""

import asyncio
from collections.abc import AsyncIterator, Collection
from itertools import groupby
from typing import IO, Any

import msgspec
from msgspec import Struct

from bot.dice.ledger import Entry
from bot.store import snapshots
from bot.store.database import Database
from bot.store.followers import Followers
from bot.store.invitations import Invitations
from bot.store.links import Links, end_for_leavers
from bot.store.move_files import MoveFiles
from bot.store.notes import Notes
from bot.store.outbox import Letter, post, unpacked
from bot.store.shelf import Shelf

MOST_LISTED = 50
LINES_AT_ONCE = 200
CHARACTERS_AT_ONCE = 300_000
"""A batch of lines ends once it has this many, since one entry can hold a whole table."""
_PACKED_IN_A_THREAD = 500_000
"""Characters. A smaller snapshot is packed in a few milliseconds."""

_ENTRY = msgspec.json.Decoder(Entry)
# A row for each link of each ledger's snapshot. The clause picks the ledgers and orders them.
_LEDGERS = f"""
    SELECT e.id, e.channel, e.server, e.game, e.next_key, e.vault_key, e.n, e.hash, e.excused,
           link.n, link.change
    FROM (
        SELECT l.*, e.ledger, e.n, e.chain, json_extract(e.line, '$.hash') AS hash
        FROM ledgers l JOIN entries e ON e.id = l.head {{clause}} LIMIT {{most}}
    ) e CROSS JOIN {snapshots.LINKS}
"""
# Time tells in a game whose clock runs, and in any with no rules, where silence costs a seat.
_TIMED = """
    SELECT id FROM ledgers WHERE due > 0
    UNION ALL SELECT id FROM ledgers WHERE game = 'other' AND next_key IS NOT NULL
"""
_LINES = f"""
    WITH RECURSIVE batch (n, line, before) AS (
        SELECT n, line, 0 FROM entries
        WHERE ledger = ?1 AND n = (SELECT min(n) FROM entries WHERE ledger = ?1 AND n >= ?2)
        UNION ALL
        SELECT e.n, e.line, b.before + length(b.line) FROM batch b JOIN entries e
        ON e.ledger = ?1 AND e.n = (SELECT min(n) FROM entries WHERE ledger = ?1 AND n > b.n)
        WHERE b.before + length(b.line) < {CHARACTERS_AT_ONCE} LIMIT ?3
    )
    SELECT n, line FROM batch
"""


class Ledger(Struct, frozen=True):
    """A ledger as it stands after its last entry."""

    id: str
    channel: str
    server: str | None
    game: str | None
    next_key: bytes | None
    vault_key: bytes
    n: int
    hash: str
    snapshot: str
    excused: int = 0
    """The seconds for which its clock has stood still because a player's front end was down."""

    def __repr__(self) -> str:
        return f"Ledger({self.id})"  # Keys stay out of logs and tracebacks.

    @property
    def is_open(self) -> bool:
        return self.next_key is not None

    @property
    def desk(self) -> str:
        """0.1.0's name for `snapshot`."""
        return self.snapshot


class Page(Struct, frozen=True):
    """An entry, and the snapshot as it left it."""

    entry: Entry
    snapshot: str

    @property
    def desk(self) -> str:
        """0.1.0's name for `snapshot`."""
        return self.snapshot


class Ledgers:
    def __init__(self, database: Database) -> None:
        self._database, self.shelf, self.notes = database, Shelf(database), Notes(database)
        self.files = MoveFiles(database)
        self.links, self.invitations = Links(database), Invitations(database)
        self.followers = Followers(database)
        self.path = database.path
        self.writes = 0
        """While this stays the same, so does every ledger that has been read."""

    async def get(self, id: str) -> Ledger | None:
        return await self._first("WHERE l.id = ?", id)

    async def open_in(self, channel: str) -> Ledger | None:
        """The channel's running game or, with none, its open dice ledger."""
        return await self._first(
            "WHERE l.channel = ? AND l.next_key IS NOT NULL ORDER BY l.game IS NULL", channel
        )

    async def latest_in(self, channel: str, *, games_only: bool) -> Ledger | None:
        """The channel's running game or, with none, the ledger last written in."""
        return await self._first(
            "WHERE l.channel = ? AND (l.game IS NOT NULL OR NOT ?)"
            " ORDER BY l.game IS NULL OR l.next_key IS NULL, l.head DESC",
            channel,
            games_only,
        )

    async def all_in(self, channel: str) -> list[Ledger]:
        return await self._all("WHERE l.channel = ? ORDER BY l.head DESC", channel)

    async def count_in(self, channel: str) -> int:
        sql = "SELECT count(*) FROM ledgers WHERE channel = ?"
        return int((await self._database.rows(sql, channel))[0][0])

    async def named(self, beginning: str, channel: str, user: str, own: str) -> list[Ledger]:
        """Of the channel's ledgers and the user's games, at most two whose id begins so.

        His games include those in the channels whose ids begin with `own`.
        """
        clause = (
            "WHERE l.id >= ? AND l.id < ? AND (l.channel = ? OR instr(l.channel, ?) = 1"
            " OR EXISTS (SELECT 1 FROM players p WHERE p.ledger = l.id AND p.user = ?))"
        )
        return await self._all(clause, beginning, f"{beginning}g", channel, own, user, most=2)

    async def played_by(self, user: str) -> list[Ledger]:
        return await self._all(
            "JOIN players p ON p.ledger = l.id WHERE p.user = ? ORDER BY l.head DESC", user
        )

    async def lately_played_by(self, user: str) -> list[Ledger]:
        """His running games first, and no more than a message could list."""
        return await self._all(
            "JOIN players p ON p.ledger = l.id WHERE p.user = ?"
            " ORDER BY l.next_key IS NULL, l.head DESC",
            user,
            most=MOST_LISTED,
        )

    async def open_games(self, server: str | None) -> int:
        ((count,),) = await self._database.rows(
            "SELECT count(*) FROM ledgers"
            " WHERE server = ? AND game IS NOT NULL AND next_key IS NOT NULL",
            server,
        )
        return int(count)

    async def open_games_in(self, beginning: str) -> int:
        """In the channels whose ids begin so."""
        ((count,),) = await self._database.rows(
            "SELECT count(*) FROM ledgers WHERE channel >= ?1 AND channel < ?1 || '~'"
            " AND game IS NOT NULL AND next_key IS NOT NULL",
            beginning,
        )
        return int(count)

    async def running_games(self) -> dict[str, str]:
        """Only each one's id and channel, since there may be thousands."""
        rows = await self._database.rows(
            "SELECT id, channel FROM ledgers"
            " WHERE game IS NOT NULL AND next_key IS NOT NULL ORDER BY head"
        )
        return dict(rows)

    async def last_entries(self, ids: Collection[str]) -> dict[str, int]:
        """The number of each of these ledgers' last entry."""
        rows = await self._database.rows(
            "SELECT l.id, e.n FROM ledgers l JOIN entries e ON e.id = l.head"
            " WHERE l.id IN (SELECT value FROM json_each(?))",
            msgspec.json.encode(list(ids)).decode(),
        )
        return {str(id): int(n) for id, n in rows}

    async def due_by(self, time: int) -> list[Ledger]:
        return await self._all("WHERE l.due <= ? ORDER BY l.due", time)

    async def next_due(self, after: int) -> int | None:
        ((due,),) = await self._database.rows("SELECT min(due) FROM ledgers WHERE due > ?", after)
        return None if due is None else int(due)

    async def any_is_timed(self) -> bool:
        return bool(await self._database.rows(f"{_TIMED} LIMIT 1"))

    async def timed_players(self) -> dict[str, list[str]]:
        rows = await self._database.rows(
            f"SELECT ledger, user FROM players WHERE ledger IN ({_TIMED}) ORDER BY ledger"
        )
        return {id: [user for _, user in same] for id, same in groupby(rows, lambda row: row[0])}

    async def excuse(self, ids: Collection[str], seconds: int) -> None:
        """Put these games' deadlines back."""
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE ledgers SET excused = excused + ?1, due = iif(due > 0, due + ?1, due)"
                " WHERE id IN (SELECT value FROM json_each(?2))",
                (seconds, msgspec.json.encode(list(ids)).decode()),
            )
        self.writes += 1

    async def lines(
        self, ledger: str, since: int = 0, last: int | None = None
    ) -> AsyncIterator[list[str]]:
        """The export's lines in batches, between which other commands have the database."""
        while last is None or since <= last:
            most = LINES_AT_ONCE if last is None else min(LINES_AT_ONCE, last + 1 - since)
            rows = await self._database.rows(_LINES, ledger, since, most)
            if rows:
                yield [line for _, line in rows]
            if len(rows) < most and sum(len(line) for _, line in rows) < CHARACTERS_AT_ONCE:
                return
            since = rows[-1][0] + 1

    async def stream(
        self, ledger: str, since: int = 0, last: int | None = None
    ) -> AsyncIterator[Entry]:
        async for lines in self.lines(ledger, since, last):
            for line in lines:
                yield _ENTRY.decode(line)

    async def entries(self, ledger: str, since: int = 0, last: int | None = None) -> list[Entry]:
        return [entry async for entry in self.stream(ledger, since, last)]

    async def export(self, ledger: str, last: int | None = None) -> str:
        return "".join(["".join(lines) async for lines in self.lines(ledger, last=last)])

    async def export_to(self, file: IO[bytes], ledger: str, last: int | None = None) -> None:
        """Write the export without holding it in memory. The file may be one that compresses."""
        async for lines in self.lines(ledger, last=last):
            await asyncio.to_thread(file.write, "".join(lines).encode())
        await asyncio.to_thread(file.flush)

    async def last_order_by(self, ledger: str, user: str) -> int | None:
        rows = await self._database.rows(
            "SELECT n FROM entries WHERE ledger = ? AND json_extract(line, '$.by') = ?"
            " AND json_extract(line, '$.kind') = 'order' ORDER BY n DESC LIMIT 1",
            ledger,
            user,
        )
        return int(rows[0][0]) if rows else None

    async def snapshot_after(self, ledger: str, n: int) -> str:
        return snapshots.read(await self._database.rows(snapshots.CHANGES, ledger, n))

    desk_after = snapshot_after  # 0.1.0's name.

    async def all_snapshots(self, ledger: str) -> AsyncIterator[tuple[int, str]]:
        """Each entry's number, and the snapshot after it."""
        rows = await self._database.rows(
            "SELECT n, chain FROM entries WHERE ledger = ? ORDER BY n", ledger
        )
        for _, alike in groupby(rows, key=lambda row: row[1]):
            numbers = [n for n, _ in alike]
            snapshot = await self.snapshot_after(ledger, numbers[0])
            for n in numbers:
                yield n, snapshot

    async def answer_to(
        self, source: str, origin: str, ledger: str | None
    ) -> tuple[Entry, list[str]] | None:
        """The entry that a command has already made, and the messages that answered it."""
        rows = await self._database.rows(
            "SELECT o.message, e.line FROM entries e LEFT JOIN outbox o ON o.entry = e.id"
            " WHERE e.source = ? AND (e.origin = ? OR e.ledger = ?) ORDER BY o.id",
            source,
            origin,
            ledger,
        )
        # An entry has no message if its only one has been replaced.
        return (_ENTRY.decode(rows[0][1]), unpacked(r for r in rows if r[0])) if rows else None

    async def write(
        self,
        ledger: Ledger,
        pages: list[Page],
        letters: list[Letter],
        *,
        source: str,
        origin: str,
        due: int | None,
        players: set[str] | None,
        file: bytes | None = None,
    ) -> None:
        """Commit all that the command `source` did, or none. `players` is None if unchanged."""
        packed = await self._pack(ledger.id, pages)
        staged = await self.files.stage(ledger.id, file) if file else None
        async with self._database.transaction() as connection:
            rows = {}
            for page, columns in zip(pages, packed, strict=True):
                entry, line = page.entry, page.entry.line()
                cursor = await connection.execute(
                    "INSERT INTO entries (ledger, n, source, origin, line, chain, change)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (ledger.id, entry.n, entry.source, origin, line.decode(), *columns),
                )
                rows[entry.source] = cursor.lastrowid, line
            await connection.execute(
                "INSERT INTO ledgers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)"
                " ON CONFLICT (id) DO UPDATE SET channel = ?2, server = ?3, next_key = ?5,"
                " vault_key = ?6, head = ?7, due = ?8 + iif(?8 > 0, excused, 0)",
                (*msgspec.structs.astuple(ledger)[:6], cursor.lastrowid, due),
            )
            if players is not None:
                await connection.execute("DELETE FROM players WHERE ledger = ?", (ledger.id,))
                seated = [(user, ledger.id) for user in players]
                await connection.executemany("INSERT INTO players VALUES (?, ?)", seated)
                await end_for_leavers(connection, ledger.id, players)
            if staged:
                await self.files.keep(connection, ledger.id, ledger.server, ledger.n, staged)
            await post(connection, letters, *rows[source])
        self.writes += 1

    async def _pack(self, ledger: str, pages: list[Page]) -> list[snapshots.Columns]:
        before = await self._database.rows(snapshots.CHANGES, ledger, pages[0].entry.n - 1)
        versions = [(page.entry.n, page.snapshot) for page in pages]
        if len(pages[-1].snapshot) < _PACKED_IN_A_THREAD:
            return snapshots.columns(before, versions)
        return await asyncio.to_thread(snapshots.columns, before, versions)

    async def _all(self, clause: str, *values: object, most: int = -1) -> list[Ledger]:
        rows = await self._database.rows(_LEDGERS.format(clause=clause, most=most), *values)
        found = []
        for (*fields, excused), links in groupby(rows, key=lambda row: row[:-2]):
            whole: tuple[Any, ...] = (*fields, snapshots.read(x[-2:] for x in links), excused)
            found.append(Ledger(*whole))
        return found

    async def _first(self, clause: str, *values: object) -> Ledger | None:
        return next(iter(await self._all(clause, *values, most=1)), None)
