"""Cheap tricks on a battlefield. Each meets attacks as the referee advises."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from bot.engine.events import Event
from bot.engine.players import Advice, Player
from bot.engine.refusals import Illegal
from bot.engine.sides import SIDES
from bot.engine.steps import Order, Question
from bot.games.rome_at_war import assaults, attacks, charges, command, odds, orders, routes
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.computer import advice, aims
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.computer.lines import gap
from bot.games.rome_at_war.events import ActivationBegan, TurnBegan
from bot.games.rome_at_war.grid import Area, distance, nearness
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

Script = Callable[[War, str], Iterator[Order]]
"""The moves that a formation tries. Those that are illegal are left out."""
Strikes = Callable[[War, list[Unit]], Iterator[Order]]
"""Declares attacks by some of these units."""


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


def _farmer(charge: Strikes, assault: Strikes) -> Player:
    """The easy computer's moves, with attacks that are meant to force morale checks."""

    def play(war: War, question: Question[War], luck: Random) -> Advice:
        if not isinstance(question, Activation) or question.charging:
            return advice.advise(war, question, luck)
        formations = advice.by_urgency(war, command.available(war), luck)
        units = [u for name in formations[: war.activity.allowance] for u in war.troops(name)]
        if war.activity.phase == "charges" and (charged := list(charge(war, units))):
            return Advice([*charged, orders.EndCharges()])
        moves = advice.march(Survey(war, question.side), formations)
        units = [unit for name in war.activity.active for unit in war.troops(name)]
        return Advice([*moves, *assault(war, units), orders.Done()])

    return play


def _lone_charges(war: War, units: list[Unit]) -> Iterator[Order]:
    """Every rider charges by himself, at any odds."""
    for unit in units:
        for area in sorted(charges.targets(war, unit), key=partial(_firmness, war)):
            yield from _declared(war, orders.Charge((unit.name,), area))


def _lone_assaults(war: War, units: list[Unit]) -> Iterator[Order]:
    """Every unit assaults, at any odds, and an area of its own if it can find one."""
    for unit in units:
        for area in sorted(assaults.targets(war, unit), key=partial(_firmness, war)):
            yield from _declared(war, orders.Assault((unit.name,), area))


def _allowed_charges(war: War, units: list[Unit]) -> Iterator[Order]:
    """Only those lone charges that are not hopeless (6.6)."""
    for unit in units:
        for area in sorted(charges.targets(war, unit), key=partial(_firmness, war)):
            yield from _if_allowed(war, orders.Charge((unit.name,), area))


def _allowed_assaults(war: War, units: list[Unit]) -> Iterator[Order]:
    """The same for assaults. The units that are left make the obvious attacks."""
    for unit in units:
        for area in sorted(assaults.targets(war, unit), key=partial(_firmness, war)):
            if not _is_attacked(war, area):
                yield from _if_allowed(war, orders.Assault((unit.name,), area))
    for name in war.activity.active:
        yield from _if_allowed(war, orders.Assault((name,)))


def _declared(war: War, order: orders.Offensive) -> Iterator[Order]:
    with suppress(Illegal):
        attacks.declare(war, order)
        yield order


def _if_allowed(war: War, order: orders.Offensive) -> Iterator[Order]:
    with suppress(Illegal):
        if not any(attacks.shortfall_with(war, each) for each in attacks.plan(war, order)):
            yield from _declared(war, order)


def _is_attacked(war: War, area: Area) -> bool:
    return any(attack.target == area for attack in war.activity.attacks)


def _firmness(war: War, area: Area) -> tuple[bool, int]:
    """For sorting: an area that nobody attacks yet comes first, and then the shakiest."""
    return _is_attacked(war, area), sum(odds.morale(war, war.field.at(area)))


def count(events: Iterable[Event]) -> Counter[str]:
    """Of one game. A side sits out a turn if the dice give it no activation in it.

    The last turn is left out, since the end of the battle may cut it short.
    """
    counts, turns = Counter[str](), list[set[str]]()
    for event in events:
        match event:
            case TurnBegan():
                turns[event.turn - 1 :] = [set()]  # After a lull, the same turn begins again.
            case ActivationBegan():
                turns[-1].add(event.side)
    for activated in turns[:-1]:
        counts["sides' turns"] += len(SIDES)
        counts["sat out"] += len(SIDES) - len(activated)
    return counts


TRICKS: dict[str, Player] = {
    "dash": _scripted(_dash),
    "walls": _scripted(_walls),
    "split": _scripted(_split),
    "idle": _scripted(lambda war, formation: iter(())),
    "split attacks": _farmer(_lone_charges, _lone_assaults),
}
HABITS: dict[str, Player] = {"splits where it may": _farmer(_allowed_charges, _allowed_assaults)}
