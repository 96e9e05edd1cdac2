"""Rule 13: recruitment."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.punic_wars import control, supply
from bot.games.punic_wars.events import Bill, Recruited
from bot.games.punic_wars.hexmap import Region, Settlement
from bot.games.punic_wars.orders import Done, Raise
from bot.games.punic_wars.war import Question, War

_BUTTONS = 4


class Levies(Struct, frozen=True):
    treasury: int
    room: list[tuple[str, int]]
    revenue: int
    bill: Bill


class Recruitment(Question):
    takes = (Raise, Done)
    rule = "13.1"

    def brief(self, war: War) -> Levies:
        room = [(region.name, _room(war, region)) for region in self._grounds(war, fleet=False)]
        revenue = control.revenue(war, self.side) - war.data.scenario.powers[self.side].other_wars
        return Levies(
            war.position.treasury[self.side], room, revenue, supply.bill(war, war.forces(self.side))
        )

    def options(self, war: War) -> Iterator[Order]:
        yield Done()
        for fleet in (False, True):
            if afforded := war.position.treasury[self.side] // _price(war, fleet):
                for region in self._grounds(war, fleet):
                    place = _muster(war, region, _settlements(war, region), fleet).name
                    yield Raise(1 if fleet else min(afforded, _room(war, region)), place, fleet)

    def forced(self, war: War) -> bool:
        """A player who has just spent his last coin is still asked, so that he can undo it."""
        return not war.position.half.raised and super().forced(war)

    def buttons(self, options: list[Order]) -> list[Order]:
        ships = [order for order in options if isinstance(order, Raise) and order.fleet]
        return options[:_BUTTONS] + ships[:1]

    def answer(self, war: War, order: Order) -> None:
        if isinstance(order, Raise):
            _recruit(war, order)
        else:
            war.pop()

    def _grounds(self, war: War, fleet: bool) -> list[Region]:
        """The regions that can give recruits, the richest first."""
        grounds = []
        for region in control.regions_of(war, self.side):
            with suppress(Illegal):
                _muster(war, region, _settlements(war, region), fleet)
                if _room(war, region):
                    grounds.append(region)
        return sorted(grounds, key=lambda region: -region.value)


def _recruit(war: War, order: Raise) -> None:
    name, position = order.at or war.capital(war.side).name, war.position
    named = war.map.settlement_named.get(name)
    region = war.map.region_of[named.hex] if named else war.map.region_named[name]
    if region not in control.regions_of(war, war.side):
        raise Illegal("13.1", "not_controlled", region=region.name)
    town = _muster(war, region, [named] if named else _settlements(war, region), order.fleet)
    price, room, treasury = (
        _price(war, order.fleet),
        _room(war, region),
        position.treasury[war.side],
    )
    points = max(1, min(room, treasury // price)) if order.points == "all" else order.points
    if not 0 < points <= room:
        raise Illegal("13.1", "region_spent", region=region.name, value=region.value, room=room)
    if points * price > treasury:
        raise Illegal("13.2", "cannot_afford", points=points, price=price, treasury=treasury)
    position.treasury[war.side] -= points * price
    position.half.raised[region.name] = region.value - room + points
    war.put(war.side, town.hex, "sea" if order.fleet else "walls", points)
    war.record(
        Recruited(
            war.side, town.name, points, order.fleet, points * price, position.treasury[war.side]
        )
    )


def _settlements(war: War, region: Region) -> list[Settlement]:
    """The chief one first."""
    towns = [town for town in war.map.settlements if war.map.region_of[town.hex] is region]
    return sorted(towns, key=lambda town: town.name != region.chief)


def _muster(war: War, region: Region, towns: list[Settlement], fleet: bool) -> Settlement:
    """Rule 13.3: the first of these settlements in which the recruits can appear."""
    if control.is_free_syracusa(war, region.name):
        raise Illegal("3.5", "ally_gives_no_recruits")
    for town in towns:
        usable = war.own_settlement(war.side, town.hex) and not control.is_besieged(war, town)
        if usable and (town.hex in war.map.coast or not fleet):
            return town
    raise Illegal("13.3", "no_muster", places=[town.name for town in towns], fleet=fleet)


def _room(war: War, region: Region) -> int:
    return region.value - war.position.half.raised.get(region.name, 0)


def _price(war: War, fleet: bool) -> int:
    return war.costs.recruits.fleet if fleet else war.costs.recruits.army
