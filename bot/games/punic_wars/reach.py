"""The choices of a leader's march or voyage: every place that he can reach, then with how many."""

from collections.abc import Iterator
from functools import cache, partial

from bot.engine.choices import Choice
from bot.engine.routes import Path
from bot.engine.sides import enemy_of
from bot.games.punic_wars import columns, control, marches, voyages
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Move, Sail
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War


def by_land(war: War, leader: Leader) -> Iterator[Choice]:
    """Nearest first. Of the places that an enemy would stop him short of, only settlements."""
    if leader.beaten or columns.is_shut_in(war, leader):
        return
    usual, most = columns.column(war, leader), columns.at_hand(war, leader)
    roads = cache(partial(marches.Roads, war, leader))
    gates = [leader.hex] if leader.post == "walls" else []
    reach = cache(lambda points: {*gates, *roads(points).within_reach()})

    def arrival(goal: Hex, points: int) -> Path | None:
        if goal not in reach(points):
            return None
        path = marches.plan(war, leader, roads(points), [goal])
        return path if roads(points).as_far_as_halt(path) == path else None

    def numbers(goal: Hex) -> Iterator[Choice]:
        for points in range(most, -1, -1):
            if points != usual and (path := arrival(goal, points)):
                order = Move(leader.name, to=war.map.name(goal), troops=points)
                cost = roads(points).costs_along(path)[-1]
                left = columns.left_behind(war, leader, points)
                facts = {"points": points, "left": left, "cost": cost}
                yield Choice(str(order), "march_with", facts, complete=True, place=goal)

    # More troops can pass enemies who would stop fewer, so all that he has go farthest.
    for goal in (*gates, *roads(most).within_reach()):
        if path := (usual_path := arrival(goal, usual)) or arrival(goal, most):
            facts = {
                "cost": roads(most).costs_along(path)[-1],
                "alps": bool(most) and marches.risks_the_alps(war, leader, path),
            }
            yield Choice(
                str(Move(leader.name, to=war.map.name(goal))),
                "come_out" if goal == leader.hex else "march",
                _site(war, goal) | facts,
                complete=usual_path is not None,
                then=partial(numbers, goal) if most else None,
                group=war.map.region_of[goal].name,
                place=goal,
                piece=leader.name,
            )
        elif goal in war.map.settlement_at and goal in reach(usual):
            yield _halted(war, leader, roads(usual), goal)


def _halted(war: War, leader: Leader, roads: marches.Roads, goal: Hex) -> Choice:
    """Rule 7.5: the march ends at the enemy who bars the road."""
    halt = roads.as_far_as_halt(marches.plan(war, leader, roads, [goal]))[-1]
    return Choice(
        str(Move(leader.name, to=war.map.name(goal))),
        "halted",
        {"place": war.map.name(goal), "halt": war.map.name(halt)},
        complete=True,
        group=war.map.region_of[goal].name,
        place=halt,
        piece=leader.name,
    )


def by_sea(war: War, leader: Leader) -> Iterator[Choice]:
    """Nearest first. Where he cannot afford to embark and land, the ships can go empty."""
    if not (farthest := voyages.within_reach(war, leader, troops=0)):
        return
    laden = set(voyages.within_reach(war, leader))
    ships, usual = voyages.lading(war, leader, Sail(to=leader.hex))
    courses = voyages.Courses(war, leader, ships)
    for goal in farthest:
        order = Sail(leader.name, to=war.map.name(goal), troops=None if goal in laden else 0)
        troops = usual if goal in laden else 0
        path = courses.best(troops, [goal])
        facts = {
            "cost": voyages.cost_of(war.data, len(path) - 1, troops),
            "empty": goal not in laden,
        }
        yield Choice(
            str(order),
            "voyage",
            _site(war, goal) | facts,
            complete=True,
            then=partial(_cargoes, war, leader, goal)
            if goal in laden
            else partial(_squadrons, war, leader, goal, 0),
            heading="by_sea",
            group=war.map.region_of[goal].name,
            place=goal,
            piece=leader.name,
        )


def _cargoes(war: War, leader: Leader, goal: Hex) -> Iterator[Choice]:
    """How many troops go aboard. He may be able to afford the voyage only with none."""
    _, usual = voyages.lading(war, leader, Sail(to=goal))
    _, most = voyages.lading(war, leader, Sail(to=goal, troops="all"))
    if goal not in voyages.within_reach(war, leader, troops=most):
        most = 0
    for troops in _usual_first(usual, most):
        yield Choice(
            str(Sail(leader.name, to=war.map.name(goal), troops=troops)),
            "sail_with",
            {"points": troops, "left": columns.left_behind(war, leader, troops)},
            complete=True,
            then=partial(_squadrons, war, leader, goal, troops),
            place=goal,
        )


def _squadrons(war: War, leader: Leader, goal: Hex, troops: int) -> Iterator[Choice]:
    """Fewer ships than all, so long as the troops fit."""
    moored = war.free_for(leader, "sea")
    for ships in range(moored - 1, 0, -1):
        if (room := voyages.room(war, ships)) >= troops:
            order = Sail(leader.name, to=war.map.name(goal), troops=troops, ships=ships)
            facts = {"ships": ships, "left": moored - ships, "spare": room - troops}
            yield Choice(str(order), "sail_in", facts, complete=True, place=goal)


def _usual_first(usual: int, most: int) -> list[int]:
    return sorted(range(most, -1, -1), key=lambda points: points != usual)


def _site(war: War, hex: Hex) -> dict[str, object]:
    """What he would find there."""
    town = war.data.prizes.get(hex)
    hostile = town if town and not war.own_settlement(war.side, hex) else None
    return {
        "place": war.map.name(hex),
        "enemy": war.strength(enemy_of(war.side), hex, "field"),
        "defenders": control.defenders(war, hostile) if hostile else None,
    }
