"""Marches and voyages as choices: every destination, and then other numbers and other ways."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain

from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.routes import Path
from bot.engine.sides import enemy_of
from bot.games.hannibal import chances, forces, marches, odds, voyages
from bot.games.hannibal.marches import Roads
from bot.games.hannibal.orders import Journey, Move, Sail
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick, count, sorts
from bot.games.hannibal.war import War


def by_land(war: War, leader: Leader | None, start: str) -> Iterator[Choice]:
    order = Move(leader.name, to=start) if leader else Move(origin=start, to=start)
    try:
        units = marches.marchers(war, order, leader, start)
    except Illegal:
        return
    roads = Roads(war, start, leader, armed=bool(units))
    paths = _likeliest_first(war, leader, roads.destinations())
    for via, path in chain((((), path) for path in paths), roads.past_neutrals(paths)):
        march = replace(order, to=path[-1], via=via)
        facts = _march_facts(war, leader, path) | _prospects(war, leader, units, path[-1])
        if leader and marches.cost_of(war, path) + war.rules.actions.battle > leader.points:
            facts["wins"] = None  # He could not pay for the attack.
        then = partial(_march_variants, war, march, leader, units)
        yield _journey(march, "march", facts, then, theater=war.map.area[march.to].theater)


def _march_facts(war: War, leader: Leader | None, path: Path) -> dict[str, object]:
    hostile = war.fielded(enemy_of(war.side))
    return {
        "cost": marches.cost_of(war, path) if leader else None,
        "alps": marches.crosses_alps(war, path),
        "barred_at": next((area for area in path[1:-1] if area in hostile), None),
        "neutral": next(filter(war.is_neutral, path[1:-1]), None),
    }


def _march_variants(
    war: War, order: Move, leader: Leader | None, units: list[Unit]
) -> Iterator[Choice]:
    for number in range(len(units) - 1, -1, -1):
        fewer = replace(order, troops=(Pick(number),) if number else ())
        # Whoever marches takes the same road, so only a leader with nobody can be refused.
        if number or allows(marches.plan, war, fewer):
            facts = {"number": number, "left": len(units) - number}
            yield _journey(fewer, "number", facts, None, "number")
    kinds = dict.fromkeys(unit.kind for unit in units)
    for kind in kinds if len(kinds) > 1 else ():
        facts, pick = {"number": count(units, kind)}, (Pick("all", kind),)
        yield _journey(replace(order, troops=pick), "only", facts | {"kind": kind}, None, "kind")
        yield _journey(replace(order, leaving=pick), "all_but", {"kind": kind}, None, "kind")
    yield from _by_grade(war, marches.plan, order, units)
    if leader and not order.via:
        for via, path in Roads(war, leader.area, leader, armed=bool(units)).detours(order.to):
            detour = replace(order, via=via)
            then = partial(_march_variants, war, detour, leader, units) if units else None
            yield _journey(
                detour, "way", {"via": via} | _march_facts(war, leader, path), then, "way"
            )


def _by_grade(
    war: War, plan: Callable[..., object], order: Journey, units: list[Unit]
) -> Iterator[Choice]:
    """Leaving so many of one sort of unit, and then of a later sort, until any mixture is made."""

    def leaving(order: Journey, left: list[Pick]) -> Iterator[Choice]:
        for n, sort in enumerate(left, start=1):
            for number in range(1, sum(map(sort.fits, units)) + 1):
                pick = replace(sort, amount=number)
                if allows(plan, war, fewer := replace(order, leaving=(*order.leaving, pick))):
                    facts = {"pick": str(pick), "also": bool(order.leaving)}
                    yield _journey(fewer, "leaving", facts, partial(leaving, fewer, left[n:]))

    if len(found := sorts(units)) > 1 and any((then := partial(leaving, order, found))()):
        yield Choice(f"{order} leaving", "by_grade", then=then, place=order.to, heading="kind")


def by_sea(war: War, leader: Leader | None, start: str) -> Iterator[Choice]:
    if not (ships := forces.at_hand(war.fleets(war.side, start), leader)):
        return
    column = forces.column(war, leader) if leader else []
    aboard = min(len(column), len(ships) * war.rules.sea.capacity)
    courses = voyages.within_reach(war, start, leader.points if leader else None)
    for *_, to in _likeliest_first(war, leader, list(courses)):
        order = Sail(leader.name, to=to) if leader else Sail(origin=start, to=to)
        heading, theater = ("by_sea", "") if leader else ("", war.map.area[to].theater)
        fullest = replace(order, troops=(Pick(aboard),)) if aboard < len(column) else order
        if facts := _voyage_facts(war, fullest):
            then = partial(_voyage_variants, war, order, column, len(ships))
            yield _journey(
                order, "voyage", facts, then, heading, theater, complete=fullest is order
            )
        elif column and (facts := _voyage_facts(war, alone := replace(order, troops=()))):
            yield _journey(alone, "voyage", facts | {"alone": True}, None, heading, theater)


def _voyage_facts(war: War, order: Sail) -> dict[str, object] | None:
    """None if the voyage would be refused."""
    try:
        leader, units, path = voyages.plan(war, order)
    except Illegal:
        return None
    troops = [unit for unit in units if unit.kind != "fleet"]
    return _prospects(war, leader, troops, path[-1]) | _course_facts(war, leader, units, path)


def _course_facts(
    war: War, leader: Leader | None, units: list[Unit], path: Path
) -> dict[str, object]:
    laden = count(units, "fleet") < len(units)
    return {
        "cost": voyages.cost_of(war, path, laden=laden) if leader else None,
        "exposed": laden and not voyages.is_sheltered(war, path),
    }


def _voyage_variants(war: War, order: Sail, column: list[Unit], ships: int) -> Iterator[Choice]:
    troops = len(column)
    for number in range(troops - 1, -1, -1):
        fewer = replace(order, troops=(Pick(number),) if number else ())
        if allows(voyages.plan, war, fewer):
            then = partial(_ships_and_courses, war, fewer, ships) if number else None
            facts = {"number": number, "left": troops - number}
            yield _journey(fewer, "number", facts, then, "number")
    yield from _by_grade(war, voyages.plan, order, column)
    yield from _fewer_ships(war, replace(order, troops=(Pick("all"),) if troops else ()), ships)
    yield from _courses(war, order)


def _ships_and_courses(war: War, order: Sail, ships: int) -> Iterator[Choice]:
    yield from _fewer_ships(war, order, ships)
    yield from _courses(war, order)


def _courses(war: War, order: Sail) -> Iterator[Choice]:
    """Each other course that calling at one port would give, such as round an enemy fleet."""
    try:
        leader, _, usual = voyages.plan(war, order)
    except Illegal:
        return
    known = {usual}
    for *_, port in voyages.within_reach(war, usual[0], leader.points if leader else None):
        detour = replace(order, via=(port,))
        with suppress(Illegal):
            _, units, path = voyages.plan(war, detour)
            if path not in known and len(set(path)) == len(path):
                known.add(path)
                facts = {"via": port} | _course_facts(war, leader, units, path)
                yield _journey(detour, "course", facts, None, "way")


def _fewer_ships(war: War, order: Sail, ships: int) -> Iterator[Choice]:
    for number in range(ships - 1, 0, -1):
        fewer = replace(order, troops=(*(order.troops or ()), Pick(number, "fleet")))
        if allows(voyages.plan, war, fewer):
            yield _journey(fewer, "ships", {"number": number, "of": ships}, None, "fleets")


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
        ours = chances.gathered(war, side, area, chances.Army(units, leader))
        wins = odds.percent(chances.battle(rules, ours, chances.in_the_field(war, enemy, area)))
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
    heading: str = "",
    theater: str = "",
    *,
    complete: bool = True,
) -> Choice:
    piece = order.leader or ""
    return Choice(str(order), says, facts, complete, then, theater, order.to, piece, heading)


def allows(check: Callable[..., object], *arguments: object) -> bool:
    """Whether a rule's own check passes."""
    try:
        check(*arguments)
    except Illegal:
        return False
    return True
