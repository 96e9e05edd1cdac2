"""Cheapest routes over any map."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

Path = tuple[str, ...]
Exits = Callable[[str], Iterable[tuple[str, int]]]
"""Gives the places one step from a place, and what each step costs."""


def explore(start: str, exits: Exits, most: float = inf) -> Iterator[tuple[int, Path]]:
    """The cost and cheapest path to every place that can be reached, nearest first.

    No path costs over `most`, and none goes on from a place that cost as much.
    """
    # Ties go to the path found first, so that a replay takes the same road.
    found = count(1)
    frontier: list[tuple[int, int, Path]] = [(0, 0, (start,))]
    best = {start: 0}
    while frontier:
        cost, _, path = heappop(frontier)
        if cost > best[path[-1]]:
            continue
        yield cost, path
        for place, step in exits(path[-1]) if cost < most else ():
            if cost + step <= most and cost + step < best.get(place, inf):
                best[place] = cost + step
                heappush(frontier, (cost + step, next(found), (*path, place)))


def route(start: str, stops: Iterable[str], exits: Exits) -> Path | None:
    """The cheapest path through each stop in turn, from `start` to the last."""
    whole: Path = (start,)
    for stop in stops:
        leg = next((path for _, path in explore(whole[-1], exits) if path[-1] == stop), None)
        if leg is None:
            return None
        whole += leg[1:]
    return whole
