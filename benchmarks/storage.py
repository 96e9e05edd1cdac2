"""Bytes stored for each game and each roll: `python -m benchmarks.storage`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from benchmarks.referee import Client
from bot.chat.selfplay import SelfPlay
from bot.referee.background.drand import Drand
from bot.referee.messages import Document
from bot.referee.referee import Referee, shipped_library
from bot.store.database import Database, open_database
from bot.store.uptime import Uptime

TIMES_THE_EXPORT, BYTES_A_ROLL, ROLLS = 2, 2_000, 500


@dataclass(frozen=True)
class Size:
    rows: int
    """The bytes in every column of every row."""
    file: int
    """The bytes of the database's pages, with its indexes and the room left in each page."""

    def __sub__(self, earlier: "Size") -> "Size":
        return Size(self.rows - earlier.rows, self.file - earlier.file)


async def size_of(database: Database) -> Size:
    rows = 0
    for table, column in await database.rows(
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    ):
        ((total,),) = await database.rows(
            f"SELECT total(length(CAST({column} AS BLOB))) FROM {table}"
        )
        rows += int(total)
    ((file,),) = await database.rows(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    return Size(rows, file)


@asynccontextmanager
async def measurable_referee() -> AsyncIterator[tuple[Referee, Database]]:
    keys = Random(1)
    async with open_database(None) as database:
        uptime, library = await Uptime.load(database), shipped_library()
        yield Referee(database, uptime, library, lambda: keys.randbytes(32), Drand(())), database


async def finished_game(game: str, scenario: str) -> tuple[Size, int]:
    """What a game between random players stores, and the bytes of its export."""
    async with measurable_referee() as (referee, database):
        empty = await size_of(database)
        async for reply in SelfPlay(referee, game, scenario, seed=1).play():
            await referee.mail.mark_sent(*reply.messages)
        assert reply.ledger
        export = await referee.ledgers.export(reply.ledger)
        return await size_of(database) - empty, len(export.encode())


async def plain_rolls(rolls: int, *, cards: int) -> Size:
    """What these rolls store in all, beside a deck whose cards have long and unlike names."""
    async with measurable_referee() as (referee, database):
        client, names = Client(referee), Random(2)
        await client.send("dice", "ann", "roll 2d6+1")
        if cards:
            deck = "\n".join(names.randbytes(30).hex() for _ in range(cards))
            await client.send("dice", "ann", "deck new big", Document("big.txt", deck.encode()))
        before = await size_of(database)
        for _ in range(rolls):
            await client.send("dice", "ann", "roll 2d6+1")
        return await size_of(database) - before


async def table() -> None:
    print("| Stored | Rows | File | Export | Target |\n|---|---|---|---|---|")
    for game, box in shipped_library().boxes.items():
        for scenario in box.cover.scenarios:
            size, export = await finished_game(game, scenario)
            times = size.rows / export
            print(
                f"| A game of {game} {scenario} | {size.rows / 1000:,.0f} KB, {times:.2f}× "
                f"| {size.file / 1000:,.0f} KB | {export / 1000:,.0f} KB "
                f"| {TIMES_THE_EXPORT}×, {_verdict(times <= TIMES_THE_EXPORT)} |",
                flush=True,
            )
    for cards in (0, 1_000):
        size = await plain_rolls(ROLLS, cards=cards)
        print(
            f"| A roll beside {cards:,} cards | {size.rows // ROLLS:,} B "
            f"| {size.file // ROLLS:,} B | "
            f"| {BYTES_A_ROLL:,} B, {_verdict(size.file / ROLLS <= BYTES_A_ROLL)} |"
        )


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


if __name__ == "__main__":
    asyncio.run(table())
