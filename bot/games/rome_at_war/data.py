"""The shape of data/rome-at-war/. The files themselves say what each number means."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine.names import Names, fold
from bot.engine.printed import Printed, require
from bot.engine.sides import Side
from bot.games.rome_at_war.grid import ROWS, SQUARE, Area, Facing

Kind = Literal["heavy infantry", "light infantry", "light cavalry", "heavy cavalry", "elephants"]
Ground = Literal["clear", "hill", "woods", "camp"]

Count = Annotated[int, Meta(ge=0, le=20)]
Size = Annotated[int, Meta(ge=1, le=20)]
Percent = Annotated[int, Meta(ge=1, le=100)]


class Arm(Printed, frozen=True):
    steps: Size
    move: Size
    stacking: Size
    light: bool = False
    charge_range: Count = 0
    charge_multiplier: Size = 1


class Terrain(Printed, frozen=True):
    cost: Size
    morale: Count = 0
    stops_charges: bool = False


class Movement(Printed, frozen=True):
    stacking: Size
    turn: Size
    backwards: Size
    leave: Count
    out_of_command: Count
    leader: Count


class Combat(Printed, frozen=True):
    hits_on: Size
    bonus: Count
    shortest_charge: Size
    leader_dies_on: Size
    leader_dies_alone_on: Size
    hopeless_percent: Annotated[int, Meta(ge=0, le=99)] = 0
    daring: Count = 0


class Ratings(Printed, frozen=True):
    range: Count
    tactical: Count
    initiative: Size


class Victory(Printed, frozen=True):
    step: Count
    commander: Count
    breaks_at_percent: Percent
    decisive_percent: Percent


class Rules(Printed, frozen=True):
    arms: Annotated[dict[Kind, Arm], Meta(min_length=5)]
    terrain: Annotated[dict[Ground, Terrain], Meta(min_length=4)]
    movement: Movement
    combat: Combat
    generic_leader: Ratings
    victory: Victory


class Troops(Printed, frozen=True):
    """Like units, one in each area of `at`. They are named by `code` and a number from 1."""

    title: str
    code: Annotated[str, Meta(pattern="^[A-Z]{2}$")]
    kind: Kind
    strength: Size
    morale: Count
    at: Annotated[tuple[Area, ...], Meta(min_length=1, max_length=20)]

    @property
    def names(self) -> list[str]:
        return [f"{self.code}{number}" for number in range(1, len(self.at) + 1)]


class Formation(Printed, frozen=True):
    leader: str
    ratings: Ratings
    at: Area
    troops: Annotated[tuple[Troops, ...], Meta(min_length=1, max_length=10)]
    under: str | None = None
    """His army commander. A leader who has none is one."""
    irreplaceable: bool = False
    arrives: Count = 0
    """The turn in whose recovery it enters, or 0 if it starts on the field."""
    facing: Facing | None = None


class Exit(Printed, frozen=True):
    """Units that leave this way are not counted as destroyed."""

    edges: tuple[Facing, ...]
    points_per_step: Count = 0


class Army(Printed, frozen=True):
    facing: Facing
    formations: Annotated[tuple[Formation, ...], Meta(min_length=1, max_length=10)]
    exit: Exit | None = None
    setup_rows: tuple[Annotated[int, Meta(ge=1, le=ROWS)], ...] = ()


class Landmark(Printed, frozen=True):
    name: str
    at: Area
    kind: Literal["tower", "town", "camp"]


class Objective(Printed, frozen=True):
    """Points for a side if it `clears` the enemy from near a landmark, or `holds` it."""

    side: Side
    by: Literal["clears", "holds"]
    landmark: str
    points: Count
    within: Count = 0


class Scenario(Printed, frozen=True):
    name: str
    year: int
    turns: Size
    armies: Annotated[dict[Side, Army], Meta(min_length=2)]
    terrain: dict[Ground, tuple[Area, ...]] = {}  # noqa: RUF012 (msgspec copies it)
    landmarks: tuple[Landmark, ...] = ()
    objectives: tuple[Objective, ...] = ()


class Data(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    rules: Rules
    scenario: Scenario

    def __post_init__(self) -> None:
        armies = self.scenario.armies.values()
        formations = [formation for army in armies for formation in army.formations]
        troops = [each for formation in formations for each in formation.troops]
        names = [f.leader for f in formations] + [n for t in troops for n in (t.title, t.code)]
        for name in names:
            if [fold(other) for other in names].count(fold(name)) > 1:
                raise ValueError(f"two things are called {name!r}")
        placed = [area for each in troops for area in each.at]
        require("area", [*placed, *self.ground, *self.landmarks.values()], SQUARE)
        require("landmark", (each.landmark for each in self.scenario.objectives), self.landmarks)
        for army in armies:
            commanders = [f.leader for f in army.formations if not f.under]
            require("army commander", filter(None, (f.under for f in army.formations)), commanders)
        self._check_set_up()

    def _check_set_up(self) -> None:
        stacked, holders = Counter[Area](), dict[Area, Side]()
        for leader, formation in self.formations.items():
            if not any(formation.at in troops.at for troops in formation.troops):
                raise ValueError(f"{leader!r} must start in an area with his troops")
            for troops in () if formation.arrives else formation.troops:
                for area in troops.at:
                    stacked[area] += self.rules.arms[troops.kind].stacking
                    side = self.sides[leader]
                    full = stacked[area] > self.rules.movement.stacking
                    if full or holders.setdefault(area, side) != side:
                        raise ValueError(f"there is no room in {area!r}")

    @cached_property
    def ground(self) -> dict[Area, Ground]:
        """Of each area that is not clear."""
        return {area: kind for kind, areas in self.scenario.terrain.items() for area in areas}

    @cached_property
    def terrain(self) -> dict[Area, Terrain]:
        return {area: self.rules.terrain[self.ground.get(area, "clear")] for area in SQUARE}

    @cached_property
    def formations(self) -> dict[str, Formation]:
        return {f.leader: f for army in self.scenario.armies.values() for f in army.formations}

    @cached_property
    def troops(self) -> dict[str, Troops]:
        return {t.title: t for formation in self.formations.values() for t in formation.troops}

    @cached_property
    def landmarks(self) -> dict[str, Area]:
        return {landmark.name: landmark.at for landmark in self.scenario.landmarks}

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The units that are meant by a leader, a body of troops or a unit."""
        members = {title: troops.names for title, troops in self.troops.items()}
        members |= {name: [name] for names in members.values() for name in names}
        for leader, formation in self.formations.items():
            members[leader] = [name for troops in formation.troops for name in troops.names]
        return members

    @cached_property
    def sides(self) -> dict[str, Side]:
        """Of each leader, body of troops and unit."""
        return {
            name: side
            for side, army in self.scenario.armies.items()
            for f in army.formations
            for name in (f.leader, *self.members[f.leader], *(t.title for t in f.troops))
        }

    @cached_property
    def names(self) -> Names:
        """All that an order can name, but areas."""
        codes = {troops.code: title for title, troops in self.troops.items()}
        return Names({name: name for name in (*self.members, *self.landmarks)} | codes)

    @cached_property
    def starting_steps(self) -> dict[Side, int]:
        """Reinforcements among them."""
        steps = dict.fromkeys(self.scenario.armies, 0)
        for title, troops in self.troops.items():
            steps[self.sides[title]] += self.rules.arms[troops.kind].steps * len(troops.at)
        return steps

    def forward(self, leader: str) -> Facing:
        """The way that a formation faces at first, and advances."""
        return self.formations[leader].facing or self.scenario.armies[self.sides[leader]].facing
