"""Rule 13.6: the choices of a free set-up."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.sides import Side
from bot.games.rome_at_war import movement, orders
from bot.games.rome_at_war.choices import marches, pieces
from bot.games.rome_at_war.grid import FACINGS, SQUARE, nearness
from bot.games.rome_at_war.orders import Who
from bot.games.rome_at_war.pieces import names_of
from bot.games.rome_at_war.war import War

Allows = Callable[[orders.ToUnits], bool]


def first(war: War, side: Side, allows: Allows) -> Iterator[Choice]:
    yield Choice(str(orders.Done()), "deployed", complete=True)
    deeds = partial(_deeds, war, side, allows)
    for leader in war.leaders(side):
        bodies = pieces.bodies_among(war, war.troops(leader.name))
        yield from pieces.of_formation(war, leader.name, bodies, deeds, lambda x: any(deeds(x)))


def _deeds(war: War, side: Side, allows: Allows, who: Who) -> Iterator[Choice]:
    units = [unit for name in who for unit in war.troops(name)]
    origin, drilled = movement.guide_of(war, units, who).area, any(u.facing for u in units)
    for area in sorted(SQUARE.keys() - {origin}, key=lambda a: (nearness(origin, a), SQUARE[a])):
        if allows(move := orders.Move(who, to=area)):
            facts = {"to": area, "ground": war.data.ground.get(area)}
            then = partial(_facings, move) if drilled else None
            row = str(SQUARE[area][1] + 1)
            yield Choice(
                str(move), "place", facts, True, then, heading="row", group=row, place=area
            )
    others = [unit for unit in war.army(side) if unit.area not in {u.area for u in units}]
    for other in names_of(others) if who[0] in war.field.units else war.titles(others):
        if allows(swap := orders.Swap((*who, other))):
            place = war.troops(other)[0].area
            yield Choice(str(swap), "swap", {"other": other}, True, heading="swap", place=place)
    for facing in FACINGS:
        if any(unit.facing not in (None, facing) for unit in units):
            face = orders.Face(who, facing=facing)
            yield Choice(str(face), "face", {"facing": facing}, True, heading="drill")
    if leader := war.leader(who[0]):
        escorts = (unit for unit in war.army(side) if unit.name != leader.escort)
        yield from (marches.ride(orders.Attach(who, to=unit.name), unit) for unit in escorts)


def _facings(move: orders.Move) -> Iterable[Choice]:
    for facing in FACINGS:
        order = replace(move, facing=facing)
        yield Choice(str(order), "then_face", {"facing": facing}, True, place=move.to)
