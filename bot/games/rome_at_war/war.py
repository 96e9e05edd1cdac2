"""A battle in play, and the questions about it that every chapter asks."""

from collections.abc import Iterable
from typing import Literal

from bot.engine import steps
from bot.engine.play import Play
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.engine.view import Arrow
from bot.games.rome_at_war.data import Arm, Data, Rules
from bot.games.rome_at_war.field import Field
from bot.games.rome_at_war.grid import SQUARE, Area, distance
from bot.games.rome_at_war.pieces import Leader, Unit, names_of, strength_of
from bot.games.rome_at_war.position import Activity, Position


class War(Play[Position, Data]):
    @property
    def rules(self) -> Rules:
        return self.data.rules

    @property
    def field(self) -> Field:
        return self.position.field

    @property
    def activity(self) -> Activity:
        assert self.position.activity
        return self.position.activity

    def arm(self, unit: Unit) -> Arm:
        return self.data.rules.arms[unit.kind]

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.position.units if unit.side == side]

    def units(self, names: Iterable[str]) -> list[Unit]:
        """Those of them that are on the field."""
        units = self.field.units
        return [units[name] for name in names if name in units]

    def troops(self, name: str) -> list[Unit]:
        """What is on the field of a leader's formation, a body of troops or a unit."""
        return self.units(self.data.members[name])

    def titles(self, units: Iterable[Unit]) -> tuple[str, ...]:
        """The bodies of troops to which they belong."""
        names = set(names_of(units))
        return tuple(t for t in self.data.troops if names.intersection(self.data.members[t]))

    def leaders(self, side: Side) -> list[Leader]:
        return [leader for leader in self.position.leaders if leader.side == side]

    def leader(self, name: str) -> Leader | None:
        return next((leader for leader in self.position.leaders if leader.name == name), None)

    def leader_with(self, unit: Unit) -> Leader | None:
        """Rule 3.5: of several in its area, only the best counts."""
        beside = [
            x
            for x in self.position.leaders
            if (x.area == unit.area or x.escort == unit.name) and x.side == unit.side and x.escort
        ]
        return max(beside, key=lambda leader: leader.ratings.tactical) if beside else None

    def in_command(self, unit: Unit) -> bool:
        """Rule 4.6 (S13): range is counted across any corner."""
        leader = self.leader(unit.formation)
        if not leader or not leader.area:
            return False
        return distance(leader.area, unit.area) <= leader.ratings.range

    def has_room(self, area: Area, *units: Unit, leaving: Iterable[Unit] = ()) -> bool:
        """Rule 2.3: whether these units could stand there, once others have left."""
        stack = {*self.field.stacks.get(area, ())}.difference(leaving).union(units)
        if any(unit.side != units[0].side for unit in stack):
            return False
        return sum(self.arm(unit).stacking for unit in stack) <= self.rules.movement.stacking

    def require_room(self, area: Area, *units: Unit, leaving: Iterable[Unit] = ()) -> None:
        unit = units[-1]
        if self.field.holder.get(area, unit.side) != unit.side:
            raise Illegal("2.3", "enemy_holds", unit=unit.name, area=area)
        if not self.has_room(area, *units, leaving=leaving):
            staying = [each for each in self.field.at(area) if each not in leaving]
            others = names_of([*staying, *units[:-1]])
            raise Illegal("2.3", "no_room", unit=unit.name, area=area, others=others)

    def area_of(self, place: str) -> Area:
        """An order names an area by itself, by a landmark, or by a piece that is there."""
        if place in SQUARE:
            return place
        if place in self.data.landmarks:
            return self.data.landmarks[place]
        if (leader := self.leader(place)) and leader.area:
            return leader.area
        areas = sorted({unit.area for unit in self.troops(place)})
        if not areas:
            raise Illegal("1.2", "not_on_field", name=place)
        if len(areas) > 1:
            raise Illegal("1.2", "in_several_areas", name=place, areas=areas)
        return areas[0]

    def mark(self, side: Side, kind: Literal["march", "charge", "retreat"], *path: Area) -> None:
        """Draw a move on this activation's map."""
        if len(path) > 1 and (arrow := Arrow(side, kind, path)) not in self.position.arrows:
            self.position.arrows.append(arrow)


class Procedure(steps.Procedure[War]):
    pass


class Question(steps.Question[War]):
    side: Side

    def routine(self, war: War) -> steps.Situation:
        """For a small choice that is not worth a wait: either doctrine takes the default."""
        ours, theirs = (strength_of(war.army(side)) for side in (self.side, enemy_of(self.side)))
        return steps.Situation(dict.fromkeys(("cautious", "bold"), self.default(war)), ours, theirs)
