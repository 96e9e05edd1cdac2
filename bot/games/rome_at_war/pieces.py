"""Rule 3: units and leaders. The names of classes and fields are stored format."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.sides import Side
from bot.games.rome_at_war.data import Kind, Ratings
from bot.games.rome_at_war.grid import Area, Facing, Way, is_ahead, turned


class Unit(Struct, eq=False, omit_defaults=True):
    name: str
    side: Side
    formation: str
    kind: Kind
    full_strength: int
    morale: int
    full_steps: int
    steps: int
    area: Area
    facing: Facing | None = None
    """Heavy infantry has one, and nothing else does."""

    @property
    def strength(self) -> int:
        return max(1, self.full_strength * self.steps // self.full_steps)

    @property
    def size(self) -> tuple[int, int, int]:
        """Rule 3.3 (S19)."""
        return self.steps, self.strength, self.morale

    @property
    def is_cavalry(self) -> bool:
        return self.kind in ("light cavalry", "heavy cavalry")

    def facing_after(self, way: Way | None) -> Facing | None:
        """None if it has no facing, or is told none."""
        return turned(self.facing, way) if self.facing and way else None

    def is_flanked_from(self, area: Area) -> bool:
        """Rule 3.4: whether a neighbouring area is outside its front, if it has one."""
        return self.facing is not None and not is_ahead(self.area, self.facing, area)


def largest(units: Iterable[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.size)


def largest_first(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.size, reverse=True)


def strength_of(units: Iterable[Unit]) -> int:
    return sum(unit.strength for unit in units if unit.steps)


def names_of(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


class Leader(Struct, omit_defaults=True):
    name: str
    """Also his formation's, which it keeps under a successor."""
    side: Side
    ratings: Ratings
    area: Area | None = None
    """None while he is off the map."""
    escort: str | None = None
    """The unit with which he rides."""
    fallen: bool = False
    successor: bool = False
