"""Where every counter, symbol and name goes, so that none hides another.

Things claim their room in order of importance. A counter or a name that has to stand off is tied
to its place by a thread. A place's number or a sea's name is left out instead.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from PIL.Image import Image

from bot.engine.board import Board, Box, Label, Point
from bot.engine.view import Counter, View
from bot.render.maps import arrows, lettering, symbols
from bot.render.maps.frame import Frame
from bot.render.maps.pen import INK
from bot.render.maps.room import Room, beside, outwards

FURTHEST = 400
# Things this close together read as belonging to each other.
ADJACENT = 6


class Placed(NamedTuple):
    subject: object
    image: Image
    box: Box


class Layout:
    """The part of a view that lies in a frame."""

    def __init__(self, board: Board, view: View, frame: Frame) -> None:
        self.placed: list[Placed] = []
        self.courses: list[arrows.Course] = []
        self.threads: list[arrows.Thread] = []
        self._board, self._view, self._frame = board, view, frame
        self._room = Room(frame.box)
        self._symbols: dict[str, Box] = {}

    @classmethod
    def of_view(cls, board: Board, view: View, frame: Frame) -> "Layout":
        self = cls(board, view, frame)
        self._room.take(board.key)
        self._room.take(board.cartouche)
        self._settlements(in_key=False)

        # A force in open country is known by its place's number, so that number must show.
        occupied = {counter.place for counter in view.counters} - board.sites.keys()
        for place in sorted(occupied):
            self._number(board.numbers[place], board.numbers[place].points)
        counters = [counter for counter in view.counters if self._shows(counter.place)]
        counters.sort(key=lambda counter: (not counter.leader, -counter.strength))
        # Names go down after the counters that fit in their own places, and before the overflow.
        overflow = [counter for counter in counters if not self._at_home(counter)]
        for place in self._symbols:
            self._name(place)
        for counter in overflow:
            self._stand_off(counter)
        self._moves()
        self._areas()
        for water in board.waters:
            self._place(water, lettering.water(water.text, water.size, frame.zoom), water.points)
        for place, number in board.numbers.items():
            if place not in occupied:
                self._number(number, number.points[:1])
        return self

    @classmethod
    def of_key(cls, board: Board, frame: Frame) -> "Layout":
        self = cls(board, board.specimens, frame)
        self._settlements(in_key=True)
        for counter in board.specimens.counters:
            self._at_home(counter)
        self._moves()
        return self

    def _settlements(self, *, in_key: bool) -> None:
        flags = {flag.place: flag for flag in self._view.flags}
        for place, site in self._board.sites.items():
            if self._board.key.holds(site.at) == in_key and self._frame.box.holds(site.at):
                flag = flags.get(place)
                holder = self._board.liveries[flag.side] if flag else None
                besieged = bool(flag and flag.besieged)
                image = symbols.settlement(site.rank, holder, besieged, self._frame.zoom)
                if box := self._place(place, image, outwards(site.at, FURTHEST)):
                    self._symbols[place] = box

    def _name(self, place: str) -> None:
        site, symbol = self._board.sites[place], self._symbols[place]
        image = lettering.settlement(site.name, site.rank, self._frame.zoom)
        near = beside(symbol, *self._size(image), range(1, ADJACENT, 2))
        far = beside(symbol, *self._size(image), range(2 * ADJACENT, FURTHEST, 4))
        if not self._place(site, image, near, place):
            self._place(site, image, far, place, thread=INK)

    def _at_home(self, counter: Counter) -> bool:
        """Place a counter where it needs no thread, if there is room."""
        centres = self._inside(counter.place)
        return self._place(counter, self._face(counter), centres, counter.place) is not None

    def _stand_off(self, counter: Counter) -> None:
        centres = outwards(self._home(counter.place), FURTHEST)
        colour = self._board.liveries[counter.side].colour
        self._place(counter, self._face(counter), centres, counter.place, thread=colour)

    def _battles(self) -> None:
        image = symbols.battle(self._frame.zoom)
        for clash in dict.fromkeys(self._view.clashes):
            place = clash.place
            if self._shows(place) and not self._place(clash, image, self._inside(place), place):
                self._place(clash, image, outwards(self._home(place), FURTHEST), place, thread=INK)

    def _moves(self) -> None:
        """Arrows pass under what is already placed, and the lesser lettering keeps off them."""
        plotted = [
            arrows.plot(self._board, arrow, self._room.is_free) for arrow in self._view.arrows
        ]
        self.courses = [course for course in plotted if course]
        for course in self.courses:
            self._room.take(Box.of(course.head))
        self._battles()
        for course in self.courses:
            for point in course.points[::3]:
                self._room.take(Box.around(point, 5, 5))

    def _areas(self) -> None:
        """Small areas choose first, having the fewest places to choose from."""
        for area in sorted(self._board.areas.values(), key=lambda area: len(area.label.points)):
            label = area.label
            points = [point for point in label.points if self._frame.box.holds(point)]
            # A close-up does not name an area of which it shows a mere corner.
            if len(points) >= min(len(label.points) / 2, 25):
                image = lettering.area(label.text, area.value, label.size, self._frame.zoom)
                centres = chain(points, outwards(points[0], FURTHEST))
                box = self._place(area, image, centres)
                if box and not any(map(box.grown(2 * ADJACENT).holds, points)):
                    self.threads.append(arrows.Thread(points[0], box, lettering.SEPIA))

    def _number(self, label: Label, points: tuple[Point, ...]) -> None:
        if any(map(self._frame.box.holds, points)):
            self._place(label, lettering.number(label.text, label.size, self._frame.zoom), points)

    def _face(self, counter: Counter) -> Image:
        livery, zoom = self._board.liveries[counter.side], self._frame.zoom
        return symbols.counter(
            livery, counter.kind, counter.strength, counter.leader, counter.rating, zoom
        )

    def _home(self, place: str) -> Point:
        """Where a thread to the place ends."""
        return self._symbols[place].centre if place in self._symbols else self._board.spots[place]

    def _shows(self, place: str) -> bool:
        return self._frame.box.holds(self._board.spots[place])

    def _size(self, image: Image) -> tuple[int, int]:
        return image.width // self._frame.zoom, image.height // self._frame.zoom

    def _inside(self, place: str) -> Iterable[Point]:
        return outwards(self._board.spots[place], round(self._board.reach))

    def _place(
        self,
        subject: object,
        image: Image,
        centres: Iterable[Point],
        place: str | None = None,
        thread: str | None = None,
    ) -> Box | None:
        """At the first free centre. What belongs to a place keeps clear of other settlements."""
        for box in self._room.vacancies(*self._size(image), centres):
            if place is None or not self._crowds_another(box, place):
                self._room.take(box)
                self.placed.append(Placed(subject, image, box))
                if place and thread:
                    self.threads.append(arrows.Thread(self._home(place), box, thread))
                return box
        return None

    def _crowds_another(self, box: Box, place: str) -> bool:
        near = box.grown(ADJACENT + 2).overlaps
        return any(near(symbol) for other, symbol in self._symbols.items() if other != place)
