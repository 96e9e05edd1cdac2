"""The shape of data/punic-wars/. The files themselves say what each number means."""

from functools import cached_property
from typing import Annotated, get_args

from msgspec import Meta, Struct, field

from bot.dice.tables import Odds
from bot.engine.envoys import Prices
from bot.engine.names import Names
from bot.engine.printed import Count, Positive, Printed, Shift, require
from bot.engine.sides import Side
from bot.games.punic_wars import tables
from bot.games.punic_wars.hexmap import Hex, HexMap, Settlement, Size
from bot.games.punic_wars.tables import Tables

Rating = Annotated[int, Meta(ge=0, le=9)]


class Diplomacy(Printed, frozen=True):
    losses_per_shift: Positive
    greatest_shift: Count
    illyrian_war: Count
    envoys: Prices = ()


class Leaders(Printed, frozen=True):
    consuls: Annotated[int, Meta(ge=1, le=4)]
    replacement_rating: Rating
    dies_on: Count


class Movement(Printed, frozen=True):
    allowance: Positive
    clear: Positive
    mountain: Positive
    ferry: Positive
    attack: Positive
    embark: Count
    land: Count
    sea_hexes_per_point: Positive
    overrun: Positive


class Combat(Printed, frozen=True):
    attacks_per_leader: Annotated[int, Meta(ge=1, le=6)]
    assaults_per_settlement: Count
    mountains: Shift
    withdraw_on: Count
    gives_way_at: Odds | None = None


class Sieges(Printed, frozen=True):
    walls: dict[Size, Positive]
    least_odds: Odds
    militia: dict[Size, Count]
    syracusans: Count
    besiege_at: dict[Size, Odds]
    open_port: Shift
    loyal_militia: Count = 0
    most_colonists: Count = 0
    least_besiegers: Positive = 1
    granaries: Shift = 0
    surrender: tuple[Size, ...] = ()


class Victories(Printed, frozen=True):
    least_loss: Positive
    loss_per_settlement: Positive
    reach: Count


class Sea(Printed, frozen=True):
    capacity: Positive
    short_voyage: Count
    short_voyage_bonus: Shift
    long_voyage: Positive
    intercept_range: Count
    intercept_on: Count


class Rate(Printed, frozen=True):
    pay: Count
    per: Positive

    def of(self, points: int) -> int:
        return -(-points * self.pay // self.per)


class Supply(Printed, frozen=True):
    army: Rate
    fleet: Rate


class Recruits(Printed, frozen=True):
    army: Positive
    fleet: Positive


class Costs(Printed, frozen=True):
    diplomacy: Diplomacy
    leaders: Leaders
    movement: Movement
    combat: Combat
    sieges: Sieges
    sea: Sea
    supply: Supply
    recruits: Recruits
    victories: Victories | None = None


class Deployment(Printed, frozen=True):
    at: str
    army: Count = 0
    garrison: Count = 0
    fleet: Count = 0
    leader: str | None = None


class Power(Printed, frozen=True):
    capital: str
    treasury: Count
    regions: tuple[str, ...]
    leaders: dict[str, Rating]
    forces: tuple[Deployment, ...]
    other_wars: Count = 0
    friends: dict[str, Count] = field(default_factory=dict)


class Goal(Printed, frozen=True, tag_field="by"):
    """How a scenario is won, short of taking the capital."""


class HoldIslands(Goal, frozen=True, tag="islands"):
    regions: tuple[str, ...]
    years: Positive


class ReachRevenue(Goal, frozen=True, tag="revenue"):
    revenue: Count


class HoldOut(Goal, frozen=True, tag="holding out"):
    side: Side


class Scenario(Printed, frozen=True):
    first_year: Count
    last_year: Count
    diplomacy_table: Count
    victory: HoldIslands | ReachRevenue | HoldOut
    powers: dict[Side, Power]
    syracusa_ally: Side | None = None
    aloof: tuple[str, ...] = ()


class Data(Struct, frozen=True, dict=True, weakref=True, eq=False):
    """Hashed by identity, so that what is worked out from it can be cached."""

    map: HexMap
    tables: Tables
    costs: Costs
    scenario: Scenario

    def __post_init__(self) -> None:
        """Players may bring their own files, so every name must lead somewhere."""
        scenario, hexmap = self.scenario, self.map
        require("region", _regions_named(self.tables, scenario), hexmap.region_named)
        require("settlement", (r.chief for r in hexmap.regions), hexmap.settlement_named)
        require("land hex", (town.hex for town in hexmap.settlements), hexmap.region_of)
        require("size of walls", get_args(Size), self.costs.sieges.walls)
        require("size to besiege", get_args(Size), self.costs.sieges.besiege_at)
        require("diplomacy table", [scenario.diplomacy_table], self.tables.diplomacy)
        require("power", get_args(Side), scenario.powers)
        if scenario.last_year > scenario.first_year:
            raise ValueError("years are BC, so 'last_year' cannot be more than the first")
        for power in scenario.powers.values():
            self._check(power)

    def _check(self, power: Power) -> None:
        hexmap, forces = self.map, power.forces
        require("settlement", [power.capital], hexmap.settlement_named)
        require("settlement", (x.at for x in forces if x.garrison), hexmap.settlement_named)
        require("place", (x.at for x in forces), {*hexmap.settlement_named, *hexmap.region_of})
        ports = {*hexmap.coast, *map(hexmap.name, hexmap.coast)}
        require("port or coastal hex", (x.at for x in forces if x.fleet), ports)
        serving = [x.leader for x in forces if x.leader]
        require("leader of that side", serving, power.leaders)
        if twice := [name for name in serving if serving.count(name) > 1]:
            raise ValueError(f"{twice[0]!r} cannot be in two places")
        if len(power.leaders) <= (consuls := self.costs.leaders.consuls):
            raise ValueError(f"each side needs more than {consuls} 'leaders'")

    @cached_property
    def prizes(self) -> dict[Hex, Settlement]:
        """Rule 3.6: the settlements that can be taken in this war."""
        aloof = self.scenario.aloof
        towns = self.map.settlement_at.items()
        return {hex: town for hex, town in towns if self.map.region_of[hex].name not in aloof}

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


def _regions_named(printed: Tables, scenario: Scenario) -> list[str]:
    names = [name for x in scenario.powers.values() for name in (*x.regions, *x.friends)]
    names += scenario.aloof
    rows = (row for table in printed.diplomacy.values() for row in table.rows)
    for named in (scenario.victory, *rows):
        if isinstance(named, HoldIslands | tables.SouthItalyDefects):
            names += named.regions
        elif isinstance(named, tables.Revolt | tables.NumidiansDefect):
            names.append(named.region)
    return names
