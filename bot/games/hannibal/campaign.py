"""Rule 4.2: the actions of a turn, in any order."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from bot.engine import envoys
from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.hannibal import (
    actions,
    attrition,
    defence,
    detachments,
    diplomacy,
    fleets,
    forces,
    impetuosity,
    marches,
    orders,
    recruiting,
    sieges,
    voyages,
)
from bot.games.hannibal.events import Force
from bot.games.hannibal.position import Leader
from bot.games.hannibal.troops import Pick
from bot.games.hannibal.war import Question, War

# How many of the nearest areas to offer each leader.
_HOSTILE_EXAMPLES = 3
_FRIENDLY_EXAMPLES = 2


class Command(Struct, frozen=True):
    force: Force
    inside: bool
    points: int
    engaged: bool
    beaten: int = 0


class Commands(Struct, frozen=True):
    leaders: list[Command]
    duties: list[str]
    unfed: dict[str, int]


class Campaign(Question):
    begun: bool = False

    takes = (orders.Action, orders.AttackFleet, orders.Done)
    rule = "4.2"

    def brief(self, war: War) -> Commands:
        return Commands(
            [_command(war, leader) for leader in war.leaders(self.side)],
            [str(order) for order in impetuosity.duties(war)],
            {area: len(units) for area, units in attrition.unfed(war, self.side).items()},
        )

    def options(self, war: War) -> Iterator[Order]:
        yield from (owed := impetuosity.duties(war))
        free = [x for x in war.leaders(self.side) if not owed or x.name != war.position.turn.bound]
        for leader in free:
            yield from _local_actions(war, leader)
        yield from map(orders.AttackFleet, fleets.targets(war))
        for leader in free:
            yield from _journeys(war, leader)
        yield from _transfers(war)
        if not owed:
            yield orders.Done()

    def bids(self, war: War) -> list[envoys.Envoys]:
        return envoys.options(diplomacy.embassy(war))

    def choices(self, war: War) -> Iterator[Choice]:
        yield from actions.choices(war)
        yield from envoys.choices(diplomacy.embassy(war))

    def default(self, war: War) -> Order:
        return next(iter(impetuosity.duties(war)), orders.Done())

    def untouched(self, war: War) -> bool:
        return not self.begun

    def forced(self, war: War) -> bool:
        return False

    def buttons(self, options: list[Order]) -> list[Order]:
        return super().buttons([x for x in options if not isinstance(x, orders.Journey)])

    def answer(self, war: War, order: Order) -> None:
        impetuosity.enforce(war, order)
        if not self.begun:
            # Until now the map has gone on showing what the enemy did.
            self.begun, war.position.arrows, war.position.clashes = True, [], []
        match order:
            case orders.Done():
                war.pop()
            case orders.Move():
                marches.march(war, order)
            case orders.Sail():
                voyages.sail(war, order)
            case orders.AttackFleet():
                fleets.attack(war, order)
            case orders.LocalAction():
                _act(war, forces.on_the_spot(war, order), order)


def _act(war: War, leader: Leader, order: orders.LocalAction) -> None:
    match order:
        case orders.Attack():
            defence.attack(war, leader)
        case orders.Assault():
            sieges.assault(war, leader, order.times, persists=order.persists)
        case orders.Levy():
            recruiting.levy(war, leader)
        case orders.Promote():
            recruiting.promote(war, leader)
        case orders.Drop():
            detachments.drop(war, leader, order)
        case orders.PickUp():
            detachments.pick_up(war, leader, order)


def _command(war: War, leader: Leader) -> Command:
    ships = forces.at_hand(war.fleets(leader.side, leader.area), leader)
    force = forces.described(leader.side, leader, leader.area, forces.column(war, leader) + ships)
    beaten = len(forces.beaten(war, leader))
    return Command(force, leader.post == "city", leader.points, leader.engaged, beaten)


def _local_actions(war: War, leader: Leader) -> Iterator[Order]:
    checked: list[tuple[Callable[[War, Leader], object], Order]] = [
        (defence.check_attack, orders.Attack(leader.name)),
        (sieges.check_assault, orders.Assault(leader.name, leader.area)),
        (recruiting.check_levy, orders.Levy(leader.name)),
        (recruiting.check_promotion, orders.Promote(leader.name)),
    ]
    for check, order in checked if leader.points else ():
        with suppress(Illegal):
            check(war, leader)
            yield order


def _journeys(war: War, leader: Leader) -> Iterator[Order]:
    column = forces.column(war, leader)
    if not leader.points or (leader.engaged and column):
        return
    if leader.post == "field":
        roads = marches.Roads(war, leader.area, leader, armed=bool(column))
        reached = [path[-1] for _, path in roads.within_reach()]
        yield from (orders.Move(leader.name, to=area) for area in _examples(war, reached))
    room = war.rules.sea.capacity * len(forces.at_hand(war.fleets(war.side, leader.area), leader))
    if room and column:
        troops = (Pick(room),) if len(column) > room else None
        points = leader.points - voyages.cost_of(war, (), laden=True)
        reached = [path[-1] for path in voyages.within_reach(war, leader.area, points)]
        for area in _examples(war, reached):
            yield orders.Sail(leader.name, to=area, troops=troops)


def _examples(war: War, areas: list[str]) -> list[str]:
    """The nearest that hold the enemy or his cities, and then the nearest of the rest."""
    enemy = enemy_of(war.side)
    camps = war.fielded(enemy)
    hostile = [area for area in areas if area in camps or war.holds(enemy, area)]
    others = [area for area in areas if area not in hostile]
    return hostile[:_HOSTILE_EXAMPLES] + others[:_FRIENDLY_EXAMPLES]


def _transfers(war: War) -> Iterator[Order]:
    """S7 and S8: units and fleets with no leader, to join one."""
    led = {leader.area for leader in war.leaders(war.side)}
    idle = forces.at_hand((unit for unit in war.position.units if unit.side == war.side), None)
    unsafe = marches.frontier(war) | war.fielded(enemy_of(war.side))
    for area in sorted({unit.area for unit in idle if unit.post == "field"} - led - unsafe):
        reached = (
            path[-1] for _, path in marches.Roads(war, area, None, armed=True).within_reach()
        )
        yield from (
            orders.Move(origin=area, to=to) for to in islice(filter(led.__contains__, reached), 1)
        )
    for area in sorted({unit.area for unit in idle if unit.kind == "fleet"} - led):
        reached = (path[-1] for path in voyages.within_reach(war, area, None))
        yield from (
            orders.Sail(origin=area, to=to) for to in islice(filter(led.__contains__, reached), 1)
        )
