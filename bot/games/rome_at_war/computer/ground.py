"""The computer's choice of ground: where each unit strikes best and is struck least."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.sides import Side, enemy_of
from bot.games.rome_at_war import odds, retreats, routes
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.worth import fails, stake, worth
from bot.games.rome_at_war.field import Route
from bot.games.rome_at_war.grid import COMPASS, Area, Facing, distance, is_ahead, nearness, shifted
from bot.games.rome_at_war.pieces import Unit, strength_of
from bot.games.rome_at_war.war import War

# All in steps.
_CAUTION = 0.65
"""The weight of a blow that the enemy may strike, beside one that is struck now."""
_CAUTION_IN_LINE = 0.3
"""The same for heavy infantry, whose neighbours share the blows."""
_PULL = 0.12
_PULL_WHEN_WAITING = 0.02
_PULL_WHEN_LOSING = 0.25
_PULL_OF_AN_OBJECTIVE = 0.8
_SHOULDER = 0.2
_ASTRAY = 0.5
_FACING_AWAY = 0.3
_INERTIA = 0.02
_CHASING_HORSE = 0.4


@dataclass(frozen=True)
class Menace:
    """An enemy unit that could attack in its next activation."""

    unit: Unit
    reach: int
    hits: float
    likelihood: float


class Survey:
    """The field as one side sees it, for the length of a message."""

    def __init__(self, war: War, side: Side) -> None:
        self.war, self.side = war, side
        self.posts = aims.posts(war, side)
        self.pull = _PULL
        if any(unit.side == side for unit in war.position.awaited):
            self.pull = _PULL_WHEN_WAITING
        elif aims.is_a_race(war) or not aims.is_winning(war, side):
            self.pull += _PULL_WHEN_LOSING * (0.4 + aims.lateness(war))
        self.settled: list[Unit] = []
        """Units that have moved, and so are in place to attack."""
        self.waiting: list[Unit] = []
        self.menaces = [
            self._menace(foe) for foe in war.army(enemy_of(side)) if war.in_command(foe)
        ]

    def _menace(self, foe: Unit) -> Menace:
        war, arm = self.war, self.war.arm(foe)
        reach = arm.move + 1
        hits = foe.strength * (1 + arm.charge_multiplier) / 2 / odds.SIDES_OF_A_DIE
        rivals = sum(distance(foe.area, unit.area) <= reach for unit in war.army(self.side))
        likelihood = 1 / max(1, rivals) ** 0.5
        if foe.area in war.field.contact(foe.side):
            likelihood /= 2
        return Menace(foe, reach, hits, likelihood)

    def best_route(self, unit: Unit, anchor: Area | None, *, crowding: bool = True) -> Route:
        """`anchor` is where its leader will be."""
        war, site = self.war, Site(self, unit, anchor)
        open_routes = (
            route
            for route in routes.reach(war, unit)
            if not crowding or route.end not in war.field.holder or war.has_room(route.end, unit)
        )

        def merit(route: Route) -> float:
            support = _SHOULDER * site.shoulders(route.end, route.facing) if route.facing else 0
            return site.value(route.end, route.facing) + support - _INERTIA * bool(route.cost)

        return max(open_routes, key=merit)


class Site:
    """How one unit values each area and facing."""

    def __init__(self, survey: Survey, unit: Unit, anchor: Area | None) -> None:
        war = survey.war
        self._survey, self._war, self._unit, self._anchor = survey, war, unit, anchor
        leader = war.leader(unit.formation)
        self._range = leader.ratings.range if leader else 0
        self._quarry = aims.quarry(war, unit)
        self._goal, self._near, self._pull = aims.heading(war, unit, self._quarry), 0, survey.pull
        self._pull *= 1.5 if unit.facing else 1
        if unit.name in survey.posts:
            (self._goal, self._near), self._pull = survey.posts[unit.name], _PULL_OF_AN_OBJECTIVE
        self._contact = war.field.contact(unit.side)
        self._may_attack = unit.name not in war.activity.stragglers
        self._caution = (_CAUTION_IN_LINE if unit.facing else _CAUTION) * stake(war, [unit])
        self._breaks = fails(unit.morale)
        span = war.arm(unit).move
        self._menaces = [
            (m, m.hits * (self._breaks if retreats.outruns(war, unit, [m.unit]) else 1))
            for m in survey.menaces
            if distance(m.unit.area, unit.area) <= m.reach + span
        ]
        self._gains: dict[tuple[Area, bool], float] = {}

    def value(self, area: Area, facing: Facing | None) -> float:
        value = self.bearing(area, facing) - self._caution * self.danger(area, facing)
        if self._anchor and (beyond := distance(area, self._anchor) - self._range) > 0:
            value -= _ASTRAY + self._pull * beyond
        if area in self._contact and self._may_attack:
            foes = self._war.field.foes(self._unit.side, area)
            ahead = (foe for foe in foes if not facing or is_ahead(area, facing, foe))
            value += max((self._gain(area, facing, foe) for foe in ahead), default=0)
        return value

    def bearing(self, area: Area, facing: Facing | None) -> float:
        """The part of its value that is nearness to its goal, and facing that way."""
        far, across = nearness(area, self._goal)
        value = -self._pull * (far + across / 4 if far > self._near else 0)
        if facing:
            watched = self._quarry if far < 3 else self._goal
            value -= _FACING_AWAY * (area != watched and not is_ahead(area, facing, watched))
        return value

    def _gain(self, area: Area, facing: Facing | None, target: Area) -> float:
        """What it adds to the attack on a target, which depends only on whether it has a flank."""
        war, foes = self._war, self._war.field.at(target)
        key = target, any(foe.is_flanked_from(area) for foe in foes)
        if key not in self._gains:
            there = replace(self._unit, area=area, facing=facing)
            party = [
                unit
                for unit in self._survey.settled
                if distance(unit.area, target) == 1 and not unit.is_flanked_from(target)
            ]
            helpers = sum(
                distance(unit.area, target) <= war.arm(unit).move for unit in self._survey.waiting
            )
            share = 1 if party or not helpers else 0.7
            gain = worth(war, "assault", [*party, there], foes, share)
            gain -= max(0, worth(war, "assault", party, foes))
            shot = worth(war, "shot", [there], foes) if war.arm(there).light else 0
            if facing and all(foe.is_cavalry for foe in foes):
                gain *= _CHASING_HORSE
            self._gains[key] = max(0, gain * (0.8 if party else 1), shot)
        return self._gains[key]

    def danger(self, area: Area, facing: Facing | None) -> float:
        """The steps that the enemy should gain by attacking it there."""
        blows = chance = 0.0
        mates = [unit for unit in self._survey.settled if unit.area == area]
        answer = strength_of([self._unit, *mates]) / odds.SIDES_OF_A_DIE
        for menace, hits in self._menaces:
            if (far := distance(menace.unit.area, area)) <= menace.reach:
                weight = 0.7 if far == 1 else menace.likelihood * (1 - far / (2 * menace.reach))
                flanks = facing and not is_ahead(area, facing, menace.unit.area)
                blows += weight * hits * (1.6 if flanks else 1)
                chance += weight
        if not chance:
            return 0
        chance = min(1, chance)
        breaks = fails(self._unit.morale + self._war.data.terrain[area].morale)
        return max(0, min(self._unit.steps, blows + breaks * chance) - answer * chance)

    def shoulders(self, area: Area, facing: Facing) -> int:
        """Its neighbours in line."""
        east, south = COMPASS[facing]
        beside = (shifted(area, (south, east), hand) for hand in (1, -1))
        stacks = self._war.field.stacks
        return sum(
            other.facing == facing and other.side == self._unit.side and other is not self._unit
            for place in beside
            for other in stacks.get(place or "", ())
        )
