"""Answer times and memory on a busy server: `python -m benchmarks.load`.

Beside the players, one user sends the heaviest commands as fast as he may, and the computer plays
ten games against itself.
"""

import asyncio
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import heavy
from benchmarks.meters import metered
from benchmarks.referee import Client, client_of
from bot.chat.discord.incoming import COMMANDS_A_MINUTE
from bot.cli.console import progress
from bot.engine.players import pick
from bot.referee.background.warming import warm_up
from bot.referee.messages import Waiting

GAMES, RATE, SECONDS = 1_000, 20, 50
COMPUTER_GAMES = 10
LOOKS = ("status", "forces", "options", "roll 2d6+1")


def scenarios_of(client: Client) -> list[str]:
    boxes = client.referee.library.boxes
    return [f"{name} {each}" for name, box in boxes.items() for each in box.cover.scenarios]


class Load:
    """Every scenario, in random play. Three commands in four are orders."""

    def __init__(self, client: Client) -> None:
        self._client, self._luck = client, Random(1)
        self._games: dict[str, Waiting] = {}
        self.times: list[float] = []

    async def open_games(self, numbers: range) -> None:
        scenarios = scenarios_of(self._client)
        with progress() as bar:
            for n in bar.track(numbers, description="Opening games"):
                reply = await self._client.start(str(n), scenarios[n % len(scenarios)])
                self._games[str(n)] = reply.waiting[0]

    async def draw_every_board(self) -> None:
        """Maps are left out of the times, but the boards that they cache count as memory."""
        for channel in list(self._games)[: len(scenarios_of(self._client))]:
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
        asked = self._games.pop(channel)
        order = f"order {pick(asked.options, self._luck)}"
        text = order if self._luck.random() < 0.75 else self._luck.choice(LOOKS)
        referee = self._client.referee
        reply = await referee.handle(self._client.command(channel, asked.user, text))
        self.times.append(perf_counter() - due)
        assert reply.ok, reply.messages[-1].text
        if reply.stored:
            await referee.mail.mark_sent(*reply.messages)
        if reply.waiting:
            self._games[channel] = reply.waiting[0]


async def weigh_down(client: Client, commands: list[heavy.Heavy]) -> None:
    """He does not wait for an answer, and all his pictures are drawn."""

    async def send(command: heavy.Heavy) -> None:
        reply = await command.send(client)
        for message in reply.messages if reply else ():
            await client.referee.mail.attachments(message)

    async with asyncio.TaskGroup() as sending:
        for command in cycle(command for command in commands if command.is_worst):
            sending.create_task(send(command))
            await asyncio.sleep(60 / COMMANDS_A_MINUTE)


class Computer:
    """A game that ends is replaced."""

    def __init__(self, client: Client) -> None:
        self._client, self._channels = client, (f"computer {n}" for n in count())
        self._scenarios = cycle(scenarios_of(client))
        self.orders = 0

    async def open_games(self) -> None:
        for _ in range(COMPUTER_GAMES):
            await self._start()

    async def play(self) -> None:
        referee = self._client.referee
        async for reply in referee.catch_up(datetime.now(UTC)):
            self.orders += 1
            await referee.mail.mark_sent(*reply.messages)
            if reply.winner:
                await self._start()

    async def _start(self) -> None:
        channel = next(self._channels)
        for text in (f"new {next(self._scenarios)}", "computer carthage", "computer rome"):
            await self._client.send(channel, "onlooker", text)


async def measure() -> str:
    with TemporaryDirectory(dir=".") as folder:
        async with client_of(Path(folder) / "load.db") as client:
            load, computer = Load(client), Computer(client)
            await warm_up(client.referee.workers)
            await load.open_games(range(first := len(scenarios_of(client))))
            commands, *_ = await asyncio.gather(
                heavy.prepare(client),
                load.draw_every_board(),
                load.open_games(range(first, GAMES)),
                computer.open_games(),
            )
            async with metered(every=0.25) as cost, asyncio.TaskGroup() as beside:
                others = [*map(beside.create_task, (weigh_down(client, commands), computer.play()))]
                await load.run()
                for task in others:
                    task.cancel()
    assert computer.orders, "the computer did not play, so the figures would flatter"
    centiles = quantiles(load.times, n=100)
    return (
        f"{GAMES:,} live games at {RATE} commands a second, beside the heaviest user and "
        f"{COMPUTER_GAMES} games of the computer's ({computer.orders:,} orders): "
        f"median {centiles[49] * 1000:.0f} ms, 99th percentile {centiles[98] * 1000:.0f} ms. "
        f"The event loop was busy for {cost.loop / SECONDS:.0%} of the time, and for "
        f"{cost.hold * 1000:.0f} ms at most. Peak memory: {cost.main:.0f} MB in the main process, "
        f"{cost.everything:.0f} MB in all."
    )


if __name__ == "__main__":
    print(asyncio.run(measure()))
