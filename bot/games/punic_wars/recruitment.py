"""Rule 13: recruitment."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct

from bot.engine import envoys
from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.punic_wars import control, diplomacy, supply
from bot.games.punic_wars.events import Bill, Recruited
from bot.games.punic_wars.hexmap import Hex, Region, Settlement
from bot.games.punic_wars.orders import Done, Raise
from bot.games.punic_wars.war import Question, War

_BUTTONS = 4


class Levies(Struct, frozen=True):
    begun: bool
    treasury: int
    room: list[tuple[str, int]]
    revenue: int
    bill: Bill
    owed: int = 0
    """For envoys who have been sent already. A bid that is still sealed is no part of it."""


class Recruitment(Question):
    takes = (Raise, Done)
    rule = "13.1"

    def brief(self, war: War) -> Levies:
        return Levies(
            bool(war.position.half.raised),
            war.position.treasury[self.side],
            [(region.name, room(war, region)) for region, _ in musters(war, fleet=False)],
            supply.income(war, self.side),
            supply.bill(war, war.forces(self.side)),
            war.position.owed.get(self.side, 0),
        )

    def options(self, war: War) -> Iterator[Order]:
        yield Done()
        for fleet in (False, True):
            if afforded := war.position.treasury[self.side] // _price(war, fleet):
                for region, town in musters(war, fleet):
                    yield Raise(1 if fleet else min(afforded, room(war, region)), town.name, fleet)

    def choices(self, war: War) -> Iterator[Choice]:
        yield from levies(war, war.position.treasury[self.side])
        yield Choice(str(Done()), "done", complete=True)
        yield from envoys.choices(diplomacy.embassy(war))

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


def musters(war: War, fleet: bool) -> list[tuple[Region, Settlement]]:
    """The regions that can still give recruits, the richest first, and where they would appear."""
    besieged = _cut_off(war)
    return [
        (region, town)
        for region in sorted(control.regions_of(war, war.side), key=lambda region: -region.value)
        if room(war, region) and not control.is_free_syracusa(war, region.name)
        if (town := _muster(war, war.map.settlements_in[region.name], fleet, besieged))
    ]


def levies(war: War, treasury: int, in_campaign: bool = False) -> Iterator[Choice]:
    """The choices to raise troops and to build ships: then where, and then how many."""
    for fleet, verb in ((False, "raise"), (True, "build")):
        towns = partial(_towns, war, treasury, fleet, in_campaign)
        if any(towns()):
            facts = {"fleet": fleet, "price": _price(war, fleet), "in_campaign": in_campaign}
            yield Choice(verb, "levy", facts, then=towns)


def _towns(war: War, treasury: int, fleet: bool, in_campaign: bool) -> Iterator[Choice]:
    """Each region's usual place of muster, the richest first, and then their other settlements."""
    # Hunger comes between the campaign and recruitment, and may cost a besieged region.
    starving = {war.map.region_of[hex] for hex in _cut_off(war)} if in_campaign else ()
    usual = [(region, town) for region, town in musters(war, fleet) if region not in starving]
    others = [town for region, _ in usual for town in war.map.settlements_in[region.name]]
    for town in dict.fromkeys([*(town for _, town in usual), *others]):
        with suppress(Illegal):
            region, muster, most = weigh(war, Raise("all", town.name, fleet), treasury)
            if muster == town:
                yield Choice(
                    f"{'build at' if fleet else 'raise in'} {town.name}",
                    "muster",
                    {"place": town.name, "region": region.name, "most": most, "fleet": fleet},
                    then=partial(_numbers, war, treasury, town, most, fleet),
                    place=town.hex,
                )


def _numbers(war: War, treasury: int, town: Settlement, most: int, fleet: bool) -> Iterator[Choice]:
    for points in range(most, 0, -1):
        cost = points * _price(war, fleet)
        facts = {"place": town.name, "points": points, "fleet": fleet, "cost": cost}
        order, left = Raise(points, town.name, fleet), {"left": treasury - cost}
        yield Choice(str(order), "recruits", facts | left, complete=True, place=town.hex)


def room(war: War, region: Region) -> int:
    """Rule 13.1: the points that a region can still give this year."""
    return region.value - war.position.half.raised.get(region.name, 0)


def weigh(war: War, order: Raise, treasury: int) -> tuple[Region, Settlement, int]:
    """Where an order would raise how many points. Raises `Illegal` if it may not."""
    region, town = _ground(war, order.at or war.capital(war.side).name, order.fleet)
    price, most = _price(war, order.fleet), room(war, region)
    points = max(1, min(most, treasury // price)) if order.points == "all" else order.points
    if not 0 < points <= most:
        facts = {"region": region.name, "value": region.value, "town": town.name}
        raise Illegal("13.1", "region_spent", room=most, wanted=points, **facts)
    if points * price > treasury:
        raise Illegal("13.2", "cannot_afford", points=points, price=price, treasury=treasury)
    return region, town, points


def _recruit(war: War, order: Raise) -> None:
    position, side = war.position, war.side
    region, town, points = weigh(war, order, position.treasury[side])
    cost = points * _price(war, order.fleet)
    position.treasury[side] -= cost
    position.half.raised[region.name] = position.half.raised.get(region.name, 0) + points
    war.put(side, town.hex, "sea" if order.fleet else "walls", points)
    war.record(Recruited(side, town.name, points, order.fleet, cost, position.treasury[side]))


def _ground(war: War, name: str, fleet: bool) -> tuple[Region, Settlement]:
    """Where recruits appear, for an order that names a settlement or a region."""
    named = war.map.settlement_named.get(name)
    region = war.map.region_of[named.hex] if named else war.map.region_named[name]
    if control.controllers(war).get(region.name) != war.side:
        holds = war.position.holder.get(region.chief) == war.side
        needs = control.troops_needed(war, war.side, region)
        facts = {"region": region.name, "chief": region.chief, "holds": holds, "needs": needs}
        raise Illegal("13.1", "not_controlled", **facts)
    if control.is_free_syracusa(war, region.name):
        raise Illegal("3.5", "ally_gives_no_recruits")
    # Where a region and its chief settlement share a name, the region is meant.
    towns = [named] if named and name != region.name else war.map.settlements_in[region.name]
    if not (town := _muster(war, towns, fleet, _cut_off(war))):
        raise Illegal("13.3", "no_muster", places=[town.name for town in towns], fleet=fleet)
    return region, town


def _muster(
    war: War, towns: list[Settlement], fleet: bool, besieged: set[Hex]
) -> Settlement | None:
    """Rule 13.3: the first of these settlements in which recruits can appear."""
    for town in towns:
        usable = war.own_settlement(war.side, town.hex) and town.hex not in besieged
        if usable and (town.hex in war.map.coast or not fleet):
            return town
    return None


def _cut_off(war: War) -> set[Hex]:
    """Rule 13.3: a siege stops recruiting, but not in a capital that still has other regions."""
    besieged, capital = control.besieged(war), war.capital(war.side).hex
    if capital in besieged and war.edition >= 2 and len(control.regions_of(war, war.side)) > 1:
        besieged.remove(capital)
    return besieged


def _price(war: War, fleet: bool) -> int:
    return war.costs.recruits.fleet if fleet else war.costs.recruits.army
