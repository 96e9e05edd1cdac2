"""Rule 2.1: a field of square areas, lettered from the west and numbered from the north."""

from functools import cache
from string import ascii_uppercase
from typing import Literal

Area = str
Facing = Literal["north", "east", "south", "west"]
Way = Facing | Literal["left", "right", "back"]
"""A facing, or a turn from the present one."""
Offset = tuple[int, int]

COLUMNS = 14
ROWS = 12

FACINGS: tuple[Facing, ...] = ("north", "east", "south", "west")
COMPASS: dict[str, Offset] = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}

SQUARE: dict[Area, Offset] = {
    f"{ascii_uppercase[column]}{row + 1}": (column, row)
    for column in range(COLUMNS)
    for row in range(ROWS)
}
"""Each area's column and row, counted from 0."""
_AREA = {square: area for area, square in SQUARE.items()}


def turned(facing: Facing, way: Way) -> Facing:
    if way in FACINGS:
        return way
    quarters = {"right": 1, "back": 2, "left": 3}[way]
    return FACINGS[(FACINGS.index(facing) + quarters) % len(FACINGS)]


def shifted(area: Area, by: Offset, times: int = 1) -> Area | None:
    """None if that is off the map."""
    column, row = SQUARE[area]
    return _AREA.get((column + by[0] * times, row + by[1] * times))


def offset(start: Area, end: Area) -> Offset:
    return SQUARE[end][0] - SQUARE[start][0], SQUARE[end][1] - SQUARE[start][1]


@cache
def distance(start: Area, end: Area) -> int:
    """A diagonal step counts as one."""
    across, down = offset(start, end)
    return max(abs(across), abs(down))


@cache
def nearness(start: Area, end: Area) -> tuple[int, int]:
    """For sorting: of areas at one distance, the one straight across is nearest."""
    across, down = offset(start, end)
    return distance(start, end), abs(across) + abs(down)


def between(start: Area, end: Area) -> tuple[Area, ...]:
    """The two areas that part a pair which touch only at a corner."""
    (column, row), (other_column, other_row) = SQUARE[start], SQUARE[end]
    if column == other_column or row == other_row:
        return ()
    return _AREA[column, other_row], _AREA[other_column, row]


def is_ahead(area: Area, facing: Facing, other: Area) -> bool:
    """Rule 3.4: whether another area is before it, as the three of its front are."""
    (across, down), (east, south) = offset(area, other), COMPASS[facing]
    return across * east + down * south > 0


TOUCHING: dict[Area, tuple[Area, ...]] = {
    area: tuple(
        sorted(
            filter(None, (shifted(area, by) for by in COMPASS.values())),
            key=lambda other: nearness(area, other),
        )
    )
    for area in SQUARE
}
"""Those that share a side come first."""
EDGES: dict[Facing, tuple[Area, ...]] = {
    facing: tuple(area for area in SQUARE if not shifted(area, COMPASS[facing]))
    for facing in FACINGS
}
