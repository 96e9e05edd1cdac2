"""The machine that runs the bot: starts it, signals it, and keeps its log."""

import asyncio
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.faults.stand_in import TOKEN, StandIn

PATIENCE = 60
"""Seconds after which something that should have happened never will."""


async def launch(discord: StandIn, database: Path, *command: str) -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.faults.launch", discord.url, *command),
        env={"DISCORD_TOKEN": TOKEN, "FETIAL_DB": str(database)},
        cwd=Path(__file__).parents[2],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
    )


class Host:
    def __init__(self, discord: StandIn, database: Path, forker: Process) -> None:
        assert forker.stdin
        assert forker.stdout
        self._discord, self._requests, self._news = discord, forker.stdin, forker.stdout
        self.database, self.log = database, ""
        self.pid: int | None = None

    async def start(self) -> None:
        self.pid = await self._ask("")

    async def run_another(self) -> int:
        """Start a second process on the same database, and give its exit code."""
        return await self._ask(f"{await self._ask('')} 0")

    async def start_and_connect(self) -> None:
        await self.start()
        await asyncio.wait_for(self._discord.gateway.connected.wait(), PATIENCE)

    async def stop(self, number: int = signal.SIGTERM) -> int:
        pid, self.pid = self.pid, None
        code = await self._ask(f"{pid} {number:d}")
        self._discord.gateway.let_go()
        return code

    async def exit_code(self) -> int:
        return await self.stop(0)

    async def keep_log(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(2**16):
            self.log += chunk.decode(errors="replace")

    async def _ask(self, line: str) -> int:
        self._requests.write(f"{line}\n".encode())
        answer = await asyncio.wait_for(self._news.readline(), PATIENCE)
        assert answer, f"The launcher has died:\n{self.log}"
        return int(answer)


@asynccontextmanager
async def open_host(discord: StandIn, database: Path, *, maps: bool) -> AsyncIterator[Host]:
    forker = await launch(discord, database, "fork", *(() if maps else ("--blank-maps",)))
    assert forker.stdin
    assert forker.stderr
    host = Host(discord, database, forker)
    logging = asyncio.create_task(host.keep_log(forker.stderr))
    try:
        yield host
    finally:
        if host.pid:
            await host.stop(signal.SIGKILL)
        forker.stdin.close()
        await asyncio.gather(forker.wait(), logging)
