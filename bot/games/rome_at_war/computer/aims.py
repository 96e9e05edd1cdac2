"""What the scenario asks of each of the computer's units, and how hard its army must press."""

from bot.engine.sides import CARTHAGE, SIDES, Side, enemy_of
from bot.games.rome_at_war import victory
from bot.games.rome_at_war.grid import EDGES, SQUARE, Area, distance, nearness
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

_RALLY_TURNS = 3
"""How long before the end a unit is sent to an objective."""
_BARS_THE_ROAD = 3
"""How near the enemy's heavy infantry must be, for a column to turn and fight it."""


def is_winning(war: War, side: Side, without: int = 0) -> bool:
    """Even `without` so many of its points."""
    lead = victory.score(war, side).total - without - victory.score(war, enemy_of(side)).total
    return lead > 0 or (lead == 0 and side == CARTHAGE)


def is_safely_ahead(war: War, side: Side) -> bool:
    """Ground that must only be kept clear is not counted: one rider can spoil it at the last."""
    clear = (o for o in war.data.scenario.objectives if (o.side, o.by) == (side, "clears"))
    return is_winning(war, side, without=sum(o.points for o in clear if victory.is_met(war, o)))


def lateness(war: War) -> float:
    return war.position.turn / war.data.scenario.turns


def way_out(war: War, side: Side) -> list[Area]:
    """The areas from which its units score by leaving."""
    way = war.data.scenario.armies[side].exit
    return (
        [area for edge in way.edges for area in EDGES[edge]] if way and way.points_per_step else []
    )


def is_a_race(war: War) -> bool:
    """Whether an army scores by leaving, so that neither can afford to wait."""
    return any(way_out(war, side) for side in SIDES)


def posts(war: War, side: Side) -> dict[str, tuple[Area, int]]:
    """Late in the day, the unit best placed for each objective, with its landmark and radius."""
    found: dict[str, tuple[Area, int]] = {}
    late = war.data.scenario.turns - war.position.turn < _RALLY_TURNS
    for objective in war.data.scenario.objectives if late else ():
        at = war.data.landmarks[objective.landmark]
        if objective.side != side or objective.by == "holds":
            units = sorted(
                war.army(side),
                key=lambda u: (
                    max(0, distance(u.area, at) - objective.within) / war.arm(u).move,
                    -u.steps,
                ),
            )
            found |= {unit.name: (at, objective.within) for unit in units[: 1 + objective.within]}
    return found


def quarry(war: War, unit: Unit) -> Area:
    """Where it is bound: the way out, or else the enemy whom it is best fitted to fight."""
    foes = war.army(enemy_of(unit.side))
    if edge := way_out(war, unit.side):
        way = min(edge, key=lambda area: nearness(unit.area, area))
        if not (foes := [foe for foe in foes if _bars_the_road(foe, unit, way)]):
            return way
    wanted = [
        (war.data.landmarks[o.landmark], o.within)
        for o in war.data.scenario.objectives
        if o.side == unit.side
    ]

    def remoteness(foe: Unit) -> float:
        far, across = nearness(unit.area, foe.area)
        # Infantry cannot catch horse, and horse does best to leave infantry to the infantry.
        if unit.facing:
            unfit = 4 * foe.is_cavalry + 4 * (not foe.facing)
        else:
            unfit = 2 * bool(foe.facing) + 3 * (unit.is_cavalry and not foe.is_cavalry)
        prized = 4 * lateness(war) * any(distance(foe.area, at) <= near for at, near in wanted)
        return far + across / 4 + unfit - prized

    return min(foes, key=remoteness).area if foes else unit.area


def heading(war: War, unit: Unit, quarry: Area) -> Area:
    """Infantry cannot overtake a column that is bound for a way out, so it makes for its road."""
    edge = way_out(war, enemy_of(unit.side))
    if not edge or not unit.facing:
        return quarry
    way = min(edge, key=lambda area: nearness(quarry, area))
    ahead = [area for area in SQUARE if distance(quarry, area) < distance(unit.area, quarry)]
    return min(ahead, key=lambda area: nearness(area, way), default=quarry)


def _bars_the_road(foe: Unit, unit: Unit, way: Area) -> bool:
    near = distance(foe.area, unit.area) <= _BARS_THE_ROAD < distance(unit.area, way)
    return near and bool(foe.facing) and distance(foe.area, way) <= distance(unit.area, way)
