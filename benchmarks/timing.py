"""Compares two pieces of work by the medians of interleaved runs, so that noise hits both alike."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import isawaitable
from statistics import median
from time import perf_counter

Timer = Callable[[], Awaitable[float]]
"""Does some work once, and gives the seconds that it took."""


@dataclass(frozen=True)
class Comparison:
    work: str
    against: str
    most: float
    """The target: the greatest ratio that meets it."""
    seconds: tuple[float, float]

    @property
    def ratio(self) -> float:
        return self.seconds[0] / self.seconds[1]

    def row(self) -> str:
        ours, theirs = (f"{float(f'{seconds * 1000:.3g}'):,g} ms" for seconds in self.seconds)
        verdict = "met" if self.ratio <= self.most else "**missed**"
        return (
            f"| {self.work}: {ours} | {self.against}: {theirs} "
            f"| {self.ratio:.2g}× | {self.most:.2g}×, {verdict} |"
        )


def timed(work: Callable[[], object]) -> Timer:
    """The work may be a coroutine function."""

    async def timer() -> float:
        start = perf_counter()
        if isawaitable(result := work()):
            await result
        return perf_counter() - start

    return timer


async def medians(ours: Timer, theirs: Timer, runs: int) -> tuple[float, float]:
    """The first run of each is a warm-up, and does not count."""
    pairs = [(await ours(), await theirs()) for _ in range(runs + 1)][1:]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
