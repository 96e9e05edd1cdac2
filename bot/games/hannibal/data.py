"""The shape of data/hannibal/. The files themselves say what each number means."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.dice.tables import RollTable
from bot.engine.envoys import Prices
from bot.engine.names import Names
from bot.engine.printed import Count, Positive, Printed, require
from bot.engine.sides import Side
from bot.games.hannibal.areas import AreaMap

Kind = Literal["infantry", "cavalry", "elephants", "fleet"]
Grade = Literal["recruit", "regular", "veteran"]
Omen = Literal["no event", "senate", "defense of italy", "impetuosity", "gauls", "treachery"]
Plan = Literal["envelop", "charge", "hold"]
Face = Annotated[int, Meta(ge=1, le=6)]
Year = Annotated[int, Meta(ge=1, le=300)]

GRADES: tuple[Grade, ...] = get_args(Grade)
PLANS: tuple[Plan, ...] = get_args(Plan)


class Defection(Printed, frozen=True):
    people: str
    joins: Side


class Diplomacy(Printed, frozen=True):
    great_battle: Positive
    allies: Count
    gauls: Count
    gauls_rise_in: str
    table: RollTable[Omen | Defection]
    envoys: Prices = ()


class Command(Printed, frozen=True):
    consuls: Count
    kept: Positive
    generals: Count
    dies_on: Count


class Recruiting(Printed, frozen=True):
    least: Count
    mounted: Count


class Actions(Printed, frozen=True):
    battle: Positive
    assault: Positive
    embark: Count
    land: Count
    levy: Positive
    promote: Positive


class Battle(Printed, frozen=True, eq=False):
    """Compared by identity, so that the chances worked out from it can be cached."""

    hits_on: dict[Grade, Face]
    disorganized_hits_on: Face
    steadiness: dict[Grade, Count]
    destroyed_on: Face
    stands_on: Positive
    frontage: Positive
    flanking_dice: Count
    flank_infantry: Count
    endurance: Annotated[int, Meta(ge=1, le=100)]
    cavalry_screen: Count
    winner_promotes: Count
    loser_promotes: Count
    skirmish_promotes: Count
    plan_rounds: Count = 0
    plan_stakes: Count = 0


class Sieges(Printed, frozen=True):
    assaults: Positive
    size_per_militia: Positive
    open_front: bool = False
    walls_need_men: bool = False
    wall_dice: Count = 0
    exposure: Count = 0
    occupation: Count = 0

    def manned(self, fortress: int, defenders: int) -> int:
        """Rule 13.2: the levels of a fortress that count."""
        return min(fortress, defenders) if self.walls_need_men else fortress


class Sea(Printed, frozen=True):
    capacity: Positive


class Attrition(Printed, frozen=True):
    lost_on: Count
    elephants_lost_on: Count
    blockade_lost_on: Count
    forage: Count


class Victory(Printed, frozen=True):
    collapse: Positive


class Rules(Printed, frozen=True):
    diplomacy: Diplomacy
    command: Command
    recruiting: Recruiting
    actions: Actions
    battle: Battle
    sieges: Sieges
    sea: Sea
    attrition: Attrition
    victory: Victory


class General(Printed, frozen=True):
    name: str
    factor: Count
    points: Positive
    from_year: Year | None = None
    arrives: Year | None = None
    delayer: bool = False


class Levy(Printed, frozen=True):
    """Part of a set-up."""

    at: str
    leader: str | None = None
    infantry: Count = 0
    cavalry: Count = 0
    elephants: Count = 0
    fleets: Count = 0
    grade: Grade = "regular"
    allied: bool = False


class Power(Printed, frozen=True):
    capital: str
    forces: tuple[Levy, ...]


class Scenario(Printed, frozen=True):
    first_year: Year
    last_year: Year
    powers: dict[Side, Power]


class Data(Struct, frozen=True, dict=True):
    map: AreaMap
    rules: Rules
    leaders: dict[Side, tuple[General, ...]]
    scenario: Scenario

    def __post_init__(self) -> None:
        board, diplomacy = self.map, self.rules.diplomacy
        ends = (end for pairs in board.routes.values() for pair in pairs for end in pair)
        require("area", [*ends, diplomacy.gauls_rise_in], board.area)
        peoples = (row.people for row in diplomacy.table.rows if isinstance(row, Defection))
        require("people", peoples, {board.area[name].people for name in board.cities})
        for side, power in self.scenario.powers.items():
            own = [name for name, city in board.cities.items() if city.owner == side]
            require(f"city of {side.title()}", [power.capital], own)
            require("area", (force.at for force in power.forces), board.area)
            pool = [general.name for general in self.leaders[side]]
            require("leader", (force.leader for force in power.forces if force.leader), pool)

    @cached_property
    def general(self) -> dict[str, General]:
        return {general.name: general for pool in self.leaders.values() for general in pool}

    @cached_property
    def area_names(self) -> Names:
        return Names.with_aliases({area.name: area.aliases for area in self.map.areas})

    @cached_property
    def leader_names(self) -> Names:
        return Names.of(self.general)
