"""Rules 2.2 and 2.3: who stands where, and which areas are therefore adjacent."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from bot.engine.routes import Path
from bot.engine.sides import Side, enemy_of
from bot.games.rome_at_war.grid import TOUCHING, Area, Facing, between
from bot.games.rome_at_war.pieces import Unit

_CORNERS = {
    area: [(other, *between(area, other)) for other in others if between(area, other)]
    for area, others in TOUCHING.items()
}


class Route(NamedTuple):
    cost: int
    path: Path
    facing: Facing | None

    @property
    def end(self) -> Area:
        return self.path[-1]


class Field:
    """An index of the units, good until one of them moves or is destroyed."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self.units = {unit.name: unit for unit in units}
        self.stacks: dict[Area, list[Unit]] = {}
        for unit in self.units.values():
            self.stacks.setdefault(unit.area, []).append(unit)
        self.holder = {area: stack[0].side for area, stack in self.stacks.items()}
        self.routes: dict[Hashable, list[Route]] = {}
        """What `routes.reach` has found. One prompt asks it of each unit several times."""
        self._contact: dict[Side, frozenset[Area]] = {}
        self._ways: dict[tuple[Side, Area], list[Area]] = {}

    def at(self, area: Area) -> list[Unit]:
        return list(self.stacks.get(area, ()))

    def neighbours(self, side: Side, area: Area) -> tuple[Area, ...]:
        """Rule 2.2 (S13): the areas adjacent to one that the side holds or passes through."""
        holder, neighbours = self.holder, TOUCHING[area]
        for corner, one, other in _CORNERS[area]:
            walled = one in holder and holder[one] == holder.get(other)
            if walled and (holder[one] != side or holder.get(corner, side) != side):
                neighbours = tuple(each for each in neighbours if each != corner)
        return neighbours

    def ways(self, side: Side, area: Area) -> list[Area]:
        """The adjacent areas that the enemy does not hold."""
        if (side, area) not in self._ways:
            near, holder = self.neighbours(side, area), self.holder
            self._ways[side, area] = [other for other in near if holder.get(other, side) == side]
        return self._ways[side, area]

    def foes(self, side: Side, area: Area) -> list[Area]:
        """The adjacent areas that he does."""
        holder = self.holder
        return [other for other in self.neighbours(side, area) if holder.get(other, side) != side]

    def contact(self, side: Side) -> frozenset[Area]:
        """The areas in which one of the side's units would be next to the enemy."""
        if side not in self._contact:
            enemy = enemy_of(side)
            held = (area for area, holder in self.holder.items() if holder == enemy)
            near = {other for area in held for other in TOUCHING[area]}
            self._contact[side] = frozenset(area for area in near if self.foes(side, area))
        return self._contact[side]
