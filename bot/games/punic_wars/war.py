"""A war in play, and the questions about it that every chapter asks."""

from typing import Literal

from bot.engine import steps
from bot.engine.play import Play
from bot.engine.refusals import Illegal
from bot.engine.sides import Side
from bot.engine.view import Arrow
from bot.games.punic_wars.data import Costs, Data
from bot.games.punic_wars.hexmap import Hex, HexMap, Settlement
from bot.games.punic_wars.position import FRESH, Force, Leader, Points, Position, Post

CONSUL = "consul "


class War(Play[Position, Data]):
    @property
    def map(self) -> HexMap:
        return self.data.map

    @property
    def costs(self) -> Costs:
        return self.data.costs

    @property
    def side(self) -> Side:
        """Whose half of the year it is."""
        return self.position.half.side

    def capital(self, side: Side) -> Settlement:
        return self.map.settlement_named[self.data.scenario.powers[side].capital]

    def own_settlement(self, side: Side, hex: Hex) -> Settlement | None:
        settlement = self.map.settlement_at.get(hex)
        return (
            settlement if settlement and self.position.holder.get(settlement.name) == side else None
        )

    def forces(self, side: Side) -> list[Force]:
        return [force for force in self.position.forces if force.side == side]

    def armies(self, side: Side) -> list[Force]:
        return [x for x in self.position.forces if x.side == side and x.post != "sea"]

    def force(self, side: Side, hex: Hex, post: Post) -> Force | None:
        for force in self.position.forces:
            if force.hex == hex and force.side == side and force.post == post:
                return force
        return None

    def strength(self, side: Side, hex: Hex, post: Post) -> int:
        force = self.force(side, hex, post)
        return force.strength if force else 0

    def ashore(self, side: Side, hex: Hex) -> int:
        """A side's army points in a hex, on both sides of the walls."""
        return self.strength(side, hex, "field") + self.strength(side, hex, "walls")

    def free_for(self, leader: Leader, post: Post) -> int:
        """The points in a leader's hex that have served under no other this year."""
        force = self.force(leader.side, leader.hex, post)
        return force.free_for(leader.name) if force else 0

    def put(self, side: Side, hex: Hex, post: Post, points: Points | int) -> None:
        points = {FRESH: points} if isinstance(points, int) else points
        if not any(points.values()):
            return
        if not (force := self.force(side, hex, post)):
            force = Force(side, hex, post, {})
            self.position.forces.append(force)
        force.add(points)

    def take(
        self, side: Side, hex: Hex, post: Post, number: int, leader: str | None = None
    ) -> Points:
        """Lift points off the map: those that the leader may lead or, with none, any."""
        if not (force := self.force(side, hex, post)):
            return {}
        taken = force.remove(number, leader)
        if not force.points:
            self.position.forces.remove(force)
        return taken

    def shift(self, side: Side, hex: Hex, post: Post, to: Hex, to_post: Post) -> None:
        """Move a whole force, and the leaders with it."""
        self.put(side, to, to_post, self.take(side, hex, post, self.strength(side, hex, post)))
        for leader in self.leaders_at(side, hex, post):
            leader.hex, leader.post = to, to_post

    def leaders(self, side: Side) -> list[Leader]:
        return [leader for leader in self.position.leaders if leader.side == side]

    def leaders_at(self, side: Side, hex: Hex, *posts: Post) -> list[Leader]:
        """The best first."""
        here = [x for x in self.leaders(side) if x.hex == hex and (x.post in posts or not posts)]
        return sorted(here, key=lambda leader: -leader.rating)

    def commander(self, side: Side, hex: Hex, post: Post) -> Leader | None:
        """Rule 6.1: a force's best leader. Any leader in its hex commands a fleet."""
        posts = () if post == "sea" else (post,)
        return next(iter(self.leaders_at(side, hex, *posts)), None)

    def leader(self, name: str) -> Leader:
        """A serving leader of either side, by his name or as `consul 1`."""
        consuls = {f"{CONSUL}{n}": name for n, name in enumerate(self.position.consuls, start=1)}
        for leader in self.position.leaders:
            if leader.name == consuls.get(name, name):
                return leader
        raise Illegal(
            "6.1", "not_serving", name=name, serving=[x.name for x in self.leaders(self.side)]
        )

    def own_leader(self, name: str) -> Leader:
        leader = self.leader(name)
        if leader.side != self.side:
            raise Illegal("6.1", "enemy_leader", name=leader.name)
        return leader

    def hex_of(self, place: str) -> Hex:
        """An order names a place by its settlement, its number, or a leader who is there."""
        if place in self.map.settlement_named or place.isdecimal():
            return self.map.locate(place)
        return self.leader(place).hex

    def mark(self, side: Side, kind: Literal["march", "voyage", "retreat"], *path: Hex) -> None:
        """Draw a move on this half-year's map."""
        if len(path) > 1:
            self.position.arrows.append(Arrow(side, kind, path))


class Procedure(steps.Procedure[War]):
    pass


class Question(steps.Question[War]):
    side: Side
