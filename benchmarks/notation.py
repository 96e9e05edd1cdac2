"""Parsing and rolling, against the `d20` package.

d20 would overwrite our lark, so it gets an environment of its own and runs in another process.
Neither side caches a parse: d20 does not when comments are allowed.
"""

import asyncio
import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.timing import Comparison, medians
from bot.dice import notation
from bot.dice.ledger import Request
from bot.dice.rolls import Dice

RIVAL = "d20==1.1.2"
EXPRESSIONS = ("2d6+1", "4d6kh3")
ROLLS, RUNS = 500, 21

_RIVALS_LOOP = f"""
import sys, time, d20
for line in sys.stdin:
    text, start = line.strip(), time.process_time()
    for _ in range({ROLLS}):
        d20.roll(text, allow_comments=True).total
    print((time.process_time() - start) / {ROLLS}, flush=True)
"""


async def compare() -> list[Comparison]:
    with _on_one_core(), TemporaryDirectory() as folder, _start_rival(Path(folder)) as rival:
        return [
            Comparison(
                f"Parsing and rolling `{text}` from an audited stream",
                "The `d20` package",
                1,
                await medians(partial(_ours, text), partial(_theirs, rival, text), RUNS),
            )
            for text in EXPRESSIONS
        ]


@contextmanager
def _on_one_core() -> Iterator[None]:
    """With the rival, since the cores of a virtual machine can differ in speed. It needs Linux."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    yield
    os.sched_setaffinity(0, cores)


def _start_rival(folder: Path) -> subprocess.Popen[str]:
    venv.create(folder, with_pip=True)
    python = folder / "bin" / "python"
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", RIVAL]
    subprocess.run([python, *install], check=True)
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-c", _RIVALS_LOOP], stdin=pipe, stdout=pipe, text=True)


async def _ours(text: str) -> float:
    """Each roll hashes its own request and starts its own stream, as a command does."""
    key, start = bytes(32), process_time()
    for n in range(ROLLS):
        request = Request(n, "0" * 64, "2026-01-01T12:00:00Z", "1001", str(n), f"roll {text}")
        notation.roll(text, Dice(request.stream(key)))
    return (process_time() - start) / ROLLS


async def _theirs(rival: subprocess.Popen[str], text: str) -> float:
    assert rival.stdout
    print(text, file=rival.stdin, flush=True)
    return float(rival.stdout.readline())


if __name__ == "__main__":
    for comparison in asyncio.run(compare()):
        print(comparison.row())
