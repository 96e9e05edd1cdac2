"""Cheap tricks on a battlefield. Each meets attacks as the referee advises."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from bot.engine.players import Advice, Player
from bot.engine.refusals import Illegal
from bot.engine.steps import Order, Question
from bot.games.rome_at_war import command, orders, routes
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.lines import gap
from bot.games.rome_at_war.grid import Area, distance, nearness
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

Script = Callable[[War, str], Iterator[Order]]
"""The moves that a formation tries. Those that are illegal are left out."""


def _scripted(script: Script) -> Player:
    """Moves the formations nearest the enemy, and then makes the obvious assaults."""

    def play(war: War, question: Question[War], luck: Random) -> Advice:
        if not isinstance(question, Activation):
            return Advice([question.default(war)])
        given = []
        formations = [name for name in command.available(war) if war.troops(name)]
        formations.sort(key=lambda name: min(gap(war, unit) for unit in war.troops(name)))
        formations = formations[: war.activity.allowance]
        moves = (order for name in formations for order in script(war, name))
        # `assault all` is refused if more formations are in contact than the roll allows.
        assaults = [orders.Assault(), *(orders.Assault((name,)) for name in formations)]
        for order in (each for part in (moves, assaults) for each in part):
            with suppress(Illegal):
                question.answer(war, order)
                given.append(order)
        return Advice([*given, orders.Done()])

    return play


def _each_to(war: War, formation: str, merit: Callable[[Unit, Area], object]) -> Iterator[Order]:
    for unit in sorted(war.troops(formation), key=lambda unit: gap(war, unit)):
        ends = [r.end for r in routes.reach(war, unit) if war.has_room(r.end, unit)]
        yield orders.Move((unit.name,), to=min(ends, key=lambda area: merit(unit, area)))


def _dash(war: War, formation: str) -> Iterator[Order]:
    """Straight for the way out, the objective, or else the nearest enemy."""
    side = war.activity.side
    foes = [area for area, holder in war.field.holder.items() if holder != side]
    prizes = [war.data.landmarks[o.landmark] for o in war.data.scenario.objectives]
    goals = aims.way_out(war, side) or prizes or foes
    yield from [orders.Exit((formation,))] if aims.way_out(war, side) else []
    yield from _each_to(war, formation, lambda _, at: min(nearness(at, goal) for goal in goals))


def _walls(war: War, formation: str) -> Iterator[Order]:
    """To the nearest hill, wood or camp, and no further."""
    cover = war.data.ground
    return _each_to(war, formation, lambda _, at: min((distance(at, c) for c in cover), default=0))


def _split(war: War, formation: str) -> Iterator[Order]:
    """Every unit for itself, as far from all the others as it can get."""

    def company(unit: Unit, area: Area) -> int:
        others = (each for each in war.position.units if each is not unit)
        return -min(distance(area, each.area) + 3 * (each.side == unit.side) for each in others)

    return _each_to(war, formation, company)


TRICKS: dict[str, Player] = {
    "dash": _scripted(_dash),
    "walls": _scripted(_walls),
    "split": _scripted(_split),
    "idle": _scripted(lambda war, formation: iter(())),
}
