"""What one side's settlements, sieges and generals are worth to it, counted in army points."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial

from bot.dice.rolls import net
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side
from bot.games.punic_wars import atlas, control, sieges
from bot.games.punic_wars.computer import ways
from bot.games.punic_wars.computer.ahead.fortresses import Fortress, Walls
from bot.games.punic_wars.computer.ahead.sites import OURS, THEIRS, Site
from bot.games.punic_wars.computer.survey import SHIP, Survey
from bot.games.punic_wars.data import Data, HoldIslands, HoldOut
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.war import War

_CAPITAL = 120
_SETTLEMENT = 0.3
_REVENUE = 1.5
"""A point of revenue, while the end of the war is far off."""
_CLOSING = (5, 2.5, 1.6, 1.2)
"""How much more it counts in the last year, and in each year before."""
_SIDESHOW = 0.3
"""How much of that it counts in a war that only a capital can decide."""
_STORMING = 1.5
"""In such a war, what an attacker's point gains by being at that capital."""
_HOLDING = 3
"""The same for a defender's, which its walls multiply."""
_AWAY = 0.1
_UNGARRISONED = 0.4
"""The share of a region's worth that lies in holding its chief settlement, without control."""
_ISLAND_SETTLEMENT = 2.5
_LAST_CHANCE = 6
"""How much more it is worth, once a side has held them all for a year."""
_FOOTHOLD = 0.3
"""The share of that increase which applies to troops there, who deny the enemy his goal."""
_GENERAL = 5
"""A leader rated 2. One rated 3 is worth four times as much, and one rated 1 is soon replaced."""
_PATIENCE = 0.55
"""What a settlement's fall is worth if it comes a year later."""
_RESOLVE = 0.85
"""The same, where nothing else can win the war, or it is the chooser's own capital."""
_FORESIGHT = 5
"""The years beyond which the end of the war makes no difference."""
_LEAST_IN_CAPITAL = 3
_WATCH = 2.5
"""What each of those is worth there, against a stroke that was not foreseen."""
_MOST_IN_CAPITAL = 12
_MULTITUDE = 255


class Stakes(Survey):
    def __init__(self, war: War, side: Side) -> None:
        super().__init__(war, side)
        position, goal = war.position, war.data.scenario.victory
        self.years_left = position.year - war.data.scenario.last_year
        if position.open_ended:
            self.years_left = _FORESIGHT
        closing = _CLOSING[self.years_left] if self.years_left < len(_CLOSING) else 1
        self._point = _REVENUE * (_SIDESHOW if isinstance(goal, HoldOut) else closing)
        self.contested = war.capital(goal.side) if isinstance(goal, HoldOut) else None
        """The capital on which the whole war turns, if there is one."""
        self._islands = goal.regions if isinstance(goal, HoldIslands) else ()
        self.objectives = {
            hex
            for hex, town in war.data.prizes.items()
            if (region := war.map.region_of[hex]).chief == town.name or region.name in self._islands
        }
        """The settlements that are worth an army's year."""
        if self.contested and self.must_take_capital:
            self.objectives = {self.contested.hex}
        self.turns_left = self.years_left + (side == ROME and war.side == CARTHAGE)
        """The side's own campaigns, after the one now being played."""
        self._is_last_campaign = war.side == ROME and not self.years_left
        """Then only what is held at its end matters, and not who is left alive."""
        is_secure = self._is_last_campaign or (self.must_take_capital and not self.theirs.sea)
        self._watch = 0 if is_secure else _LEAST_IN_CAPITAL
        if not (is_secure or war.costs.sieges.granaries):
            # Rule 9.3: with no granaries a capital can starve in a year, so no siege is risked.
            self._watch = min(super().reserve(self.capital.hex), _MOST_IN_CAPITAL)
        self.besiegers = cache(partial(_besiegers, war))
        """The fewest who can besiege a settlement that has so many defenders."""
        self._walls: dict[tuple[Hex, int, bool], Walls] = {}

    def worth(self, town: Settlement) -> float:
        """Of its changing hands, to both sides together."""
        return 2 * self.holding(town)

    def holding(self, town: Settlement, troops: int = _MULTITUDE) -> float:
        """Of holding it, with so many troops there or else with enough."""
        region, worth = self.data.map.region_of[town.hex], _SETTLEMENT
        if town is self.war.capital(self.enemy):
            return _CAPITAL
        if region.name in self._islands:
            worth += _ISLAND_SETTLEMENT * self._island_crisis
        if town.name == region.chief:
            is_controlled = troops >= control.troops_needed(self.war, self.side, region)
            share = 1 if is_controlled else _UNGARRISONED * bool(self.years_left)
            worth += region.value * self._point * share
        return worth

    def reserve(self, hex: Hex) -> int:
        """The points that are usually left in a settlement of ours."""
        town, region = self.data.prizes[hex], self.data.map.region_of[hex]
        if town is self.capital:
            return self._watch
        return control.troops_needed(self.war, self.side, region) * (town.name == region.chief)

    def general(self, rating: int) -> float:
        """What a leader's force being destroyed can be expected to cost, by his death."""
        dies = self.data.costs.leaders.dies_on / 6
        return dies * _GENERAL * max(0, rating - 1) ** 2 * min(1, self.years_left / 3)

    def possessions(self, site: Site) -> float:
        """Our troops, ships and settlement in a hex."""
        forces = site.ours.ashore * self.soldier(site.hex) + site.ours.ships * SHIP
        worth = 0 if self._is_last_campaign else forces
        if site.holder == OURS:
            worth += self.holding(self.data.prizes[site.hex], site.ours.ashore)
        if site.hex == self.capital.hex:
            worth += _WATCH * min(site.ours.ashore, self._watch)
        return worth

    def soldier(self, hex: Hex) -> float:
        """An army point, which counts for more where the scenario's goal is to be decided."""
        if not self.contested:
            is_foothold = self._islands and self.data.map.region_of[hex].name in self._islands
            return 1 + _FOOTHOLD * (self._island_crisis - 1) if is_foothold else 1
        pull = _STORMING if self.must_take_capital else _HOLDING
        return 1 + pull * _nearness(self.data, hex, self.contested.hex)

    @cached_property
    def _island_crisis(self) -> float:
        """How much more the islands count, as one side comes near to holding them all."""
        position, towns = self.war.position, self.data.map.settlements_in
        if position.years_on_islands:
            return _LAST_CHANCE
        holders = [position.holder.get(town.name) for x in self._islands for town in towns[x]]
        return max(1, _LAST_CHANCE / (2 + min(map(holders.count, SIDES))))

    def fortress(self, site: Site, enemy: "Stakes") -> Fortress:
        """A settlement that is not ours, if all the enemy's troops there were inside."""
        town, garrison = self.data.prizes[site.hex], site.theirs.ashore
        prize = self.holding(town) + control.friends_waiting(self.war, self.side, town)
        if site.holder == THEIRS:
            prize += enemy.holding(town, garrison) + self.general(site.theirs.rating)
        # The holder goes hungry in his own half of the year, after his campaign.
        years = (enemy.turns_left + (self.war.side == self.enemy)) * (site.holder == THEIRS)
        return Fortress(
            self._walls_of(site.hex, site.militia, site.ours.ships > 0),
            garrison,
            site.theirs.rating,
            self.besiegers(site.hex, garrison + site.militia),
            min(years, _FORESIGHT),
            prize,
        )

    def _walls_of(self, hex: Hex, militia: int, is_blockaded: bool) -> Walls:
        if (key := (hex, militia, is_blockaded)) not in self._walls:
            town = self.data.prizes[hex]
            is_fatal = self.war.side == self.enemy and town is self.war.capital(self.enemy)
            self._walls[key] = Walls(
                self.data,
                self.data.costs.sieges.walls[town.size],
                self.ground(hex),
                net(sieges.provisions(self.war, town, is_blockaded)),
                militia,
                _cowed_by(self.war, hex),
                _RESOLVE if self.must_take_capital or is_fatal else _PATIENCE,
                self.side == ROME,
            )
        return self._walls[key]


@lru_cache(1 << 15)
def _nearness(data: Data, hex: Hex, goal: Hex) -> float:
    """1 at the goal. Troops across the sea count for half at best, since they must be shipped."""
    year, roads = data.costs.movement.allowance, atlas.by_land(data, hex)
    lanes = ways.passages(data, goal)
    voyages = (cost + lanes[port].laden for port, cost in roads.items() if port in lanes)
    by_sea = max(0, 1 - min(voyages, default=year) / year) / 2
    return max(by_sea, 1 - roads.get(goal, 2 * year) / year - _AWAY * (hex != goal))


def _besiegers(war: War, hex: Hex, defenders: int) -> int:
    return _fewest(lambda n: control.can_besiege(war, war.data.prizes[hex], n, defenders))


def _cowed_by(war: War, hex: Hex) -> int:
    return _fewest(lambda n: control.would_surrender(war, war.data.prizes[hex], n, 0))


def _fewest(is_enough: Callable[[int], bool]) -> int:
    """More than any army has, if no number is enough."""
    if not is_enough(_MULTITUDE):
        return _MULTITUDE + 1
    return bisect_left(range(_MULTITUDE), True, key=is_enough)
