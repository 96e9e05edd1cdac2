"""Where every counter, symbol and name goes on a chart, so that none hides another.

Things claim their room in order of importance. A counter or a name that has to stand off is tied
to its place by a thread. A place's number or a sea's name is left out instead.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, tee
from math import dist
from typing import NamedTuple

from PIL import ImageDraw
from PIL.Image import Image

from bot.engine.board import Box, Chart, Point
from bot.engine.view import Counter, View
from bot.render.maps import arrows, lettering, symbols
from bot.render.maps.frame import Frame, whole
from bot.render.maps.pen import INK
from bot.render.maps.room import Room, beside, outwards

FURTHEST = 400
# A thread finds a way that crosses nothing, if there is one as short as this.
TIDY = 110
# Things this close together read as belonging to each other.
ADJACENT = 6


class Placed(NamedTuple):
    subject: object
    image: Image
    box: Box


class Stack(NamedTuple):
    """A force, and any leaders who go with it but do not command it. It is drawn as one."""

    force: Counter
    leaders: tuple[symbols.Leader, ...]


def stacks(counters: Iterable[Counter]) -> list[Stack]:
    """Those with leaders come first, and then the strongest."""
    found: list[Stack] = []
    for counter in sorted(counters, key=lambda counter: (not counter.leader, -counter.strength)):
        leaders = ((counter.leader, counter.rating),) if counter.leader else ()
        posts = [(stack.force.place, stack.force.side, stack.force.kind) for stack in found]
        post = counter.place, counter.side, counter.kind
        if counter.strength or post not in posts:
            found.append(Stack(counter, leaders))
        else:
            force, senior = found[posts.index(post)]
            found[posts.index(post)] = Stack(force, senior + leaders)
    return found


@lru_cache(maxsize=8)
def _off_the_routes(board: Chart) -> Room:
    room = Room(whole(board).box)
    for route in board.routes:
        room.take_line(arrows.evenly(route, 4), 2)
    return room


@lru_cache(maxsize=8)
def _numbers(board: Chart, zoom: int) -> dict[str, Placed]:
    """Each where it stands unless something else needs the room."""
    numbers = {}
    for place, label in board.numbers.items():
        image = lettering.number(label.text, label.size, zoom)
        box = Box.around(label.points[0], image.width // zoom, image.height // zoom)
        numbers[place] = Placed(label, image, box)
    return numbers


class Layout:
    """The part of a view that lies in a frame."""

    def __init__(self, board: Chart, view: View, frame: Frame) -> None:
        self.placed: list[Placed] = []
        self.numbers: list[Placed] = []
        self.courses: list[arrows.Course] = []
        self.threads: list[arrows.Thread] = []
        self._board, self._view, self._frame = board, view, frame
        self._room = Room(frame.box)
        # What it is better not to cover: the printed routes, and this turn's moves.
        self._clear = _off_the_routes(board).copy()
        for arrow in view.arrows:
            self._clear.take_line(arrows.evenly(arrows.trail(board, arrow), 6), 4)
        self._symbols: dict[str, Box] = {}

    @classmethod
    def of_view(cls, board: Chart, view: View, frame: Frame) -> "Layout":
        self = cls(board, view, frame)
        self._room.take(board.key)
        self._room.take(board.cartouche)
        self._settlements(in_key=False)
        for box in board.printed:
            self._room.take(box)

        # A force in open country is known by its place's number, so that number must show.
        occupied = {counter.place for counter in view.counters} - board.sites.keys()
        for place in sorted(occupied):
            label = board.numbers[place]
            self._place(label, lettering.number(label.text, label.size, frame.zoom), label.points)
        shown = stacks(counter for counter in view.counters if self._shows(counter.place))
        # A settlement's name yields only to the chief force there.
        chief = {stack.force.place: stack for stack in reversed(shown)}
        first = [stack for stack in shown if stack is chief[stack.force.place]]
        overflow = [stack for stack in first if not self._at_home(stack)]
        for place in self._symbols:
            self._name(place)
        rest = [stack for stack in shown if stack is not chief[stack.force.place]]
        overflow += [stack for stack in rest if not self._at_home(stack)]
        for stack in overflow:
            colour = board.liveries[stack.force.side].colour
            self._stand_off(stack, self._face(stack), stack.force.place, colour)
        self._moves()
        self._areas()
        for water in board.waters:
            self._place(water, lettering.water(water.text, water.size, frame.zoom), water.points)
        self.numbers += [
            number
            for place, number in _numbers(board, frame.zoom).items()
            if self._room.is_free(number.box) and place not in occupied
        ]
        return self

    @classmethod
    @lru_cache(maxsize=8)
    def of_key(cls, board: Chart, zoom: int) -> "Layout":
        self = cls(board, board.specimens, Frame(board.key, zoom))
        self._settlements(in_key=True)
        for stack in stacks(board.specimens.counters):
            self._at_home(stack)
        self._moves()
        return self

    def draw(self, picture: Image, frame: Frame) -> None:
        # There are hundreds of these, and a stencil is three times as quick as a paste.
        stencil = ImageDraw.Draw(picture).bitmap
        for _, image, box in self.numbers:
            stencil([*map(round, frame.pixel(box[:2]))], image, lettering.SLATE)
        arrows.draw(picture, frame, self.courses)
        for thread in self.threads:
            thread.draw(picture, frame)
        for piece in self.placed:
            frame.paste(picture, piece.image, piece.box)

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
        image = lettering.settlement(site, self._frame.zoom)
        near = beside(symbol, *self._size(image), range(1, ADJACENT, 2))
        if not self._place(site, image, self._clear_first(image, near), place):
            self._stand_off(site, image, place, INK)

    def _at_home(self, stack: Stack) -> bool:
        """Place a stack where it needs no thread, if there is room."""
        place, image = stack.force.place, self._face(stack)
        centres = self._clear_first(image, self._inside(place, image))
        return self._place(stack, image, centres, place) is not None

    def _clear_first(self, image: Image, centres: Iterable[Point]) -> Iterable[Point]:
        first, again = tee(self._room.vacancies(*self._size(image), centres))
        return (box.centre for box in chain(filter(self._clear.is_free, first), again))

    def _stand_off(self, subject: object, image: Image, place: str, colour: str) -> None:
        """As near as can be on a thread that crosses nothing; or, in a crush, on any thread."""
        start = self._symbols.get(place) or Box.around(self._board.spots[place], 2, 2)
        size = self._size(image)

        def is_tidy(box: Box) -> bool:
            return all(
                map(self._room.is_free, arrows.Thread(start.centre, box, "").in_sight(start))
            )

        near = self._room.vacancies(*size, outwards(start.centre, TIDY))
        centres = chain(
            (box.centre for box in near if is_tidy(box)), outwards(start.centre, FURTHEST)
        )
        if box := self._place(subject, image, centres, place):
            self.threads.append(arrows.Thread(start.centre, box, colour))
            for stretch in self.threads[-1].in_sight(start):
                self._room.take(stretch)

    def _battles(self) -> None:
        image = symbols.battle(self._frame.zoom)
        for clash in dict.fromkeys(self._view.clashes):
            place = clash.place
            if self._shows(place) and not self._place(
                clash, image, self._inside(place, image), place
            ):
                self._stand_off(clash, image, place, INK)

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
            self._room.take_line(course.points[::3], 5)

    def _areas(self) -> None:
        """Small areas choose first, having the fewest places to choose from."""
        for area in sorted(self._board.areas.values(), key=lambda area: len(area.label.points)):
            label = area.label
            points = list(filter(self._frame.box.holds, label.points))
            # A close-up does not name an area of which it shows a mere corner.
            if len(points) >= min(len(label.points) / 2, 25):
                image = lettering.area(label.text, area.value, label.size, self._frame.zoom)
                centres = chain(points, outwards(points[0], FURTHEST))
                box = self._place(area, image, centres)
                if box and not any(map(box.grown(2 * ADJACENT).holds, points)):
                    self.threads.append(arrows.Thread(points[0], box, lettering.SEPIA))

    def _face(self, stack: Stack) -> Image:
        force, livery = stack.force, self._board.liveries[stack.force.side]
        return symbols.force(livery, force.kind, force.strength, stack.leaders, self._frame.zoom)

    def _shows(self, place: str) -> bool:
        return self._frame.box.holds(self._board.spots[place])

    def _size(self, image: Image) -> tuple[int, int]:
        return image.width // self._frame.zoom, image.height // self._frame.zoom

    def _inside(self, place: str, image: Image) -> Iterable[Point]:
        """Centres within reach of a place's spot: against its settlement, if it has one."""
        spot, reach = self._board.spots[place], self._board.reach
        symbol = self._symbols.get(place)
        against = beside(symbol, *self._size(image), range(2, 3)) if symbol else ()
        near = (centre for centre in against if dist(centre, spot) <= reach)
        return chain(near, outwards(spot, round(reach)))

    def _place(
        self, subject: object, image: Image, centres: Iterable[Point], place: str | None = None
    ) -> Box | None:
        """At the first free centre. What belongs to a place keeps clear of other settlements."""
        for box in self._room.vacancies(*self._size(image), centres):
            if place is None or not self._crowds_another(box, place):
                self._room.take(box)
                self.placed.append(Placed(subject, image, box))
                return box
        return None

    def _crowds_another(self, box: Box, place: str) -> bool:
        near = box.grown(ADJACENT + 2).overlaps
        return any(
            symbol != self._symbols.get(place) for symbol in filter(near, self._symbols.values())
        )
