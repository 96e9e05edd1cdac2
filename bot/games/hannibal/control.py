"""Rules 2.3, 7.1 and 13.3: who controls what, and what follows from it."""

from collections.abc import Iterator
from itertools import chain

from bot.engine.routes import explore
from bot.engine.sides import SIDES, Side, enemy_of
from bot.games.hannibal.events import Escaped
from bot.games.hannibal.position import Leader
from bot.games.hannibal.war import War


def controlled(war: War, side: Side) -> set[str]:
    """Its cities, and the areas with no city where it alone has units."""
    alone = war.fielded(side) - war.fielded(enemy_of(side)) - war.map.cities.keys()
    return alone | {city for city, holder in war.position.holder.items() if holder == side}


def worth(war: War, side: Side, city: str) -> int:
    """S3: what a city adds to a side's recruiting limit."""
    printed = war.map.cities[city]
    return printed.size if printed.owner == side else war.map.area[city].recruits


def limit(war: War, side: Side) -> int:
    held = war.position.holder.items()
    return sum(worth(war, side, city) for city, holder in held if holder == side)


def militia(war: War, city: str) -> int:
    printed = war.map.cities[city]
    full = printed.fortress + printed.size // war.rules.sieges.size_per_militia
    return full - war.position.militia_lost.get(city, 0)


def is_blockaded(war: War, area: str) -> bool:
    """S18: it needs no order, only the greater numbers."""
    if not (holder := war.position.holder.get(area)):
        return False
    besiegers = len(war.units(enemy_of(holder), area, "field"))
    return besiegers > 0 and besiegers > len(war.army(holder, area)) + militia(war, area)


def by_distance(war: War, start: str) -> Iterator[str]:
    """Every area, by land or sea, the nearest first."""

    def exits(area: str) -> Iterator[tuple[str, int]]:
        routes = chain(war.map.land[area].items(), war.map.sea[area].items())
        return ((to, route.cost) for to, route in routes)

    return (path[-1] for _, path in explore(start, exits))


def tidy(war: War) -> None:
    """Gates open once the enemy has gone, and a leader whom he finds alone takes cover."""
    fielded = {side: war.fielded(side) for side in SIDES}
    for unit in war.position.units:
        if unit.post == "city" and unit.area not in fielded[enemy_of(unit.side)]:
            unit.post = "field"
    for leader in war.position.leaders:
        if leader.area not in fielded[enemy_of(leader.side)]:
            leader.post, leader.engaged = "field", False
        elif leader.area in fielded[leader.side]:
            if leader.post == "city" and not war.units(leader.side, leader.area, "city"):
                leader.post = "field"
        elif war.holds(leader.side, leader.area):
            leader.post, leader.engaged = "city", False
        else:
            _escape(war, leader, fielded[enemy_of(leader.side)])


def _escape(war: War, leader: Leader, beset: set[str]) -> None:
    """Rule 6.5."""
    side = leader.side
    havens = (a for a in by_distance(war, leader.area) if war.holds(side, a) and a not in beset)
    haven = next(havens, war.capital(side))
    war.put([leader], haven, war.lodging(side, haven))
    leader.points, leader.engaged = 0, False
    war.record(Escaped(side, leader.name, haven))
