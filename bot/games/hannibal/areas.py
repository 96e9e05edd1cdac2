"""Rule 2: the map, of areas joined by routes."""

from functools import cached_property
from typing import Literal, NamedTuple

from bot.engine.printed import Count, Positive, Printed
from bot.engine.sides import Side

Theater = Literal["Spain", "Gaul", "Italy", "Islands", "Africa", "Greece"]
Way = Literal["road", "rough", "alps", "strait", "coastal", "open"]


SEA_WAYS = ("coastal", "open")


class City(Printed, frozen=True):
    size: Positive
    fortress: Positive
    owner: Side | None = None
    """Whose own city it is, whoever holds it now."""
    port: bool = False


class Area(Printed, frozen=True):
    name: str
    theater: Theater
    lon: float
    lat: float
    recruits: Count
    aliases: tuple[str, ...] = ()
    city: City | None = None
    people: str | None = None


class Route(NamedTuple):
    way: Way
    cost: int


Network = dict[str, dict[str, Route]]
"""From each area, the route to each of its neighbours."""


class AreaMap(Printed, frozen=True, dict=True, eq=False):
    """Compared by identity, so that what is worked out from one can be cached."""

    costs: dict[Way, Positive]
    routes: dict[Way, tuple[tuple[str, str], ...]]
    areas: tuple[Area, ...]

    @cached_property
    def area(self) -> dict[str, Area]:
        return {area.name: area for area in self.areas}

    @cached_property
    def cities(self) -> dict[str, City]:
        return {area.name: area.city for area in self.areas if area.city}

    @cached_property
    def land(self) -> Network:
        return self._network(by_sea=False)

    @cached_property
    def sea(self) -> Network:
        return self._network(by_sea=True)

    def _network(self, *, by_sea: bool) -> Network:
        network: Network = {area.name: {} for area in self.areas}
        for way, pairs in self.routes.items():
            for one, other in pairs if (way in SEA_WAYS) == by_sea else ():
                network[one][other] = network[other][one] = Route(way, self.costs[way])
        return network
