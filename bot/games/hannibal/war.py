"""A war in play, and the questions about it that every chapter asks."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.engine import steps
from bot.engine.play import Play
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.engine.view import Arrow
from bot.games.hannibal.areas import AreaMap
from bot.games.hannibal.data import Data, Grade, Kind, Rules
from bot.games.hannibal.position import Leader, Position, Post, Unit


class Party(Struct, frozen=True):
    """Those who are on a march or a voyage."""

    leader: str | None
    units: tuple[int, ...]


class War(Play[Position, Data]):
    @property
    def map(self) -> AreaMap:
        return self.data.map

    @property
    def rules(self) -> Rules:
        return self.data.rules

    @property
    def side(self) -> Side:
        """Whose turn it is."""
        return self.position.turn.side

    def capital(self, side: Side) -> str:
        return self.data.scenario.powers[side].capital

    def holds(self, side: Side, area: str) -> bool:
        """Whether the area has a city, and it is the side's."""
        return self.position.holder.get(area) == side

    def is_neutral(self, area: str) -> bool:
        return area in self.map.cities and area not in self.position.holder

    def units(self, side: Side, area: str, post: Post) -> list[Unit]:
        units = self.position.units
        return [u for u in units if u.area == area and u.side == side and u.post == post]

    def army(self, side: Side, area: str) -> list[Unit]:
        """Its land units there, inside the city and out."""
        units = self.position.units
        return [u for u in units if u.area == area and u.side == side and u.post != "sea"]

    def fleets(self, side: Side, area: str) -> list[Unit]:
        return [unit for unit in self.units(side, area, "sea") if unit.kind == "fleet"]

    def fielded(self, side: Side) -> set[str]:
        """The areas in which it has units in the field."""
        return {u.area for u in self.position.units if u.side == side and u.post == "field"}

    def faces_enemy(self, side: Side, area: str) -> bool:
        return bool(self.units(enemy_of(side), area, "field"))

    def opposed(self, side: Side, area: str) -> tuple[list[Unit], list[Unit]]:
        """Its units in the field there, and the enemy's."""
        return self.units(side, area, "field"), self.units(enemy_of(side), area, "field")

    def lodging(self, side: Side, area: str) -> Post:
        """Where newcomers stand: behind their own walls, if the enemy is outside."""
        return "city" if self.holds(side, area) and self.faces_enemy(side, area) else "field"

    def members(self, party: Party) -> list[Unit]:
        """Those of its units that are left."""
        return [unit for unit in self.position.units if unit.id in party.units]

    def enlist(
        self, side: Side, area: str, kind: Kind, grade: Grade, *, allied: bool = False
    ) -> Unit:
        self.position.last_id += 1
        post = "sea" if kind == "fleet" else self.lodging(side, area)
        unit = Unit(self.position.last_id, side, kind, grade, area, post, allied)
        self.position.units.append(unit)
        return unit

    def destroy(self, units: Iterable[Unit]) -> None:
        lost = set(units)
        self.position.units = [unit for unit in self.position.units if unit not in lost]

    def put(self, pieces: Iterable[Unit | Leader], area: str, post: Post) -> None:
        for piece in pieces:
            piece.area, piece.post = area, post

    def leaders(self, side: Side) -> list[Leader]:
        """The best first."""
        serving = (leader for leader in self.position.leaders if leader.side == side)
        return sorted(serving, key=lambda leader: -leader.factor)

    def leaders_at(self, side: Side, area: str, *posts: Post) -> list[Leader]:
        return [x for x in self.leaders(side) if x.area == area and (x.post in posts or not posts)]

    def commander(self, side: Side, area: str, *posts: Post) -> Leader | None:
        """Rule 6.1: a force fights under its best leader."""
        return next(iter(self.leaders_at(side, area, *posts)), None)

    def has_fabius(self, side: Side, area: str) -> bool:
        return any(self.data.general[x.name].delayer for x in self.leaders_at(side, area, "field"))

    def leader(self, name: str) -> Leader:
        for leader in self.position.leaders:
            if leader.name == name:
                return leader
        serving = [leader.name for leader in self.leaders(self.side)]
        raise Illegal("6.1", "not_serving", name=name, serving=serving)

    def own_leader(self, name: str, side: Side) -> Leader:
        if (leader := self.leader(name)).side != side:
            raise Illegal("6.1", "enemy_leader", name=name)
        return leader

    def area_of(self, place: str) -> str:
        """An order names an area by its own name, or by a leader who is there."""
        return place if place in self.map.area else self.leader(place).area

    def mark(self, side: Side, kind: Literal["march", "voyage", "retreat"], *path: str) -> None:
        """Draw a move on this turn's map. One that carries on from the last is joined to it."""
        arrows = self.position.arrows
        last = arrows[-1] if arrows else None
        if last and (last.side, last.kind, last.path[-1]) == (side, kind, path[0]):
            path = arrows.pop().path + path[1:]
        arrows.append(Arrow(side, kind, path))

    def halt(self) -> None:
        """Abandon the rest of the march or voyage in hand."""
        while not self.question:
            self.pop()
        self.thwart(self.side)


class Procedure(steps.Procedure[War]):
    pass


class Question(steps.Question[War]):
    side: Side
