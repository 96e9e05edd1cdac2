"""The few journeys that are worth trying from a place, picked by rules of thumb."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import NamedTuple

from bot.games.punic_wars import atlas
from bot.games.punic_wars.computer import ways
from bot.games.punic_wars.computer.ahead import roads
from bot.games.punic_wars.computer.ahead.judge import Judge, Threat
from bot.games.punic_wars.computer.ahead.sites import OURS, THEIRS, Site
from bot.games.punic_wars.computer.ahead.steps import General, Situation
from bot.games.punic_wars.hexmap import Hex

_EFFORT = 8
"""Added to an errand's movement points, so that the nearest is not always the first."""
_TOO_LATE = 0.7
"""What a target is worth to an army that would come with no attack left."""


class Journey(NamedTuple):
    goal: Hex
    by_sea: bool = False


class _Way(NamedTuple):
    journey: Journey
    site: Site
    cost: int
    troops: int


class Candidates:
    def __init__(self, judge: Judge, general: General, now: Situation) -> None:
        self._judge, self._general, self._now = judge, general, now
        self._data = data = judge.ours.data
        self._ships = general.free(now.site).ships
        self._roads = atlas.by_land(data, now.hex) if general.can_march(now) else {}
        self._lanes = ways.passages(data, now.hex) if self._ships else {}
        self.columns = self._columns()
        """How many might set out with him, the usual number first."""

    def journeys(self, dangers: list[Threat], breadth: int) -> Iterable[Journey]:
        """To attack, to collect troops or ships, to meet the enemy's threats, or to go home."""
        open_ways, stakes = list(self._ways()), self._judge.ours
        friendly = [way for way in open_ways if way.site.ours.ashore or way.site.ours.ships]
        threatened = [threat.hex for threat in nlargest(breadth // 2, dangers)]
        if stakes.contested:
            threatened.append(stakes.contested.hex)
        found = [
            *_best(breadth, ((self._conquest(way), way.journey) for way in open_ways)),
            *_best(
                (breadth + 1) // 2, ((self._troops(x.site, x.cost), x.journey) for x in friendly)
            ),
            *_best(1, ((self._fleet(way.site, way.cost), way.journey) for way in friendly)),
            *(way.journey for way in open_ways if way.site.hex in threatened),
            *self._long_marches(breadth // 2),
        ]
        if self._now.site.holder != OURS:
            homes = (x for x in open_ways if x.site.holder == OURS and not x.site.theirs.field)
            found += _best(1, ((1 / way.cost, way.journey) for way in homes))
        return dict.fromkeys(journey for journey in found if journey.goal != self._now.hex)

    def errands(self) -> Iterable[Journey]:
        """For empty ships: to fetch troops and more ships, or to attack the enemy's."""
        now, stores, prey = self._now, [], []
        for hex, site in now.sites.items() if self._lanes else ():
            if (lane := self._lanes.get(hex)) and (cost := lane.empty) <= now.moves:
                voyage = Journey(hex, by_sea=True)
                stores.append((self._troops(site, cost) + self._fleet(site, cost), voyage))
                if now.attacks and site.theirs.ships <= self._ships:
                    prey.append((site.theirs.ships / (cost + _EFFORT), voyage))
        return dict.fromkeys(_best(2, stores) + _best(1, prey))

    def _columns(self) -> list[int]:
        site, stakes, most = self._now.site, self._judge.ours, self._general.at_hand(self._now)
        staying = [0]
        if site.holder == OURS:
            reserve = stakes.reserve(site.hex)
            staying = [reserve, reserve + 1, 0, reserve + most // 3]
        elif site.holder == THEIRS:
            besiegers = stakes.besiegers(site.hex, site.theirs.ashore + site.militia)
            staying += [besiegers, site.ours.ashore]
        return list(dict.fromkeys(max(0, min(most, site.ours.ashore - n)) for n in staying))

    def _ways(self) -> Iterator[_Way]:
        """To each site that he could reach this year, by land and by sea."""
        now, troops = self._now, self.columns[0]
        load = min(troops, self._ships * self._data.costs.sea.capacity)
        for hex, site in now.sites.items():
            if 0 < (cost := self._roads.get(hex, 0)) <= now.moves:
                yield _Way(Journey(hex), site, cost, troops)
            if load and (lane := self._lanes.get(hex)) and lane.laden <= now.moves:
                yield _Way(Journey(hex, by_sea=True), site, lane.laden, load)

    def _long_marches(self, count: int) -> Iterator[Journey]:
        """The first year of the road to targets that are beyond reach."""
        now = self._now
        distant = (
            (self._gain(site, self.columns[0]) / cost, Journey(hex))
            for hex, site in now.sites.items()
            if (cost := self._roads.get(hex, 0)) > now.moves
        )
        for goal, _ in _best(count, distant):
            yield Journey(roads.towards(self._data, now.hex, goal, now.moves))

    def _conquest(self, way: _Way) -> float:
        costs, now = self._data.costs.movement, self._now
        is_in_time = now.attacks and way.cost + costs.attack <= now.moves
        gain = self._gain(way.site, way.troops) * (1 if is_in_time else _TOO_LATE)
        return gain / (way.cost + costs.allowance)

    def _gain(self, site: Site, troops: int) -> float:
        target = self._judge.target(site) if troops else None
        return target.gain(troops, self._general.rating).likely if target else 0

    def _troops(self, site: Site, cost: int) -> float:
        return min(self._general.free(site).ashore, self._judge.spare(site)) / (cost + _EFFORT)

    def _fleet(self, site: Site, cost: int) -> float:
        return self._general.free(site).ships / (cost + _EFFORT)


def _best(count: int, rated: Iterable[tuple[float, Journey]]) -> list[Journey]:
    return [journey for _, journey in nlargest(count, (each for each in rated if each[0] > 0))]
