"""Rule 4.2 as choices: who acts, what he does and where, and then with how many or by which way."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.routes import Path
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.hannibal import (
    defence,
    fleets,
    forces,
    impetuosity,
    marches,
    odds,
    recruiting,
    sieges,
    voyages,
)
from bot.games.hannibal.marches import Roads
from bot.games.hannibal.orders import (
    Assault,
    Attack,
    AttackFleet,
    Done,
    Journey,
    Levy,
    Move,
    Promote,
    Sail,
)
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick, count
from bot.games.hannibal.war import War

_ATTACKS, _RECRUITS, _VOYAGES = "Attacks", "Recruits", "Voyages"
_NUMBERS, _KINDS, _FLEETS, _WAYS = "Numbers", "Kinds", "Fleets", "Ways"
_UNLED = "With no leader"


def choices(war: War) -> Iterator[Choice]:
    """Each leader or force that can still do something, and the orders that need neither."""
    owed = impetuosity.duties(war)
    bound = war.position.turn.bound if owed else None
    for leader in sorted(war.leaders(war.side), key=lambda leader: leader.name != bound):
        then = partial(_duties, war, leader, owed) if leader.name == bound else None
        then = then or partial(_actions, war, leader)
        if leader.points and any(then()):
            facts = {
                "leader": leader.name,
                "area": leader.area,
                "units": len(forces.column(war, leader)),
                "points": leader.points,
            }
            yield Choice(
                leader.name, "leader", facts, then=then, place=leader.area, piece=leader.name
            )
    yield from map(partial(_sea_fight, war), fleets.targets(war))
    yield from _unled(war)
    if not owed:
        yield Choice(str(Done()), "done", complete=True)


def _actions(war: War, leader: Leader) -> Iterator[Choice]:
    yield from _fights(war, leader)
    cost = war.rules.actions
    for check, order, says, points in (
        (recruiting.check_levy, Levy(leader.name), "levy", cost.levy),
        (recruiting.check_promotion, Promote(leader.name), "promote", cost.promote),
    ):
        if _allows(check, war, leader):
            yield _on_the_spot(leader, order, _RECRUITS, says, cost=points)
    yield from _marches(war, leader, leader.area)
    yield from _voyages(war, leader, leader.area)


def _duties(war: War, leader: Leader, owed: list[Order]) -> Iterator[Choice]:
    """Rule 5.4: he goes with all his force, so a march has no variants."""
    drafts = set(map(str, owed))
    for choice in _actions(war, leader):
        if choice.draft in drafts:
            yield dataclasses.replace(choice, then=None)


def _fights(war: War, leader: Leader) -> Iterator[Choice]:
    area, cost = leader.area, war.rules.actions
    if _allows(defence.check_attack, war, leader):
        ours = odds.might(war.rules.battle, war.army(war.side, area), war.commander(war.side, area))
        theirs = odds.might_at(war, enemy_of(war.side), area)
        wins = odds.percent(odds.battle(ours, theirs))
        facts = {"foes": theirs.units, "cost": cost.battle, "wins": wins}
        yield _on_the_spot(leader, Attack(leader.name), _ATTACKS, "attack", **facts)
    if _allows(sieges.check_assault, war, leader):
        for times in range(sieges.assaults_left(war, leader), 0, -1):
            falls = sieges.Storm(leader.name, times).brief(war).falls
            order = Assault(leader.name, area, times)
            yield _on_the_spot(
                leader, order, _ATTACKS, "assault", city=area, times=times, falls=falls
            )


def _on_the_spot(leader: Leader, order: Order, group: str, says: str, **facts: object) -> Choice:
    return Choice(
        str(order), says, facts, complete=True, group=group, place=leader.area, piece=leader.name
    )


def _sea_fight(war: War, area: str) -> Choice:
    ours, theirs = fleets.ready(war, war.side, area), war.fleets(enemy_of(war.side), area)
    wins = odds.percent(odds.battle(fleets.afloat(war, ours), fleets.afloat(war, theirs)))
    facts = {"area": area, "wins": wins}
    return Choice(str(AttackFleet(area)), "attack_fleet", facts, complete=True, place=area)


def _unled(war: War) -> Iterator[Choice]:
    """S7 and S8: armies and then squadrons, the largest first."""
    idle = forces.at_hand((unit for unit in war.position.units if unit.side == war.side), None)
    for verb, afloat, journeys in (("move", False, _marches), ("sail", True, _voyages)):
        areas = [unit.area for unit in idle if (unit.kind == "fleet") == afloat]
        for area in sorted(set(areas), key=lambda area: (-areas.count(area), area)):
            if any((then := partial(journeys, war, None, area))()):
                facts = {"area": area, "units": areas.count(area), "afloat": afloat}
                draft = f"{verb} from {area}"
                yield Choice(draft, "unled", facts, then=then, group=_UNLED, place=area)


def _marches(war: War, leader: Leader | None, start: str) -> Iterator[Choice]:
    order = Move(leader.name, to=start) if leader else Move(origin=start, to=start)
    try:
        units = marches.marchers(war, order, leader, start)
    except Illegal:
        return
    paths = Roads(war, start, leader, armed=bool(units)).destinations()
    for path in _likeliest_first(war, leader, paths):
        march = replace(order, to=path[-1])
        facts = _march_facts(war, leader, path) | _prospects(war, leader, units, path[-1])
        then = partial(_march_variants, war, march, leader, units)
        yield _journey(march, "march", facts, then, war.map.area[march.to].theater)


def _march_facts(war: War, leader: Leader | None, path: Path) -> dict[str, object]:
    hostile = war.fielded(enemy_of(war.side))
    return {
        "cost": marches.cost_of(war, path) if leader else None,
        "alps": marches.crosses_alps(war, path),
        "barred_at": next((area for area in path[1:-1] if area in hostile), None),
    }


def _march_variants(
    war: War, order: Move, leader: Leader | None, units: list[Unit]
) -> Iterator[Choice]:
    for number in range(len(units) - 1, -1, -1):
        fewer = replace(order, troops=(Pick(number),) if number else ())
        # Whoever marches takes the same road, so only a leader with nobody can be refused.
        if number or _allows(marches.plan, war, fewer):
            facts = {"number": number, "left": len(units) - number}
            yield _journey(fewer, "number", facts, None, _NUMBERS)
    kinds = dict.fromkeys(unit.kind for unit in units)
    for kind in kinds if len(kinds) > 1 else ():
        facts, pick = {"number": count(units, kind)}, (Pick("all", kind),)
        yield _journey(replace(order, troops=pick), "only", facts | {"kind": kind}, None, _KINDS)
        yield _journey(replace(order, leaving=pick), "all_but", {"kind": kind}, None, _KINDS)
    if leader and not order.via:
        for via, path in Roads(war, leader.area, leader, armed=bool(units)).detours(order.to):
            detour = replace(order, via=via)
            then = partial(_march_variants, war, detour, leader, units) if units else None
            yield _journey(
                detour, "way", {"via": via} | _march_facts(war, leader, path), then, _WAYS
            )


def _voyages(war: War, leader: Leader | None, start: str) -> Iterator[Choice]:
    if not (ships := forces.at_hand(war.fleets(war.side, start), leader)):
        return
    column = forces.column(war, leader) if leader else []
    aboard = min(len(column), len(ships) * war.rules.sea.capacity)
    courses = voyages.within_reach(war, start, leader.points if leader else None)
    for *_, to in _likeliest_first(war, leader, list(courses)):
        order = Sail(leader.name, to=to) if leader else Sail(origin=start, to=to)
        group = _VOYAGES if leader else war.map.area[to].theater
        fullest = replace(order, troops=(Pick(aboard),)) if aboard < len(column) else order
        if facts := _voyage_facts(war, fullest):
            then = partial(_voyage_variants, war, order, len(column), len(ships))
            yield _journey(order, "voyage", facts, then, group, complete=fullest is order)
        elif column and (facts := _voyage_facts(war, alone := replace(order, troops=()))):
            yield _journey(alone, "voyage", facts | {"alone": True}, None, group)


def _voyage_facts(war: War, order: Sail) -> dict[str, object] | None:
    """None if the voyage would be refused."""
    try:
        leader, units, path = voyages.plan(war, order)
    except Illegal:
        return None
    troops = [unit for unit in units if unit.kind != "fleet"]
    return _prospects(war, leader, troops, path[-1]) | {
        "cost": voyages.cost_of(war, path, laden=bool(troops)) if leader else None,
        "exposed": bool(troops) and not voyages.is_sheltered(war, path),
    }


def _voyage_variants(war: War, order: Sail, troops: int, ships: int) -> Iterator[Choice]:
    for number in range(troops - 1, -1, -1):
        fewer = replace(order, troops=(Pick(number),) if number else ())
        if _allows(voyages.plan, war, fewer):
            then = partial(_fewer_ships, war, fewer, ships) if number else None
            facts = {"number": number, "left": troops - number}
            yield _journey(fewer, "number", facts, then, _NUMBERS)
    yield from _fewer_ships(war, replace(order, troops=(Pick("all"),) if troops else ()), ships)


def _fewer_ships(war: War, order: Sail, ships: int) -> Iterator[Choice]:
    for number in range(ships - 1, 0, -1):
        fewer = replace(order, troops=(*(order.troops or ()), Pick(number, "fleet")))
        if _allows(voyages.plan, war, fewer):
            yield _journey(fewer, "ships", {"number": number, "of": ships}, None, _FLEETS)


def _likeliest_first(war: War, leader: Leader | None, paths: list[Path]) -> list[Path]:
    """An army seeks the enemy, and any other force its friends. The nearer come first."""
    enemy = enemy_of(war.side)
    friends = {x.area for x in war.leaders(war.side)}
    ranks = [friends, war.fielded(war.side)]
    if leader and forces.column(war, leader):
        cities = {city for city in war.map.cities if war.holds(enemy, city)}
        ranks = [war.fielded(enemy), cities, *ranks]
    return sorted(paths, key=lambda path: [path[-1] not in rank for rank in ranks])


def _prospects(war: War, leader: Leader | None, units: list[Unit], area: str) -> dict[str, object]:
    """What a force would find there, and how it would fare against any enemy in the field."""
    side, enemy, rules = war.side, enemy_of(war.side), war.rules.battle
    foes, wins = war.units(enemy, area, "field"), None
    if foes and units:
        there = odds.might(rules, war.army(side, area), war.commander(side, area))
        ours = odds.might(rules, units, leader).plus(there)
        wins = odds.percent(odds.battle(ours, odds.might_at(war, enemy, area)))
    return {
        "to": area,
        "foes": len(foes),
        "wins": wins,
        "friends": len(war.army(side, area)),
        "city": "enemy" if war.holds(enemy, area) else "neutral" if war.is_neutral(area) else None,
    }


def _journey(
    order: Journey,
    says: str,
    facts: Mapping[str, object],
    then: Callable[[], Iterator[Choice]] | None,
    group: str,
    *,
    complete: bool = True,
) -> Choice:
    return Choice(str(order), says, facts, complete, then, group, order.to, order.leader or "")


def _allows(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Illegal:
        return False
    return True
