"""Where the lines, ticks and labels of a chart fall."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import ceil, floor

from bot.engine.board import Box
from bot.render.chronicle.tale import Leaf

PLOT = Box(34, 8, 350, 168)
"""Within a picture 360 wide, which a phone shows at about its own size."""
MOST_TICKS = 5


@dataclass(frozen=True)
class Chart:
    name: str
    leaves: Sequence[Leaf]
    lines: dict[str, list[float]]
    """For each side, a value for each leaf."""

    plot = PLOT

    @cached_property
    def ticks(self) -> range:
        """Round numbers that take in zero and every value."""
        values = [0, *(value for line in self.lines.values() for value in line)]
        low, high = floor(min(values)), max(ceil(max(values)), 1)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * MOST_TICKS >= high - low)
        return range(low // step * step, high + step, step)

    @property
    def stride(self) -> float:
        return PLOT.size[0] / max(len(self.leaves) - 1, 1)

    def x(self, index: int) -> float:
        return round(PLOT.left + index * self.stride, 1)

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(PLOT.bottom - (value - low) / (high - low) * PLOT.size[1], 1)

    def points(self, side: str) -> str:
        return " ".join(f"{self.x(i)},{self.y(value)}" for i, value in enumerate(self.lines[side]))


def tallied(leaves: Iterable[Leaf]) -> list[Chart]:
    """A chart for each of the game's tallies, once there are two positions to compare."""
    shown = [(leaf, leaf.view) for leaf in leaves if leaf.view]
    lines: dict[str, dict[str, list[float]]] = {}
    for index, (_, view) in enumerate(shown):
        for tally in view.tallies:
            line = lines.setdefault(tally.name, {}).setdefault(tally.side, [0] * len(shown))
            line[index] = tally.value
    over = [leaf for leaf, _ in shown]
    return [Chart(name, over, by_side) for name, by_side in lines.items() if len(over) > 1]
