"""The position, gathered up once so that many orders can be weighed against it."""

from collections import defaultdict
from functools import cached_property

from bot.engine.sides import ROME, SIDES, Side, enemy_of
from bot.games.hannibal import control, odds, sieges
from bot.games.hannibal.computer.geography import distances
from bot.games.hannibal.odds import Defenders, Might
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.war import War

CAPITAL = 60.0
"""What taking one is worth, where a point of recruiting limit is worth one."""
_UNIT = 1.3
_LAST_UNIT = 0.3
_RAID = 0.5
"""Of the two best prizes in an army's reach, the share that it may be expected to take."""
_SAFE_ENOUGH = 0.02
_LEAST_GARRISON, _MOST_GARRISON = 2, 8


class Survey:
    def __init__(self, war: War, side: Side) -> None:
        self.war, self.side, self.enemy = war, side, enemy_of(side)
        self.distances = distances(war.map)
        self.armies = {each: defaultdict[str, list[Unit]](list) for each in SIDES}
        self.fleets = {each: defaultdict[str, list[Unit]](list) for each in SIDES}
        for unit in war.position.units:
            (self.fleets if unit.kind == "fleet" else self.armies)[unit.side][unit.area].append(
                unit
            )
        self.hostile = war.fielded(self.enemy)
        years_left = war.position.year - war.data.scenario.last_year
        self.last_word = not years_left and war.side == ROME
        """Whether the war ends with this turn."""
        self.future = min(1.0, years_left / 2)
        self.unit = _LAST_UNIT + (_UNIT - _LAST_UNIT) * self.future
        self._defenders: dict[str, Defenders] = {}
        self._lures: dict[str, float] = {}
        self._menaces: dict[str, float] = {}

    def might(self, units: list[Unit], leader: Leader | None = None) -> Might:
        return odds.might(self.war.rules.battle, units, leader)

    def army(self, side: Side, area: str) -> list[Unit]:
        return self.armies[side].get(area, [])

    @cached_property
    def foes(self) -> dict[str, Might]:
        """Each enemy army, inside its walls or out."""
        leaders = {x.area: x for x in reversed(self.war.leaders(self.enemy))}
        armies = self.armies[self.enemy].items()
        return {area: self.might(units, leaders.get(area)) for area, units in armies}

    @cached_property
    def hunters(self) -> dict[str, int]:
        """The enemy armies that have a leader, and his action points."""
        general, leaders = self.war.data.general, reversed(self.war.leaders(self.enemy))
        return {x.area: general[x.name].points for x in leaders if x.area in self.foes}

    def defenders(self, city: str) -> Defenders:
        if city not in self._defenders:
            self._defenders[city] = sieges.defenders(self.war, city)
        return self._defenders[city]

    def assaults(self, city: str, points: int) -> int:
        """How many can still be made on it, with so many action points."""
        rules, made = self.war.rules, self.war.position.turn.assaults.count(city)
        return min(points // rules.actions.assault, rules.sieges.assaults - made)

    def prize(self, city: str) -> float:
        """What the city's changing hands is worth."""
        war = self.war
        if city == war.capital(war.position.holder[city]):
            return CAPITAL
        return sum(control.worth(war, side, city) for side in SIDES)

    def lure(self, area: str) -> float:
        """How well an area lies for taking cities in turns to come."""
        if area not in self._lures:
            pull = self.distances.pull[area]
            self._lures[area] = sum(value * pull[city] for city, value in self._targets)
        return self._lures[area]

    def menace(self, camp: str) -> float:
        """What an enemy army may take from us in a turn, if it is left alone."""
        if self.last_word or camp not in self.hunters:
            return 0
        if camp not in self._menaces:
            away, units = self.distances.land[camp], self.foes[camp].units
            prizes = sorted(
                min(self.prize(city), CAPITAL / 4)
                for city, holder in self.war.position.holder.items()
                if holder == self.side
                and away[city] < self.hunters[camp]
                and self.defenders(city).might.units < units
            )
            self._menaces[camp] = _RAID * sum(prizes[-2:])
        return self._menaces[camp]

    def peril_of_capital(self, garrison: list[Unit], leader: Leader | None = None) -> float:
        """The chance that the enemy could storm it next turn, with this garrison."""
        war, capital = self.war, self.war.capital(self.side)
        if self.last_word or not self._besiegers:
            return 0
        walls = war.map.cities[capital].fortress
        inside = sieges.militia(war, capital) + garrison
        held = odds.defenders(war.rules, inside, leader, walls)
        return max(
            odds.storming(war.rules, foe, held, assaults).falls for foe, assaults in self._besiegers
        )

    @cached_property
    def garrison_wanted(self) -> int:
        """At the capital."""
        capital = self.war.capital(self.side)
        recruit = Unit(0, self.side, "infantry", "recruit", capital)
        sizes = range(0 if self.last_word else _LEAST_GARRISON, _MOST_GARRISON)
        safe = (n for n in sizes if self.peril_of_capital([recruit] * n) <= _SAFE_ENOUGH)
        return next(safe, _MOST_GARRISON)

    @cached_property
    def _besiegers(self) -> list[tuple[Might, int]]:
        """Each enemy army that could reach the capital, and the assaults that it could make."""
        away, most = self.distances.any[self.war.capital(self.side)], self.war.rules.sieges.assaults
        spare = {area: points - away[area] + 1 for area, points in self.hunters.items()}
        return [(self.foes[area], min(most, left)) for area, left in spare.items() if left > 0]

    @cached_property
    def _targets(self) -> list[tuple[str, float]]:
        """The enemy's cities, each worth less for its walls and garrison, and his invaders."""
        war, targets = self.war, []
        for city, holder in war.position.holder.items():
            if holder == self.enemy:
                strength = war.map.cities[city].fortress + len(self.army(holder, city)) / 2
                targets.append((city, min(self.prize(city), CAPITAL / 4) * 2 / (1 + strength)))
        for camp in self.hunters:
            if war.map.cities.get(camp) and war.map.cities[camp].owner == self.side:
                targets.append((camp, self.foes[camp].units))
        return targets
