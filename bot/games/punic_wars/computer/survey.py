"""The position as one side sees it: who is where, what places are worth, what threatens them."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from bot.dice.rolls import net
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.games.punic_wars import allies, atlas, control, sieges
from bot.games.punic_wars.computer import odds, ways
from bot.games.punic_wars.data import HoldIslands, HoldOut
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.position import Post
from bot.games.punic_wars.war import War

SHIP = 1.4
_CAPITAL = 90
_SETTLEMENT = 0.6
_REVENUE = 1.3
"""A point of revenue, gained or denied."""
_LAST_WORD = (4, 1.8)
"""How much more it counts in the war's last year, and the one before."""
_ISLAND_SETTLEMENT = 7
_FRIEND = 2
"""An army point that would join whoever it waits for."""
_LEAST_IN_CAPITAL = 4
_HOSTS = 4
_NEARBY = 3
"""The movement points that the enemy is expected to spend on gathering troops."""


class Host(NamedTuple):
    """What the enemy could bring from one place next year."""

    points: int
    rating: int
    hex: Hex
    port: Hex | None


class Forces:
    """One side's points and best leaders, by hex."""

    def __init__(self, war: War, side: Side) -> None:
        self.at: dict[Post, dict[Hex, int]] = {"field": {}, "walls": {}, "sea": {}}
        self.ashore = defaultdict[Hex, int](int)
        for force in war.forces(side):
            self.at[force.post][force.hex] = points = force.strength
            if force.post != "sea":
                self.ashore[force.hex] += points
        self.field, self.walls, self.sea = self.at.values()
        ranked = sorted(war.leaders(side), key=lambda leader: leader.rating)
        self.rating = {leader.hex: leader.rating for leader in ranked}


class Survey:
    def __init__(self, war: War, side: Side) -> None:
        self.war, self.data, self.side, self.enemy = war, war.data, side, enemy_of(side)
        self.ours, self.theirs = Forces(war, side), Forces(war, self.enemy)
        self.capital = war.capital(side)
        position = war.position
        years_left = position.year - war.data.scenario.last_year
        closing = not position.open_ended and years_left < len(_LAST_WORD)
        self._revenue = _REVENUE * (_LAST_WORD[years_left] if closing else 1)
        self.is_last_year = closing and not years_left
        self.has_last_word = self.is_last_year and side == ROME
        goal = war.data.scenario.victory
        self.must_take_capital = isinstance(goal, HoldOut) and goal.side != side
        self._threats: dict[Hex, tuple[int, int]] = {}
        self._worths: dict[Hex, float] = {}
        self._sways: dict[tuple[Side, Hex, int], float] = {}

    def holds(self, town: Settlement) -> bool:
        return self.war.position.holder.get(town.name) == self.side

    def militia(self, town: Settlement) -> int:
        return self.war.position.militia.get(town.name, 0)

    def hunger(self, town: Settlement, garrison: int, besiegers: Forces) -> float:
        """What a besieged garrison can expect to lose in a year."""
        food = sieges.provisions(self.war, town, blockaded=town.hex in besiegers.sea)
        return odds.attrition(self.data, garrison, net(food))

    def sway(self, hex: Hex, ours: int, theirs: int, shift: int, *, attacking: bool) -> float:
        """What a battle here can be expected to bring us in towns that change sides."""
        if not (rule := self.data.costs.victories):
            return 0
        sides = (self.side, self.enemy) if attacking else (self.enemy, self.side)
        strengths = (ours, theirs) if attacking else (theirs, ours)
        total = 0.0
        for repulsed, slain, chance in odds.defeats(self.data, *strengths, shift):
            if slain >= rule.least_loss:
                loser = sides[0] if repulsed else sides[1]
                if (key := (loser, hex, slain)) not in self._sways:
                    self._sways[key] = sum(map(self.worth, allies.wavering(self.war, *key)))
                total += chance * self._sways[key] * (-1 if loser == self.side else 1)
        return total

    def storm(
        self, town: Settlement, attackers: int, defenders: int, edge: int, tries: int | None = None
    ) -> odds.Outlook:
        """By either side, whose leader is rated `edge` higher. As often as allowed, if not said."""
        costs = self.data.costs
        shift = edge + self.ground(town.hex)
        tries = costs.combat.assaults_per_settlement if tries is None else tries
        walls = costs.sieges.walls[town.size]
        return odds.storm(self.data, attackers, defenders, walls, shift, tries)

    def ground(self, hex: Hex) -> int:
        """What the terrain adds to a combat roll."""
        return self.data.costs.combat.mountains if hex in self.data.map.mountains else 0

    def worth(self, town: Settlement) -> float:
        """Of holding it ourselves, against leaving it to its holder or losing it to the enemy."""
        if town.hex not in self._worths:
            self._worths[town.hex] = self._worth(town)
        return self._worths[town.hex]

    def threat(self, hex: Hex) -> tuple[int, int]:
        """The points and the rating of the worst that the enemy could bring to a hex."""
        if hex not in self._threats:
            arrivals = [(self._arriving(host, hex), host.rating) for host in self._hosts]
            self._threats[hex] = max(arrivals, key=lambda x: x[0] * (1 + x[1]), default=(0, 0))
        return self._threats[hex]

    def danger(self, town: Settlement, garrison: int, rating: int) -> odds.Outlook:
        """How the enemy would fare next year, if he stormed a settlement of ours."""
        points, theirs = self.threat(town.hex)
        return self.storm(town, points, garrison + self.militia(town), theirs - rating)

    def reserve(self, hex: Hex) -> int:
        """The points that should stay in a hex when a leader marches off."""
        town = self.data.map.settlement_at.get(hex)
        if not town or not self.holds(town):
            return 0
        if town is self.capital:
            return self._capitals_reserve
        region = self.data.map.region_of[hex]
        needed = control.troops_needed(self.war, self.side, region) * (town.name == region.chief)
        return max(needed, not self.militia(town) and self.worth(town) > _SETTLEMENT)

    @cached_property
    def _capitals_reserve(self) -> int:
        """Too many to be besieged."""
        enemy, _ = self.threat(self.capital.hex)
        enemy = max(enemy, self.theirs.field.get(self.capital.hex, 0))
        garrison, militia = _LEAST_IN_CAPITAL, self.militia(self.capital)
        while control.can_besiege(self.war, self.capital, enemy, garrison + militia):
            garrison += 1
        return garrison

    def _worth(self, town: Settlement) -> float:
        war, goal = self.war, self.data.scenario.victory
        if town is self.capital or town is war.capital(self.enemy):
            return _CAPITAL * (3 if isinstance(goal, HoldOut) else 1)
        region, worth = war.map.region_of[town.hex], _SETTLEMENT
        if town.name == region.chief and not isinstance(goal, HoldOut):
            # A region that favours nobody, and has no holder, is only a gain and not a denial.
            contested = town.name in war.position.holder
            worth += region.value * self._revenue * (1.5 if contested else 1)
        worth += _FRIEND * sum(control.friends_waiting(war, side, town) for side in SIDES)
        if isinstance(goal, HoldIslands) and region.name in goal.regions:
            worth += _ISLAND_SETTLEMENT * (2 if war.position.years_on_islands else 1)
        return worth

    @cached_property
    def _hosts(self) -> list[Host]:
        """Carthage's troops wait for a leader, but a consul can appear with any of Rome's."""
        if self.has_last_word:
            return []
        theirs = self.theirs
        largest = sorted(theirs.ashore, key=lambda hex: -theirs.ashore[hex])[:_HOSTS]
        hosts = []
        for hex in theirs.rating if self.enemy == CARTHAGE else largest:
            roads = atlas.by_land(self.data, hex)
            near = [x for x in largest if x != hex and roads.get(x, _NEARBY + 1) <= _NEARBY]
            points = theirs.ashore.get(hex, 0) + sum(theirs.ashore[x] - 1 for x in near)
            ports = [x for x in theirs.sea if roads.get(x, _NEARBY + 1) <= _NEARBY]
            port = max(ports, key=lambda x: theirs.sea[x], default=None)
            hosts.append(Host(points, theirs.rating.get(hex, 1), hex, port))
        return hosts

    def _arriving(self, host: Host, hex: Hex) -> int:
        moves = self.data.costs.movement.allowance - self.data.costs.movement.attack
        if atlas.by_land(self.data, host.hex).get(hex, moves + 1) <= moves:
            return host.points
        if not host.port or not (passage := ways.passages(self.data, host.port).get(hex)):
            return 0
        room = self.theirs.sea[host.port] * self.data.costs.sea.capacity
        return min(host.points, room * passage.crossings(moves))
