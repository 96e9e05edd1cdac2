"""Rule 4.2 as choices: who acts, and then all that he can do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.engine.choices import Choice
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.hannibal import (
    chances,
    defence,
    detachments,
    fleets,
    forces,
    impetuosity,
    journeys,
    marches,
    odds,
    recruiting,
    sieges,
)
from bot.games.hannibal.orders import (
    Assault,
    Attack,
    AttackFleet,
    Done,
    Drop,
    Levy,
    PickUp,
    Promote,
)
from bot.games.hannibal.position import Leader
from bot.games.hannibal.troops import Pick
from bot.games.hannibal.war import War


def choices(war: War) -> Iterator[Choice]:
    """Each leader or force that can still do something, and the orders that need neither."""
    owed = impetuosity.duties(war)
    bound = war.position.turn.bound if owed else None
    for leader in sorted(war.leaders(war.side), key=lambda leader: leader.name != bound):
        then = partial(_duties if leader.name == bound else _actions, war, leader)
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
        if journeys.allows(check, war, leader):
            yield _on_the_spot(leader, order, "recruit", says, cost=points)
    yield from journeys.by_land(war, leader, leader.area)
    yield from journeys.by_sea(war, leader, leader.area)
    if leader.post == "field" and journeys.allows(marches.check_free, war, leader):
        yield from _detachments(war, leader)


def _detachments(war: War, leader: Leader) -> Iterator[Choice]:
    """Rule 8.1: how many he is to leave, or to take of those whom he finds here."""
    name, leads = leader.name, len(forces.column(war, leader))
    own, others = map(len, detachments.own_and_others(war, leader))

    def drops() -> Iterator[Choice]:
        for n in range(1, leads + 1):
            order = Drop(name, troops=(Pick(n),))
            yield _on_the_spot(leader, order, "", "drop_some", number=n, leads=leads - n)

    def pick_ups() -> Iterator[Choice]:
        for n in range(others, 0, -1):
            order = PickUp(name, troops=(Pick(n),))
            yield _on_the_spot(leader, order, "", "pick_up_some", number=n, leads=own + n)

    choice = partial(Choice, facts={"area": leader.area}, place=leader.area, heading="troops")
    if leads:
        yield choice(f"drop with {name}", "drop", then=drops)
    # Before he has marched or left anybody, to pick up some is only to leave the others.
    if others and (own or others > leads):
        yield choice(f"pick up with {name}", "pick_up", then=pick_ups)


def _duties(war: War, leader: Leader) -> Iterator[Choice]:
    """Rule 5.4: he goes with all his force, so a march has no variants."""
    drafts = set(map(str, impetuosity.duties(war)))
    for choice in _actions(war, leader):
        if choice.draft in drafts:
            yield replace(choice, then=None)


def _fights(war: War, leader: Leader) -> Iterator[Choice]:
    area, cost = leader.area, war.rules.actions
    if journeys.allows(defence.check_attack, war, leader):
        ours = chances.gathered(war, war.side, area)
        theirs = chances.in_the_field(war, enemy_of(war.side), area)
        wins = odds.percent(chances.battle(war.rules.battle, ours, theirs))
        facts = {"foes": len(theirs.units), "cost": cost.battle, "wins": wins}
        yield _on_the_spot(leader, Attack(leader.name), "attack", "attack", **facts)
    if journeys.allows(sieges.check_assault, war, leader):
        for times in range(sieges.assaults_left(war, leader), 0, -1):
            falls = sieges.Storm(leader.name, times).brief(war).falls
            order = Assault(leader.name, area, times)
            yield _on_the_spot(
                leader, order, "attack", "assault", city=area, times=times, falls=falls
            )


def _on_the_spot(leader: Leader, order: Order, heading: str, says: str, **facts: object) -> Choice:
    return Choice(
        str(order),
        says,
        facts,
        complete=True,
        heading=heading,
        place=leader.area,
        piece=leader.name,
    )


def _sea_fight(war: War, area: str) -> Choice:
    ours, theirs = fleets.ready(war, war.side, area), war.fleets(enemy_of(war.side), area)
    wins = odds.percent(fleets.chance(war, ours, theirs))
    facts = {"area": area, "wins": wins}
    return Choice(str(AttackFleet(area)), "attack_fleet", facts, complete=True, place=area)


def _unled(war: War) -> Iterator[Choice]:
    """S7 and S8: armies and then squadrons. Those far from any leader come first, by size."""
    led = {leader.area for leader in war.leaders(war.side)}
    idle = forces.at_hand((unit for unit in war.position.units if unit.side == war.side), None)
    for verb, afloat, ways in (("move", False, journeys.by_land), ("sail", True, journeys.by_sea)):
        areas = [unit.area for unit in idle if (unit.kind == "fleet") == afloat]
        for area in sorted(set(areas), key=lambda area: (area in led, -areas.count(area), area)):
            if any((then := partial(ways, war, None, area))()):
                facts = {"area": area, "units": areas.count(area), "afloat": afloat}
                draft = f"{verb} from {area}"
                yield Choice(draft, "unled", facts, then=then, heading="unled", place=area)
