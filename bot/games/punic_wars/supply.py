"""Rule 12: revenue comes in, and supply is paid out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import Struct

from bot.dice.rolls import Modifier, net, telling
from bot.engine.choices import Choice
from bot.engine.orders import write
from bot.engine.refusals import Illegal
from bot.engine.sides import ROME, Side
from bot.engine.steps import Order
from bot.games.punic_wars import aftermath, control, events
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.hexmap import Hex, distance
from bot.games.punic_wars.orders import Disband, LeaveUnpaid, Pay
from bot.games.punic_wars.position import FORCES, Force, Post
from bot.games.punic_wars.war import Procedure, Question, War

ILLYRIA = "Illyria"


class Revenue(Procedure):
    def run(self, war: War) -> None:
        position, side = war.position, war.side
        values = {region.name: region.value for region in control.regions_of(war, side)}
        deductions = [
            Modifier(f"revolt in {name}", -values.get(name, 0)) for name in position.revolts
        ]
        deductions.append(Modifier("other wars", -war.data.scenario.powers[side].other_wars))
        if side == ROME and position.illyrian_war:
            if ILLYRIA in values:
                position.illyrian_war = False
                war.record(events.IllyrianWarEnded())
            else:
                deductions.append(Modifier("Illyrian war", -war.costs.diplomacy.illyrian_war))
        gross = sum(values.values())
        collected = max(0, gross + net(deductions))
        position.treasury[side] += collected
        war.record(
            events.RevenueCollected(
                side, gross, telling(deductions), collected, position.treasury[side]
            )
        )


def income(war: War, side: Side) -> int:
    """What next year's revenue would be, with no revolt."""
    illyria = war.costs.diplomacy.illyrian_war if side == ROME and war.position.illyrian_war else 0
    other_wars = war.data.scenario.powers[side].other_wars
    return max(0, control.revenue(war, side) - other_wars - illyria)


def bill(war: War, forces: list[Force]) -> events.Bill:
    fleet = sum(force.strength for force in forces if force.post == "sea")
    army, rates = sum(force.strength for force in forces) - fleet, war.costs.supply
    return events.Bill(army, rates.army.of(army), fleet, rates.fleet.of(fleet))


def left_after_paying(war: War) -> int:
    """What the side would have for recruits, if its campaign ended now."""
    return max(0, war.position.treasury[war.side] - bill(war, war.forces(war.side)).total)


def disband(war: War, order: Disband) -> None:
    """Rule 12.4. Troops in the field go before the garrison."""
    hex = war.hex_of(order.at)
    posts: tuple[Post, ...] = ("sea",) if order.fleet else ("field", "walls")
    there, place = sum(war.strength(war.side, hex, post) for post in posts), war.map.name(hex)
    points = left = there if order.points == "all" else order.points
    if not 0 < points <= there:
        raise Illegal("12.4", "cannot_disband", place=place, there=there, fleet=order.fleet)
    for post in posts:
        left -= sum(war.take(war.side, hex, post, left).values())
    war.record(events.Disbanded(war.side, place, points, order.fleet))
    aftermath.follow(war)


def disbandments(war: War) -> Iterator[Order]:
    """One example: a point of the force that would be the first to go unpaid."""
    for force in _farthest_first(war)[:1]:
        yield Disband(points=1, at=war.map.name(force.hex), fleet=force.post == "sea")


def disbanding(war: War) -> Iterator[Choice]:
    """The choice to disband: then where, the farthest from home first, and then how many."""
    there = Counter[tuple[Hex, bool]]()
    for force in _farthest_first(war):
        there[force.hex, force.post == "sea"] += force.strength

    def places() -> Iterator[Choice]:
        for (hex, fleet), points in there.items():
            facts = {"place": war.map.name(hex), "points": points, "fleet": fleet}
            then = partial(numbers, hex, fleet)
            yield Choice(draft("", hex, fleet), "disband_at", facts, then=then, place=hex)

    def numbers(hex: Hex, fleet: bool) -> Iterator[Choice]:
        for points in range(1, there[hex, fleet] + 1):
            facts = {"points": points, "fleet": fleet, "left": there[hex, fleet] - points}
            yield Choice(draft(points, hex, fleet), "disband_some", facts, complete=True, place=hex)

    def draft(points: int | str, hex: Hex, fleet: bool) -> str:
        return write("disband", points, "fleet" if fleet else "", ("at", war.map.name(hex)))

    if there:
        yield Choice("disband", "disband", then=places)


class Supply(Procedure):
    def run(self, war: War) -> None:
        shortfall = Shortfall(war.side, [])
        if shortfall.is_met(war):
            shortfall.pay(war)
        else:
            war.push(shortfall)


class Arrears(Struct, frozen=True):
    treasury: int
    bill: events.Bill
    by_default: list[tuple[str, Post, int]]


class Shortfall(Question):
    """Rule 12.3: whole forces go unpaid until the rest can be paid."""

    unpaid: list[tuple[Hex, Post]]

    takes = (Pay, LeaveUnpaid, Disband)
    rule = "12.3"

    def brief(self, war: War) -> Arrears:
        doomed = [(war.map.name(f.hex), f.post, f.strength) for f in self._by_default(war)]
        return Arrears(war.position.treasury[self.side], bill(war, self.owed(war)), doomed)

    def options(self, war: War) -> Iterator[Order]:
        yield Pay()
        yield from (LeaveUnpaid(at=war.map.name(f.hex), post=f.post) for f in self.owed(war))
        yield from disbandments(war)

    def choices(self, war: War) -> Iterator[Choice]:
        yield Choice(str(Pay()), "pay", complete=True)
        for force in self.owed(war):
            order = LeaveUnpaid(at=war.map.name(force.hex), post=force.post)
            facts = {"place": order.at, "force": FORCES[force.post], "points": force.strength}
            yield Choice(str(order), "unpaid", facts, complete=True, place=force.hex)
        yield from (replace(choice, heading="disband") for choice in disbanding(war))

    def pass_for(self, war: War, order: Order) -> Order | None:
        return Pay() if order.closes else None

    def answer(self, war: War, order: Order) -> None:
        if isinstance(order, Disband):
            disband(war, order)
        elif isinstance(order, LeaveUnpaid):
            self._leave_unpaid(war, self._named(war, order))
        else:
            for force in self._by_default(war):
                self._leave_unpaid(war, force)
        if not war.winner and self.is_met(war):
            war.pop()
            self.pay(war)

    def is_met(self, war: War) -> bool:
        return bill(war, self.owed(war)).total <= war.position.treasury[self.side]

    def pay(self, war: War) -> None:
        paid = bill(war, self.owed(war))
        war.position.treasury[self.side] -= paid.total
        war.record(events.SupplyPaid(self.side, paid, war.position.treasury[self.side]))
        war.push(*(Attrition(self.side, hex, post, "unpaid") for hex, post in self.unpaid))

    def owed(self, war: War) -> list[Force]:
        return [
            force for force in _farthest_first(war) if (force.hex, force.post) not in self.unpaid
        ]

    def _by_default(self, war: War) -> list[Force]:
        owed, treasury = self.owed(war), war.position.treasury[self.side]
        return owed[
            : next(n for n in range(len(owed) + 1) if bill(war, owed[n:]).total <= treasury)
        ]

    def _named(self, war: War, order: LeaveUnpaid) -> Force:
        hex = war.hex_of(order.at)
        for force in self.owed(war):
            if force.hex == hex and order.post in (None, force.post):
                return force
        raise Illegal(self.rule, "nothing_owed", place=war.map.name(hex))

    def _leave_unpaid(self, war: War, force: Force) -> None:
        self.unpaid.append((force.hex, force.post))
        war.record(
            events.LeftUnpaid(self.side, war.map.name(force.hex), force.post, force.strength)
        )


def _farthest_first(war: War) -> list[Force]:
    capital = war.capital(war.side).hex
    return sorted(
        war.forces(war.side), key=lambda force: (-distance(force.hex, capital), force.post)
    )
