"""The shape of data/punic-wars/. The files themselves say what each number means."""

from functools import cached_property

from msgspec import Struct

from bot.engine.names import Names
from bot.games.punic_wars.hexmap import HexMap, Size
from bot.games.punic_wars.tables import Printed, Side, Tables


class Diplomacy(Printed, frozen=True):
    losses_per_shift: int
    greatest_shift: int
    illyrian_war: int


class Leaders(Printed, frozen=True):
    consuls: int
    replacement_rating: int
    dies_on: int


class Movement(Printed, frozen=True):
    allowance: int
    clear: int
    mountain: int
    ferry: int
    attack: int
    embark: int
    land: int
    sea_hexes_per_point: int
    overrun: int


class Combat(Printed, frozen=True):
    attacks_per_leader: int
    assaults_per_settlement: int
    mountains: int
    withdraw_on: int


class Sieges(Printed, frozen=True):
    walls: dict[Size, int]
    militia: int
    syracusans: int
    open_port: int


class Sea(Printed, frozen=True):
    capacity: int
    short_voyage: int
    short_voyage_bonus: int
    long_voyage: int
    intercept_range: int
    intercept_on: int


class Rate(Printed, frozen=True):
    pay: int
    per: int

    def of(self, points: int) -> int:
        return -(-points * self.pay // self.per)


class Supply(Printed, frozen=True):
    army: Rate
    fleet: Rate


class Recruits(Printed, frozen=True):
    army: int
    fleet: int


class Costs(Printed, frozen=True):
    diplomacy: Diplomacy
    leaders: Leaders
    movement: Movement
    combat: Combat
    sieges: Sieges
    sea: Sea
    supply: Supply
    recruits: Recruits


class Deployment(Printed, frozen=True):
    at: str
    army: int = 0
    garrison: int = 0
    fleet: int = 0
    leader: str | None = None


class Power(Printed, frozen=True):
    capital: str
    treasury: int
    regions: tuple[str, ...]
    leaders: dict[str, int]
    forces: tuple[Deployment, ...]
    other_wars: int = 0


class Goal(Printed, frozen=True, tag_field="by"):
    """How a scenario is won, short of taking the capital."""


class HoldIslands(Goal, frozen=True, tag="islands"):
    regions: tuple[str, ...]
    years: int


class ReachRevenue(Goal, frozen=True, tag="revenue"):
    revenue: int


class HoldOut(Goal, frozen=True, tag="holding out"):
    side: Side


class Scenario(Printed, frozen=True):
    first_year: int
    last_year: int
    diplomacy_table: int
    victory: HoldIslands | ReachRevenue | HoldOut
    powers: dict[Side, Power]
    syracusa_ally: Side | None = None


class Data(Struct, frozen=True, dict=True):
    map: HexMap
    tables: Tables
    costs: Costs
    scenario: Scenario

    @cached_property
    def places(self) -> Names:
        """A region stands for its chief settlement."""
        regions = {name: r.chief for r in self.map.regions for name in (r.name, *r.aliases)}
        return Names(regions | self._settlements)

    @cached_property
    def grounds(self) -> dict[str, str]:
        """Spellings of places, where a region stands for itself."""
        regions = {name: r.name for r in self.map.regions for name in (r.name, *r.aliases)}
        return regions | self._settlements

    @cached_property
    def recruiting_grounds(self) -> Names:
        return Names(self.grounds)

    @cached_property
    def leaders(self) -> Names:
        return Names.of(name for power in self.scenario.powers.values() for name in power.leaders)

    @property
    def _settlements(self) -> dict[str, str]:
        return {name: s.name for s in self.map.settlements for name in (s.name, *s.aliases)}
