"""A channel of 100,000 rolls, read, exported and verified: `python -m benchmarks.long_ledger`."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.meters import Cost, cost_of, fill_caches
from benchmarks.referee import Client, client_of
from bot.dice import notation
from bot.referee.background.warming import warm_up
from bot.referee.messages import Command
from bot.referee.pipeline.writer import Writer
from bot.referee.referee import secret_key

LENGTHS = 10_000, 100_000
COMMANDS = "log", "stats", "export ledger", "verify"
_AT_ONCE = 500


async def add_rolls(client: Client, channel: str, rolls: int) -> None:
    """The entries that `roll` would make, with no messages and hundreds to a transaction."""
    ledgers, now = client.referee.ledgers, datetime.now(UTC)
    await client.send(channel, "ann", "roll 2d6+1")
    ledger = await ledgers.open_in(channel)
    assert ledger
    for done in range(1, rolls, _AT_ONCE):
        pages = []
        for _ in range(min(_AT_ONCE, rolls - done)):
            id = str(next(client.ids))
            command = Command(
                id=id, at=now, user="ann", name="ann", channel=channel, text="roll 2d6+1"
            )
            writer = Writer(ledger, command, secret_key)
            writer.enter("roll", notation.roll("2d6+1", writer.dice).result | {"name": "ann"})
            ledger = writer.ledger
            pages += writer.pages
        await ledgers.write(ledger, pages, [], source=id, origin=channel, due=None, players=None)


async def table() -> None:
    costs: dict[tuple[str, int], Cost] = {}
    with TemporaryDirectory(dir=".") as folder:
        async with client_of(Path(folder) / "long.db") as client:
            await warm_up(client.referee.workers)
            for length in LENGTHS:
                await add_rolls(client, str(length), length)
            for length in LENGTHS:
                for text in COMMANDS:
                    await fill_caches(client)
                    costs[text, length], reply = await cost_of(
                        client.send(str(length), "bob", text)
                    )
                    assert text != "verify" or "is sound" in reply.messages[0].text
    headings = " | ".join(f"{length:,} rolls" for length in LENGTHS)
    print(f"| Processor time, and memory added | {headings} |\n|---|---|---|")
    for text in COMMANDS:
        cells = (costs[text, length] for length in LENGTHS)
        print(f"| `{text}` |", *(f"{x.seconds:.2g} s, {x.megabytes:.0f} MB |" for x in cells))


if __name__ == "__main__":
    asyncio.run(table())
