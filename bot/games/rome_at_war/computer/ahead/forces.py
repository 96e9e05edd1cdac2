"""An army as it would stand under a plan, summed up area by area for the forecast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.sides import Side
from bot.games.rome_at_war import odds
from bot.games.rome_at_war.computer.ahead.masks import BIT, FRONT, Mask, around
from bot.games.rome_at_war.computer.ahead.trades import Blow, Defence, Speed
from bot.games.rome_at_war.computer.worth import fails
from bot.games.rome_at_war.grid import Area, Facing, distance
from bot.games.rome_at_war.pieces import Leader, Unit, largest, strength_of
from bot.games.rome_at_war.war import War

# What a leader's death costs, in steps.
_TACTICAL_POINT = 0.8
_COMMAND = 0.5
"""For an army commander's successor having a point less of initiative."""
_IRREPLACEABLE = 2
_POINT = 0.8
"""Of the score, which decides only the battles in which neither army breaks."""


class Post(NamedTuple):
    """Where a unit ends its move. A charger's is where he falls back to."""

    area: Area
    facing: Facing | None = None
    charges: Area | None = None
    flanks: bool = False
    """Whether the charge ends on a flank."""


@dataclass(eq=False)
class Stack:
    units: tuple[Unit, ...]
    leaders: tuple[Leader, ...]
    tactical: int
    defence: Defence
    dares: float
    """The chance that a daring attack from here goes in (6.7)."""
    shots: int
    rally: float
    """The chance that a step is restored here in recovery, if no enemy is next to it."""
    blows: dict[tuple[Unit, "Stack", bool, bool], tuple[Blow, float]] = field(default_factory=dict)


@dataclass
class Force:
    posts: Mapping[Unit, Post]
    stacks: dict[Area, Stack]
    fronts: dict[Area, Mask]
    """Of the areas that hold heavy infantry."""
    held: Mask
    zone: Mask
    """The areas that it holds or touches."""
    astray: set[Unit]


class Muster:
    """Sums up the stacks of one battle, and remembers them for the length of a question."""

    def __init__(self, war: War, *, supported: bool = False) -> None:
        """Attackers who are taken to be `supported` never check their own morale (6.7)."""
        self._war, self._may_balk = war, war.edition >= 2 and not supported
        self._stacks: dict[tuple[object, ...], Stack] = {}

    def as_it_stands(self, side: Side) -> Force:
        return self.force(side, posts_of(self._war, side), escorts_of(self._war, side))

    def force(self, side: Side, posts: Mapping[Unit, Post], escorts: Mapping[str, Unit]) -> Force:
        """`escorts` gives the unit of each of the side's leaders who is alive and on the field."""
        units: dict[Area, tuple[Unit, ...]] = {}
        leaders: dict[Area, tuple[str, ...]] = {}
        fronts, held = {}, 0
        for unit, (area, facing, _, _) in posts.items():
            units[area] = (*units.get(area, ()), unit)
            held |= BIT[area]
            if facing:
                fronts[area] = FRONT[area, facing]
        centres = {}
        for leader in self._war.leaders(side):
            at = posts[escorts[leader.name]].area if leader.name in escorts else leader.area
            centres[leader.name] = at, leader.ratings.range
            if at and leader.name in escorts:
                leaders[at] = (*leaders.get(at, ()), leader.name)
        astray = set()
        for unit, post in posts.items():
            at, span = centres.get(unit.formation, (None, 0))
            if not at or distance(at, post.area) > span:
                astray.add(unit)
        stacks = {area: self._stack(area, units[area], leaders.get(area, ())) for area in units}
        return Force(posts, stacks, fronts, held, around(held), astray)

    def blow(
        self, unit: Unit, own: Stack, target: Stack, flanks: bool, charges: bool
    ) -> tuple[Blow, float]:
        """Its part in an attack, and the steps that it would gain by shooting instead (9.3)."""
        if known := target.blows.get(key := (unit, own, flanks, charges)):
            return known
        arm, led = self._war.arm(unit), own.tactical if unit is own.units[0] else 0
        faces = self._faces(any(self._has_edge(unit, foe) for foe in target.units))
        blow = Blow(
            unit.name,
            unit.strength,
            own.dares if self._may_balk else 1,
            (unit.strength + led) * faces,
            (unit.strength + led) * self._faces(True) * flanks,
            arm.charge_multiplier * charges,
            own.defence.steps,
            own.defence.leader,
            self._speed(unit),
            self._faces(any(self._has_edge(foe, unit) for foe in target.units)),
        )
        shot = ((_half(unit) + led) * faces - target.shots) / odds.SIDES_OF_A_DIE
        return target.blows.setdefault(key, (blow, shot * arm.light))

    def _stack(self, area: Area, units: tuple[Unit, ...], names: tuple[str, ...]) -> Stack:
        ground = self._war.data.terrain[area].morale
        if (key := (units, names, ground)) not in self._stacks:
            leaders = tuple(filter(None, map(self._war.leader, names)))
            self._stacks[key] = self._summed(units, leaders, ground)
        return self._stacks[key]

    def _summed(self, units: tuple[Unit, ...], leaders: tuple[Leader, ...], ground: int) -> Stack:
        war, tactical = self._war, max((x.ratings.tactical for x in leaders), default=0)
        light = [unit for unit in units if war.arm(unit).light]
        morale = largest(units).morale + tactical + ground
        holds, dares = 1 - fails(morale), 1 - fails(morale - war.rules.combat.daring)

        def dice(halved: list[Unit]) -> int:
            each = (_half(u) if u in halved else u.strength for u in units)
            return tactical + sum(each)

        defence = Defence(
            sum(unit.steps for unit in units),
            strength_of(units),
            dice([]),
            dice([unit for unit in units if unit.facing]),
            dice(light),
            holds,
            sum(map(self._price, leaders)),
            min(map(self._speed, units)),
            any(war.arm(unit).charge_range for unit in units),
        )
        shots = tactical + sum(map(_half, light)) if light else 0
        worn = bool(leaders) and any(unit.steps < unit.full_steps for unit in units)
        return Stack(units, leaders, tactical, defence, dares, shots, holds * worn)

    def _price(self, leader: Leader) -> float:
        formation = self._war.data.formations[leader.name]
        price = _TACTICAL_POINT * min(1, leader.ratings.tactical)
        if not formation.under and not leader.successor:
            price += _COMMAND + _POINT * self._war.rules.victory.commander
            price += _IRREPLACEABLE * formation.irreplaceable
        return price

    def _speed(self, unit: Unit) -> Speed:
        return self._war.arm(unit).move, self._war.arm(unit).light

    def _has_edge(self, unit: Unit, foe: Unit) -> bool:
        """Rule 6.1, flanks apart."""
        return bool(odds.edge(self._war, unit, [replace(foe, facing=None)]))

    def _faces(self, has_edge: bool) -> int:
        """How many faces of a die hit."""
        combat = self._war.rules.combat
        return max(0, odds.SIDES_OF_A_DIE + 1 - combat.hits_on + combat.bonus * has_edge)


def posts_of(war: War, side: Side) -> dict[Unit, Post]:
    return {unit: Post(unit.area, unit.facing) for unit in war.army(side)}


def escorts_of(war: War, side: Side) -> dict[str, Unit]:
    units = war.field.units
    return {x.name: units[x.escort] for x in war.leaders(side) if x.escort and x.escort in units}


def _half(unit: Unit) -> int:
    return max(1, unit.strength // 2)
