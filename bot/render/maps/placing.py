"""Putting things on a chart one at a time, each where it hides nothing that came before."""

from collections.abc import Iterable
from itertools import chain, tee
from math import dist
from typing import NamedTuple

from PIL.Image import Image

from bot.engine.board import Box, Chart, Point
from bot.render.maps.frame import Frame
from bot.render.maps.lines import Connector
from bot.render.maps.space import FreeSpace, beside, outwards

FURTHEST = 400
# A connector finds a way that crosses nothing, if there is one as short as this.
TIDY = 110
# Things this close together read as belonging to each other.
ADJACENT = 6


class Placed(NamedTuple):
    subject: object
    image: Image
    box: Box


class Placer:
    def __init__(self, board: Chart, frame: Frame, clear: FreeSpace) -> None:
        """`clear` leaves out what it is better not to cover, such as routes and arrows."""
        self.placed: list[Placed] = []
        self.connectors: list[Connector] = []
        self.space = FreeSpace(frame.box)
        self.symbols: dict[str, Box] = {}
        """Where each settlement's symbol went."""
        self._board, self._frame, self._clear = board, frame, clear

    def put(
        self, subject: object, image: Image, centres: Iterable[Point], place: str | None = None
    ) -> Box | None:
        """At the first free centre. What belongs to a place keeps clear of other settlements."""
        for box in self.space.vacancies(*self._size(image), centres):
            if place is None or not self._crowds_another(box, place):
                self.space.take(box)
                self.placed.append(Placed(subject, image, box))
                return box
        return None

    def put_at(self, subject: object, image: Image, place: str) -> Box | None:
        """Within reach of a place's spot, and against its settlement if it has one."""
        spot = self._frame.scaled(self._board.spots[place])
        reach = self._board.reach * self._frame.scale
        symbol = self.symbols.get(place)
        against = beside(symbol, *self._size(image), range(2, 3)) if symbol else ()
        # On a shrunken chart a counter is larger than its place, so touching the symbol must do.
        near = (at for at in against if self._frame.scale < 1 or dist(at, spot) <= reach)
        centres = chain(near, outwards(spot, round(reach)))
        return self.put(subject, image, self._clear_first(image, centres), place)

    def put_beside(self, subject: object, image: Image, place: str) -> Box | None:
        """Next to a settlement's symbol."""
        near = beside(self.symbols[place], *self._size(image), range(1, ADJACENT, 2))
        return self.put(subject, image, self._clear_first(image, near), place)

    def put_away(self, subject: object, image: Image, place: str, colour: str) -> None:
        """As near as can be on a connector that crosses nothing; or, in a crowd, on any."""
        spot = self._frame.scaled(self._board.spots[place])
        start = self.symbols.get(place) or Box.around(spot, 2, 2)

        def is_tidy(box: Box) -> bool:
            return all(map(self.space.is_free, Connector(start.centre, box, "").in_sight(start)))

        near = self.space.vacancies(*self._size(image), outwards(start.centre, TIDY))
        centres = chain(
            (box.centre for box in near if is_tidy(box)), outwards(start.centre, FURTHEST)
        )
        if box := self.put(subject, image, centres, place):
            self.connectors.append(Connector(start.centre, box, colour))
            for stretch in self.connectors[-1].in_sight(start):
                self.space.take(stretch)

    def _clear_first(self, image: Image, centres: Iterable[Point]) -> Iterable[Point]:
        first, again = tee(self.space.vacancies(*self._size(image), centres))
        return (box.centre for box in chain(filter(self._clear.is_free, first), again))

    def _size(self, image: Image) -> tuple[int, int]:
        return image.width // self._frame.zoom, image.height // self._frame.zoom

    def _crowds_another(self, box: Box, place: str) -> bool:
        near = box.grown(round((ADJACENT + 2) * self._frame.scale)).overlaps
        own = self.symbols.get(place)
        return any(symbol != own for symbol in filter(near, self.symbols.values()))
