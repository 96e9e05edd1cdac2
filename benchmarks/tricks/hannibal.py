"""What a rules lawyer would try in Hannibal. The computer answers whatever a trick does not."""

from collections.abc import Callable, Iterator
from random import Random

from bot.engine.players import Advice, Player
from bot.engine.refusals import Refusal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Question
from bot.games.hannibal import defence, forces, impetuosity, marches, recruiting, sieges, voyages
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer.advice import advise
from bot.games.hannibal.computer.geography import distances
from bot.games.hannibal.defence import Threatened
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.orders import Assault, Attack, Done, Levy, Move, Promote, Sail
from bot.games.hannibal.position import Leader
from bot.games.hannibal.troops import Pick
from bot.games.hannibal.war import War

Scheme = Callable[[War], Iterator[Order]]
"""The actions that a trick would like, best first. They need not be legal."""


def _trick(scheme: Scheme, *, timid: bool = False) -> Player:
    def play(war: War, question: Question[War], luck: Random) -> Advice:
        if timid and isinstance(question, Threatened | Watch):
            return Advice([question.situation(war).answers["never fight"]])
        if not isinstance(question, Campaign) or impetuosity.duties(war):
            return advise(war, question, luck)
        return Advice([next((order for order in scheme(war) if _is_legal(war, order)), Done())])

    return play


def _is_legal(war: War, order: Order) -> bool:
    try:
        match order:
            case Move():
                marches.plan(war, order)
            case Sail():
                voyages.plan(war, order)
            case Attack():
                defence.check_attack(war, forces.on_the_spot(war, order))
            case Assault():
                sieges.check_assault(war, forces.on_the_spot(war, order))
            case Levy():
                recruiting.check_levy(war, forces.on_the_spot(war, order))
            case Promote():
                recruiting.check_promotion(war, forces.on_the_spot(war, order))
    except Refusal:
        return False
    return True


def _unled(war: War) -> list[str]:
    return sorted(war.fielded(war.side) - {leader.area for leader in war.leaders(war.side)})


def _towards(war: War, leader: Leader, goal: str) -> Iterator[Order]:
    """Every move and voyage that brings him nearer, the longest first."""
    away = distances(war.map).any[goal]
    nearer = sorted((a for a in away if away[a] < away[leader.area]), key=away.__getitem__)
    for area in (a for a in nearer if distances(war.map).any[leader.area][a] <= leader.points + 2):
        yield Move(leader.name, to=area)
        yield Sail(leader.name, to=area)


def _dash(war: War) -> Iterator[Order]:
    """Every army makes straight for the enemy's capital."""
    goal, best = war.capital(enemy_of(war.side)), war.leaders(war.side)
    for leader in best[:1]:
        home = war.capital(war.side)
        yield from (Move(origin=area, to=leader.area) for area in _unled(war) if area != home)
    for leader in (x for x in best if x.points and forces.column(war, x)):
        yield Attack(leader.name)
        if leader.area == goal:
            yield Assault(leader.name)
        else:
            yield from _towards(war, leader, goal)


def _walls(war: War) -> Iterator[Order]:
    """Everyone sits in the capital, or in whatever city he has."""
    capital = war.capital(war.side)
    yield from (Move(origin=area, to=capital) for area in _unled(war))
    for leader in war.leaders(war.side):
        if not war.holds(war.side, leader.area):
            yield from _towards(war, leader, capital)
        yield Promote(leader.name)


def _stockpile(war: War) -> Iterator[Order]:
    for leader in war.leaders(war.side):
        yield Levy(leader.name)
        yield Promote(leader.name)


def _hoard(war: War, question: Question[War], luck: Random) -> Advice:
    """There is no money, so it hoards units, and spends them in the last third of the war."""
    first, last = war.data.scenario.first_year, war.data.scenario.last_year
    saving = war.position.year - last >= (first - last + 1) / 3
    return (_trick(_stockpile, timid=True) if saving else advise)(war, question, luck)


def _split(war: War) -> Iterator[Order]:
    """One unit to each empty city, and each leader raids with one."""
    side, one = war.side, (Pick(1),)
    empty = [c for c in war.map.cities if war.holds(side, c) and not war.army(side, c)]
    safe = sorted(set(empty) - marches.frontier(war))
    for area in sorted(war.fielded(side) - {war.capital(side)}):
        if len(war.army(side, area)) > 1:
            near = (
                city for city in safe if distances(war.map).land[area][city] < len(war.map.area)
            )
            yield from (Move(origin=area, to=city, troops=one) for city in near)
    for leader in (x for x in war.leaders(side) if x.points and forces.column(war, x)):
        away = distances(war.map).land[leader.area]
        prey = [c for c in away if war.holds(enemy_of(side), c) and not war.army(enemy_of(side), c)]
        if leader.area in prey:
            yield Assault(leader.name)
        elif prey:
            moves = _towards(war, leader, min(prey, key=away.__getitem__))
            yield from (
                Move(leader.name, to=m.to, troops=one) for m in moves if isinstance(m, Move)
            )


TRICKS: dict[str, Player] = {
    "dash": _trick(_dash),
    "walls": _trick(_walls, timid=True),
    "hoard": _hoard,
    "split": _trick(_split),
    "idle": _trick(lambda war: iter(())),
}
