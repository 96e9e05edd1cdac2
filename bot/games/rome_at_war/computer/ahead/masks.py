"""Sets of areas as the bits of an integer, so that a unit's whole reach takes a few shifts."""

from collections.abc import Iterable, Iterator

from bot.games.rome_at_war.grid import COLUMNS, FACINGS, SQUARE, Area, Facing

Mask = int

_ROW = COLUMNS + 1
"""Each row has a spare bit, so that a shift east or west does not wrap into the next row."""

BIT: dict[Area, Mask] = {area: 1 << row * _ROW + column for area, (column, row) in SQUARE.items()}
_AREA = {bit: area for area, bit in BIT.items()}
_FIELD = sum(BIT.values())


def mask_of(areas: Iterable[Area]) -> Mask:
    return sum({BIT[area] for area in areas})


def areas_in(mask: Mask) -> Iterator[Area]:
    while mask:
        lowest = mask & -mask
        mask ^= lowest
        yield _AREA[lowest]


def around(mask: Mask) -> Mask:
    """These areas, and all that touch them."""
    wide = mask | mask << 1 | mask >> 1
    return (wide | wide << _ROW | wide >> _ROW) & _FIELD


def in_front(mask: Mask, facing: Facing) -> Mask:
    """Rule 3.4: the three areas ahead of each of these."""
    if facing in ("north", "south"):
        line = mask | mask << 1 | mask >> 1
        return (line >> _ROW if facing == "north" else line << _ROW) & _FIELD
    line = mask | mask << _ROW | mask >> _ROW
    return (line >> 1 if facing == "west" else line << 1) & _FIELD


AROUND = {area: around(bit) for area, bit in BIT.items()}
FRONT = {(area, way): in_front(bit, way) for area, bit in BIT.items() for way in FACINGS}
