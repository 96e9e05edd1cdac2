"""Rule 13: the armies as a scenario places them, and Zama's free set-up."""

from collections.abc import Iterator
from functools import partial

from bot.engine.choices import Choice
from bot.engine.events import Picture
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.rome_at_war import command, leaders, movement, orders
from bot.games.rome_at_war.choices import deployment
from bot.games.rome_at_war.data import Data, Formation
from bot.games.rome_at_war.events import Attached, Stride
from bot.games.rome_at_war.grid import SQUARE, TOUCHING, Area, Way
from bot.games.rome_at_war.pieces import Leader, Unit, largest
from bot.games.rome_at_war.position import Position
from bot.games.rome_at_war.view import view
from bot.games.rome_at_war.war import Question, War


def opening(data: Data) -> Position:
    position = Position([], [])
    for name, formation in data.formations.items():
        units = list(_units(data, formation))
        escort = largest(unit for unit in units if unit.area == formation.at)
        area = None if formation.arrives else formation.at
        position.leaders.append(Leader(name, escort.side, formation.ratings, area, escort.name))
        (position.awaited if formation.arrives else position.units).extend(units)
    return position


def _units(data: Data, formation: Formation) -> Iterator[Unit]:
    leader = formation.leader
    for troops in formation.troops:
        steps = data.rules.arms[troops.kind].steps
        facing = data.forward(leader) if troops.kind == "heavy infantry" else None
        values = troops.kind, troops.strength, troops.morale, steps, steps
        for name, area in zip(troops.names, troops.at, strict=True):
            yield Unit(name, data.sides[leader], leader, *values, area, facing)


class Deployment(Question):
    """Rule 13.6 (S21): the side rearranges its army within its own rows."""

    takes = (orders.Move, orders.Swap, orders.Face, orders.Attach, orders.Done)
    rule = "13.6"

    def brief(self, war: War) -> tuple[int, ...]:
        return war.data.scenario.armies[self.side].setup_rows

    def options(self, war: War) -> Iterator[Order]:
        yield orders.Done()
        for unit in war.army(self.side):
            areas = (area for area in TOUCHING[unit.area] if self._is_within(war, area))
            to = next((area for area in areas if war.has_room(area, unit)), None)
            yield from [orders.Move((unit.name,), to=to)] if to else []

    def choices(self, war: War) -> Iterator[Choice]:
        return deployment.first(war, self.side, partial(self._allows, war))

    def forced(self, war: War) -> bool:
        return False

    def buttons(self, options: list[Order]) -> list[Order]:
        return []

    def answer(self, war: War, order: Order) -> None:
        match order:
            case orders.Move() | orders.Face():
                self._place(war, self._plan(war, order), order.facing)
            case orders.Swap():
                self._place(war, self._plan(war, order), None)
            case orders.Attach():
                leader = leaders.own(war, self.side, order.who)
                unit = largest(command.members(war, self.side, order.to))
                leader.escort, leader.area = unit.name, unit.area
                war.record(Attached(self.side, leader.name, unit.name, unit.area))
            case _:
                war.record(Picture(view(war)))
                war.pop()

    def _exchanged(self, war: War, who: orders.Who) -> dict[Unit, Area]:
        bodies = [command.members(war, self.side, name) for name in who]
        if len(bodies) != 2 or len(bodies[0]) != len(bodies[1]):
            raise Illegal(self.rule, "unequal_swap")
        pairs = list(zip(*bodies, strict=True))
        return {one: other.area for pair in pairs for one, other in (pair, pair[::-1])}

    def _plan(self, war: War, order: orders.ToUnits) -> dict[Unit, Area]:
        """Where a move, a swap or a turn would leave each unit, or the refusal."""
        if isinstance(order, orders.Move):
            places = movement.formed_on(war, command.able(war, self.side, order.who), order)
        elif isinstance(order, orders.Swap):
            places = self._exchanged(war, order.who)
        else:
            units = command.able(war, self.side, order.who, movement.require_facing)
            places = {unit: unit.area for unit in units}
        for unit, area in places.items():
            if not self._is_within(war, area):
                rows = self.brief(war)
                raise Illegal(self.rule, "outside_rows", unit=unit.name, area=area, rows=rows)
        movement.require_room(war, places)
        return places

    def _allows(self, war: War, order: orders.ToUnits) -> bool:
        try:
            return bool(self._plan(war, order))
        except Illegal:
            return False

    def _place(self, war: War, places: dict[Unit, Area], way: Way | None) -> None:
        for unit, area in places.items():
            war.position.put(unit, area)
            unit.facing = unit.facing_after(way) or unit.facing
        strides = [Stride(unit.name, unit.area, way and unit.facing) for unit in places]
        movement.announce(war, strides)

    def _is_within(self, war: War, area: Area) -> bool:
        return SQUARE[area][1] + 1 in self.brief(war)
