"""Answer times and memory with many live games: `python -m benchmarks.load`."""

import asyncio
import resource
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.referee import Client, client_of
from bot.cli.console import progress
from bot.engine.players import pick
from bot.referee.messages import Reply

GAMES, RATE, SECONDS = 1_000, 20, 60
LOOKS = ("status", "forces", "options", "roll 2d6+1")


class Load:
    """Every scenario, in random play. Three commands in four are orders."""

    def __init__(self, client: Client) -> None:
        self._client, self._luck = client, Random(1)
        self._games: dict[str, Reply] = {}
        self.times: list[float] = []

    async def open_games(self) -> None:
        boxes = self._client.referee.library.boxes
        scenarios = [
            f"{name} {each}" for name, box in boxes.items() for each in box.cover.scenarios
        ]
        with progress() as bar:
            for n in bar.track(range(GAMES), description="Opening games"):
                self._games[str(n)] = await self._client.start(
                    str(n), scenarios[n % len(scenarios)]
                )

    async def draw_every_board(self) -> None:
        """Maps are left out of the times, but the boards that they cache count as memory."""
        for channel in list(self._games)[:10]:
            (message,) = (await self._client.send(channel, "reader", "map")).messages
            await self._client.referee.mail.attachments(message)

    async def run(self) -> None:
        """Commands come at random times, whether or not the last has been answered."""
        due = perf_counter()
        async with asyncio.TaskGroup() as commands:
            for _ in range(RATE * SECONDS):
                due += self._luck.expovariate(RATE)
                await asyncio.sleep(due - perf_counter())
                commands.create_task(self._command(due))

    async def _command(self, due: float) -> None:
        channel = self._luck.choice(list(self._games))
        asked = self._games.pop(channel).waiting[0]
        order = f"order {pick(asked.options, self._luck)}"
        text = order if self._luck.random() < 0.75 else self._luck.choice(LOOKS)
        reply = await self._client.send(channel, asked.user, text)
        self.times.append(perf_counter() - due)
        if reply.waiting:
            self._games[channel] = reply


async def measure() -> str:
    with TemporaryDirectory(dir=".") as folder:
        async with client_of(Path(folder) / "load.db") as client:
            load = Load(client)
            await load.open_games()
            await load.draw_every_board()
            await load.run()
    centiles = quantiles(load.times, n=100)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"{GAMES:,} live games at {RATE} commands a second: median {centiles[49] * 1000:.0f} ms, "
        f"99th percentile {centiles[98] * 1000:.0f} ms, peak memory {megabytes:.0f} MB."
    )


if __name__ == "__main__":
    import discord  # noqa: F401  The bot holds it in memory too.

    print(asyncio.run(measure()))
