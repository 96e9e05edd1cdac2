"""What a rules lawyer would try in Hannibal. The computer answers whatever a trick does not."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from benchmarks.tricks import envoys
from bot.engine.events import Engaged, Event
from bot.engine.players import Advice, Player
from bot.engine.refusals import Refusal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Question
from bot.games.hannibal import (
    control,
    defence,
    fleets,
    forces,
    impetuosity,
    marches,
    recruiting,
    sieges,
    voyages,
)
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer import navy
from bot.games.hannibal.computer.advice import advise
from bot.games.hannibal.computer.geography import distances
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.data import PLANS, Plan
from bot.games.hannibal.defence import Threatened
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.game import Hannibal
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.orders import (
    Assault,
    Attack,
    AttackFleet,
    Deploy,
    Done,
    Levy,
    Move,
    Promote,
    Recruit,
    Sail,
)
from bot.games.hannibal.position import Leader
from bot.games.hannibal.recruiting import Recruitment
from bot.games.hannibal.troops import Pick
from bot.games.hannibal.war import War
from bot.referee.referee import shipped_library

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


def _towards(war: War, leader: Leader, goal: str) -> Iterator[Move | Sail]:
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


def _by_sea(war: War) -> Iterator[Order]:
    """Every army takes ship for the enemy's capital, and sits before it until it is weak."""
    side, goal = war.side, war.capital(enemy_of(war.side))
    away, leaders = distances(war.map).any[goal], war.leaders(side)
    embarking = [x for x in leaders if x.area != goal and x.points]
    for leader in embarking[:1]:
        yield from (
            Move(origin=a, to=leader.area)
            for a in _unled(war)
            if a not in (goal, war.capital(side))
        )
    for leader in (x for x in leaders if x.points and x.area == goal):
        yield Attack(leader.name)
        if len(war.army(side, goal)) >= 2 * len(sieges.garrison(war, goal)):
            yield Assault(leader.name)
    fed = bool(war.fleets(enemy_of(side), goal)) and control.is_blockaded(war, goal)
    if fed:
        # His fleet feeds the city (S17), so it must be driven off.
        idle = forces.at_hand((u for u in war.position.units if u.side == side), None)
        yield from (Sail(origin=u.area, to=goal) for u in idle if u.kind == "fleet")
        yield from (AttackFleet(area) for area in fleets.targets(war) if area == goal)
    called = False
    for leader in (x for x in embarking if forces.column(war, x)):
        yield Attack(leader.name)
        summons, ships = navy.transports(Survey(war, side), leader)
        aboard = min(len(forces.column(war, leader)), len(ships) * war.rules.sea.capacity)
        if war.map.sea[leader.area] and 2 * aboard >= len(forces.column(war, leader)):
            # Only one leader calls the fleets, or they would sail between two for ever.
            yield from summons if not (fed or called) else ()
            called = True
            nearer = sorted((a for a in away if away[a] < away[leader.area]), key=away.__getitem__)
            yield from (Sail(leader.name, to=area, troops=(Pick(aboard),)) for area in nearer)
        yield from _towards(war, leader, goal)


def _starve(war: War, question: Question[War], luck: Random) -> Advice:
    """It builds the ships to carry its largest army."""
    if isinstance(question, Recruitment) and question.cities(war, "fleet"):
        survey = Survey(war, question.side)
        room = war.rules.sea.capacity * sum(map(len, survey.fleets[survey.side].values()))
        if room < max(map(len, survey.armies[survey.side].values()), default=0):
            return Advice([Recruit("fleet")])
    return _trick(_by_sea)(war, question, luck)


def _piecemeal(war: War) -> Iterator[Order]:
    """Every leader attacks whatever he can reach, at any odds, with as few as may make it.

    All units in an area must fight (9.3, 13.2), so the rest are left an area short. One unit may
    attempt battle, and one more than the defenders may assault.
    """
    enemy = enemy_of(war.side)
    for leader in (x for x in war.leaders(war.side) if x.points and forces.column(war, x)):
        yield Attack(leader.name)
        yield Assault(leader.name)
        away, column = distances(war.map).land[leader.area], len(forces.column(war, leader))
        needed = {c: len(sieges.garrison(war, c)) + 1 for c in away if war.holds(enemy, c)}
        needed |= {camp: 1 for camp in sorted(war.fielded(enemy)) if camp not in needed}
        goals = (area for area in needed if area != leader.area and needed[area] <= column)
        if goal := min(goals, key=away.__getitem__, default=None):
            if goal in war.map.land[leader.area]:
                yield Move(leader.name, to=goal, troops=(Pick(needed[goal]),))
            yield from (x for x in _towards(war, leader, goal) if x.to != goal)
    for leader in (x for x in war.leaders(war.side) if x.points):
        # He goes back for the next piece.
        beside = (area for area in _unled(war) if area in war.map.land[leader.area])
        yield from (Move(leader.name, to=area) for area in beside)


def _split_attacks(war: War, question: Question[War], luck: Random) -> Advice:
    """It breaks off each of its own attacks at the first loss, so as to come again."""
    if isinstance(question, Deployment) and question.attacks:
        return Advice([Deploy(breaks_at=1)])
    return _trick(_piecemeal)(war, question, luck)


def _always(plan: Plan) -> Player:
    def play(war: War, question: Question[War], luck: Random) -> Advice:
        advice = advise(war, question, luck)
        orders = [replace(x, plan=plan) if isinstance(x, Deploy) else x for x in advice.orders]
        return replace(advice, orders=orders)

    return play


def count(events: list[Event]) -> Counter[str]:
    areas = shipped_library().boxes["hannibal"].edition("full").data.map.area
    fights = [event for event in events if isinstance(event, Engaged)]
    battles = [fight for fight in fights if fight.kind == "battle"]
    his = (x for x in battles if "Hannibal" in (x.attacker.leader, x.defender.leader))
    return Counter(
        {
            "battles of five or more a side": sum(
                min(x.attacker.strength, x.defender.strength) >= 5 for x in battles
            ),
            "assaults": sum(fight.kind == "assault" for fight in fights),
            "Hannibal fights in Italy": int(any(areas[x.place].theater == "Italy" for x in his)),
        }
    )


TRICKS: dict[str, Player] = {
    "dash": _trick(_dash),
    "walls": _trick(_walls, timid=True),
    "hoard": _hoard,
    "split": _trick(_split),
    "idle": _trick(lambda war: iter(())),
    "starve": _starve,
    "split attacks": _split_attacks,
}
HABITS: dict[str, Player] = {f"always {plan}": _always(plan) for plan in PLANS}
HABITS |= envoys.habits(Hannibal())
