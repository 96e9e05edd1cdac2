"""Every speed benchmark: `python -m benchmarks`."""

import asyncio
import subprocess
import sys

from benchmarks import maps, notation, play, referee, storage


async def table() -> None:
    print("| Work | Against | Ratio | Target |\n|---|---|---|---|")
    for module in (referee, notation, maps):
        for comparison in await module.compare():
            print(comparison.row(), flush=True)


asyncio.run(table())
print()
asyncio.run(storage.table())
print()
asyncio.run(play.measure())
# Each in a process of its own, so that its peak memory is its own.
for module in ("heavy", "long_ledger", "load", "board"):
    print(flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}"], check=True)
