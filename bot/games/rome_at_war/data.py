"""The shape of data/rome-at-war/. The files themselves say what each number means."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from bot.games.rome_at_war.grid import Area, Facing

Side = Literal["carthage", "rome"]
Kind = Literal["heavy infantry", "light infantry", "light cavalry", "heavy cavalry", "elephants"]
Ground = Literal["clear", "hill", "woods", "camp"]


class Printed(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything read from a data file."""


class Arm(Printed, frozen=True):
    steps: int
    move: int
    stacking: int
    light: bool = False
    charge_range: int = 0
    charge_multiplier: int = 1


class Terrain(Printed, frozen=True):
    cost: int
    morale: int = 0
    stops_charges: bool = False


class Movement(Printed, frozen=True):
    stacking: int
    turn: int
    backwards: int
    leave: int
    out_of_command: int
    leader: int


class Combat(Printed, frozen=True):
    hits_on: int
    bonus: int
    shortest_charge: int
    leader_dies_on: int
    leader_dies_alone_on: int


class Ratings(Printed, frozen=True):
    range: int
    tactical: int
    initiative: int


class Victory(Printed, frozen=True):
    step: int
    commander: int
    breaks_at_percent: int
    decisive_percent: int


class Rules(Printed, frozen=True):
    arms: dict[Kind, Arm]
    terrain: dict[Ground, Terrain]
    movement: Movement
    combat: Combat
    generic_leader: Ratings
    victory: Victory


class Troops(Printed, frozen=True):
    """Like units, one in each area of `at`. They are named by `code` and a number from 1."""

    title: str
    code: str
    kind: Kind
    strength: int
    morale: int
    at: tuple[Area, ...]

    @property
    def names(self) -> list[str]:
        return [f"{self.code}{number}" for number in range(1, len(self.at) + 1)]


class Formation(Printed, frozen=True):
    leader: str
    ratings: Ratings
    at: Area
    troops: tuple[Troops, ...]
    under: str | None = None
    """His army commander. A leader who has none is one."""
    irreplaceable: bool = False
    arrives: int = 0
    """The turn in whose recovery it enters, or 0 if it starts on the field."""
    facing: Facing | None = None


class Exit(Printed, frozen=True):
    """Units that leave this way are not counted as destroyed."""

    edges: tuple[Facing, ...]
    points_per_step: int = 0


class Army(Printed, frozen=True):
    facing: Facing
    formations: tuple[Formation, ...]
    exit: Exit | None = None
    setup_rows: tuple[int, ...] = ()


class Landmark(Printed, frozen=True):
    name: str
    at: Area
    kind: Literal["tower", "town", "camp"]


class Objective(Printed, frozen=True):
    """Points for a side if it `clears` the enemy from near a landmark, or `holds` it."""

    side: Side
    by: Literal["clears", "holds"]
    landmark: str
    points: int
    within: int = 0


class Scenario(Printed, frozen=True):
    name: str
    year: int
    turns: int
    armies: dict[Side, Army]
    terrain: dict[Ground, tuple[Area, ...]] = {}
    landmarks: tuple[Landmark, ...] = ()
    objectives: tuple[Objective, ...] = ()


class Data(Struct, frozen=True, dict=True):
    rules: Rules
    scenario: Scenario

    @cached_property
    def ground(self) -> dict[Area, Ground]:
        """Of each area that is not clear."""
        return {area: kind for kind, areas in self.scenario.terrain.items() for area in areas}

    @cached_property
    def formations(self) -> dict[str, Formation]:
        return {f.leader: f for army in self.scenario.armies.values() for f in army.formations}

    @cached_property
    def troops(self) -> dict[str, Troops]:
        return {t.title: t for formation in self.formations.values() for t in formation.troops}

    @cached_property
    def landmarks(self) -> dict[str, Area]:
        return {landmark.name: landmark.at for landmark in self.scenario.landmarks}

    def terrain(self, area: Area) -> Terrain:
        return self.rules.terrain[self.ground.get(area, "clear")]
