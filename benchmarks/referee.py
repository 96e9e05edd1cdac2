"""What a command costs: beside a bare insert, in a crowded database, and late in a long ledger."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite

from benchmarks.timing import Comparison, Timer, medians, timed
from bot.cli.console import progress
from bot.referee import replay
from bot.referee.messages import Command, Document, Reply
from bot.referee.referee import Referee, open_referee

GAMES, ENTRIES, VERIFIED = 10_000, 5_000, (10_000, 1_000)
MARCH = "order move Hannibal to Saguntum"


@dataclass
class Client:
    """A front end that does nothing but mark what it is given as sent."""

    referee: Referee
    ids: "count[int]" = field(default_factory=count)

    def command(self, channel: str, user: str, text: str, file: Document | None = None) -> Command:
        return Command(
            id=str(next(self.ids)),
            at=datetime.now(UTC),
            user=user,
            name=user,
            channel=channel,
            text=text,
            private=True,
            attachment=file,
        )

    async def send(self, channel: str, user: str, text: str, file: Document | None = None) -> Reply:
        reply = await self.referee.handle(self.command(channel, user, text, file))
        assert reply.ok, reply.messages[-1].text
        if reply.stored:
            await self.referee.mail.mark_sent(*reply.messages)
        return reply

    async def start(self, channel: str, scenario: str = "punic-wars second") -> Reply:
        await self.send(channel, f"{channel} carthage", f"new {scenario}")
        for side in ("carthage", "rome"):
            reply = await self.send(channel, f"{channel} {side}", f"join {side}")
        return reply

    def march(self, channel: str) -> Timer:
        """Times one order, and then takes it back."""
        order = timed(lambda: self.send(channel, f"{channel} carthage", MARCH))

        async def timer() -> float:
            seconds = await order()
            await self.send(channel, f"{channel} carthage", "undo")
            return seconds

        return timer


@asynccontextmanager
async def client_of(path: Path) -> AsyncIterator[Client]:
    async with open_referee(path, relays=()) as referee:
        yield Client(referee)


async def compare() -> list[Comparison]:
    with TemporaryDirectory(dir=".") as folder:
        return [await each(Path(folder)) for each in (_roll, _crowded, _long, _verify)]


async def _roll(folder: Path) -> Comparison:
    async with client_of(folder / "roll.db") as client, aiosqlite.connect(folder / "bare.db") as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rolls (text)"
        )

        async def insert() -> None:
            await db.execute("INSERT INTO rolls VALUES (?)", ("roll 2d6+1",))
            await db.commit()

        roll = timed(lambda: client.send("dice", "ann", "roll 2d6+1"))
        seconds = await medians(roll, timed(insert), 1_000)
    return Comparison("A roll, stored and marked as sent", "One bare durable insert", 5, seconds)


async def _crowded(folder: Path) -> Comparison:
    async with client_of(folder / "crowded.db") as client:
        with progress() as bar:
            for n in bar.track(range(GAMES), description="Opening games"):
                await client.start(str(n))
        seconds = await _beside_a_new_game(client.march("0"), folder / "new.db")
    return Comparison(f"An order among {GAMES:,} games", "In a new database", 1.2, seconds)


async def _long(folder: Path) -> Comparison:
    async with client_of(folder / "long.db") as client:
        await client.start("long")
        march = client.march("long")
        with progress() as bar:
            for _ in bar.track(range(ENTRIES // 2), description="Lengthening a ledger"):
                await march()
        seconds = await _beside_a_new_game(march, folder / "short.db")
    return Comparison(f"An order at entry {ENTRIES:,}", "In a new database", 1.2, seconds)


async def _beside_a_new_game(march: Timer, path: Path) -> tuple[float, float]:
    async with client_of(path) as client:
        await client.start("new")
        return await medians(march, client.march("new"), 200)


async def _verify(folder: Path) -> Comparison:
    """A game's ledger of orders, undos and rolls."""
    async with client_of(folder / "verified.db") as client:
        reply, march = await client.start("game"), client.march("game")
        with progress() as bar:
            for _ in bar.track(range(VERIFIED[0] // 3), description="Writing a ledger"):
                await march()
                await client.send("game", "ann", "roll 2d6+1")
        assert reply.ledger
        lines = (await client.referee.ledgers.export(reply.ledger)).splitlines(keepends=True)

    def verifying(entries: int) -> Timer:
        export = "".join(lines[:entries])
        return timed(lambda: replay.verify(export, client.referee.library))

    seconds = await medians(*map(verifying, VERIFIED), runs=3)
    return Comparison(f"`verify` on {VERIFIED[0]:,} entries", f"On {VERIFIED[1]:,}", 15, seconds)
