"""Where every counter, symbol and name goes, so that none hides another.

Things claim their room in order of importance. A counter or a settlement's name that has to stand
off is tied to its place by a thread. Only a place's number or a sea's name is left out for want
of room.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from math import dist

from PIL.Image import Image

from bot.engine.board import Board, Box, Point
from bot.engine.view import Counter, View
from bot.render.maps import arrows, lettering, symbols
from bot.render.maps.frame import Frame
from bot.render.maps.pen import INK
from bot.render.maps.room import Room, beside, outwards

FURTHEST = 400
# A name further than this from its settlement needs a thread.
ADJACENT = 7


@dataclass(frozen=True)
class Placed:
    subject: object
    image: Image
    box: Box
    tied_to: Point | None = None
    colour: str = INK


class Layout:
    def __init__(self, board: Board, view: View, frame: Frame) -> None:
        self.placed: list[Placed] = []
        self._board, self._view, self._frame = board, view, frame
        self._room = Room(frame.box)

    def arrange(self) -> list[Placed]:
        board, view = self._board, self._view
        self._room.take(board.key)
        self._room.take(board.cartouche)
        towns = self._settlements(p for p in board.sites if not board.key.holds(board.spots[p]))
        for arrow in view.arrows:
            if points := arrows.course(board, arrow):
                self._room.take(arrows.bounds(arrows.head(points), 0))

        # A force in open country is known by its place's number, so that number must show.
        occupied = {counter.place for counter in view.counters} - board.sites.keys()
        self._numbers(sorted(occupied))
        counters = [counter for counter in view.counters if self._shows(counter.place)]
        counters.sort(key=lambda counter: (not counter.leader, -counter.strength))
        # Names go down after the counters that fit in their own places, and before the overflow.
        overflow = [c for c in counters if not self._counter(c, round(board.reach * 0.75))]
        for place, symbol in towns.items():
            self._name(place, symbol)
        self._battles()
        for counter in overflow:
            self._counter(counter, FURTHEST)
        self._areas()
        for water in board.waters:
            self._place(water, lettering.water(water.text, self._frame.zoom), water.points)
        self._numbers(place for place in board.numbers if place not in occupied)
        return self.placed

    def arrange_key(self) -> list[Placed]:
        """The specimens, each exactly on its spot."""
        self._settlements(
            p for p in self._board.sites if self._board.key.holds(self._board.spots[p])
        )
        for counter in self._view.counters:
            self._counter(counter, 0)
        self._battles()
        return self.placed

    def _settlements(self, places: Iterable[str]) -> dict[str, Box]:
        flags = {flag.place: flag for flag in self._view.flags}
        boxes = {}
        for place in places:
            site, flag = self._board.sites[place], flags.get(place)
            if self._frame.box.holds(site.at):
                holder = self._board.liveries[flag.side] if flag else None
                besieged = bool(flag and flag.besieged)
                image = symbols.settlement(site.rank, holder, besieged, self._frame.zoom)
                if box := self._find(image, outwards(site.at, FURTHEST)):
                    self._put(Placed(("settlement", place), image, box))
                    boxes[place] = box
        return boxes

    def _name(self, place: str, symbol: Box) -> None:
        site = self._board.sites[place]
        image = lettering.settlement(site.name, site.rank, self._frame.zoom)
        size = self._size(image)
        if box := self._find(image, beside(symbol, *size, range(1, ADJACENT, 2))):
            self._put(Placed(site, image, box))
        elif box := self._find(image, beside(symbol, *size, range(ADJACENT, FURTHEST, 4))):
            self._put(Placed(site, image, box, symbol.centre))

    def _counter(self, counter: Counter, limit: int) -> bool:
        livery, spot = self._board.liveries[counter.side], self._board.spots[counter.place]
        image = symbols.counter(
            livery, counter.kind, counter.strength, counter.leader, counter.rating, self._frame.zoom
        )
        box = self._find(image, outwards(spot, limit))
        if box:
            site = self._board.sites.get(counter.place)
            astray = dist(box.centre, spot) > self._board.reach
            tie = (site.at if site else spot) if astray else None
            self._put(Placed(counter, image, box, tie, livery.colour))
        return box is not None

    def _battles(self) -> None:
        image = symbols.battle(self._frame.zoom)
        for clash in dict.fromkeys(self._view.clashes):
            spot = self._board.spots[clash.place]
            if self._shows(clash.place) and (box := self._find(image, outwards(spot, FURTHEST))):
                astray = dist(box.centre, spot) > self._board.reach
                self._put(Placed(clash, image, box, spot if astray else None))

    def _areas(self) -> None:
        """Small areas choose first, having the fewest places to choose from."""
        for area in sorted(self._board.areas.values(), key=lambda area: len(area.outlines)):
            points = [point for point in area.label.points if self._frame.box.holds(point)]
            if len(points) * 3 >= min(len(area.label.points), 60):
                size = 13 + min(len(area.outlines) // 6, 7)
                image = lettering.area(area.label.text, area.value, size, self._frame.zoom)
                self._place(area, image, chain(points, outwards(points[0], FURTHEST)))

    def _numbers(self, places: Iterable[str]) -> None:
        for place in places:
            label = self._board.numbers[place]
            if any(map(self._frame.box.holds, label.points)):
                self._place(label, lettering.number(label.text, self._frame.zoom), label.points)

    def _shows(self, place: str) -> bool:
        return self._frame.box.holds(self._board.spots[place])

    def _size(self, image: Image) -> tuple[int, int]:
        return image.width // self._frame.zoom, image.height // self._frame.zoom

    def _find(self, image: Image, centres: Iterable[Point]) -> Box | None:
        return self._room.find(*self._size(image), centres)

    def _place(self, subject: object, image: Image, centres: Iterable[Point]) -> None:
        if box := self._find(image, centres):
            self._put(Placed(subject, image, box))

    def _put(self, placed: Placed) -> None:
        self._room.take(placed.box)
        self.placed.append(placed)
