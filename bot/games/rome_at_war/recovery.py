"""Rule 10: the end of a turn. Leaders are replaced, units rally, and reinforcements enter."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.steps import Order, Situation
from bot.games.rome_at_war import combat, leaders, orders
from bot.games.rome_at_war.events import Arrived, Rallied, Stride
from bot.games.rome_at_war.grid import EDGES, SQUARE, Area, distance, nearness
from bot.games.rome_at_war.pieces import Leader, Unit, largest
from bot.games.rome_at_war.war import Procedure, Question, War

_RIM = {area for edge in EDGES.values() for area in edge}


class Recovery(Procedure):
    def run(self, war: War) -> None:
        leaders.replace_the_fallen(war)
        for leader in war.position.leaders:
            _rally(war, leader)
        war.push(Reinforcements())


def _rally(war: War, leader: Leader) -> None:
    """Rule 10.1: he tends the largest unit in his area that has lost a step."""
    if not leader.area or leader.area in war.field.contact(leader.side):
        return
    stack = war.field.at(leader.area)
    if worn := [unit for unit in stack if unit.steps < unit.full_steps]:
        unit = largest(worn)
        nerve = combat.try_nerve(war, stack, f"rally of {unit.name}")
        unit.steps += nerve.passed
        war.record(Rallied(leader.side, leader.name, unit.name, nerve))


class Reinforcements(Procedure):
    def run(self, war: War) -> None:
        """Rule 10.2: those whose own areas are open enter first."""
        formations, turn = war.data.formations, war.position.turn
        due = [unit for unit in war.position.awaited if formations[unit.formation].arrives <= turn]
        arrivals: dict[str, list[Stride]] = {}
        for unit in due:
            if war.has_room(unit.area, unit):
                war.position.enter(unit, unit.area)
                arrivals.setdefault(unit.formation, []).append(Stride(unit.name, unit.area))
        for leader, strides in arrivals.items():
            war.record(Arrived(war.data.sides[leader], leader, strides))
        if crowded := [u for u in due if u in war.position.awaited and _entrances(war, u)]:
            war.push(Entry(crowded[0].side, crowded[0].name), Reinforcements())


class Crowding(Struct, frozen=True):
    unit: str
    due_at: Area
    areas: list[Area]


class Entry(Question):
    """S18: where a unit enters, when its own area is closed to it."""

    unit: str

    takes = (orders.Move,)
    rule = "10.2"

    def brief(self, war: War) -> Crowding:
        unit = self._unit(war)
        return Crowding(unit.name, unit.area, _entrances(war, unit))

    def options(self, war: War) -> Iterator[Order]:
        return (orders.Move((self.unit,), to=area) for area in self.brief(war).areas)

    def choices(self, war: War) -> Iterator[Choice]:
        for area in self.brief(war).areas:
            draft, facts = (
                str(orders.Move((self.unit,), to=area)),
                {"unit": self.unit, "area": area},
            )
            yield Choice(draft, "enter", facts, complete=True, place=area)

    def situation(self, war: War) -> Situation:
        return self.routine(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, orders.Move)
        unit, areas = self._unit(war), self.brief(war).areas
        if order.who != (self.unit,) or order.to not in areas:
            raise Illegal(self.rule, "not_an_entrance", unit=self.unit, areas=areas)
        war.pop()
        war.position.enter(unit, order.to)
        war.record(Arrived(self.side, unit.formation, [Stride(unit.name, unit.area)]))

    def _unit(self, war: War) -> Unit:
        return next(unit for unit in war.position.awaited if unit.name == self.unit)


def _entrances(war: War, unit: Unit) -> list[Area]:
    """The adjacent areas that are open or, failing those, the nearest along the edge."""
    adjacent = war.field.neighbours(unit.side, unit.area)
    if found := [area for area in adjacent if war.has_room(area, unit)]:
        return found
    rim = [area for area in SQUARE if area in _RIM and war.has_room(area, unit)]
    least = min((distance(unit.area, area) for area in rim), default=0)
    nearest = (area for area in rim if distance(unit.area, area) == least)
    return sorted(nearest, key=lambda area: nearness(unit.area, area))
