"""Which counters, symbols and names a chart shows, and which gives way to which.

Things claim their space in order of importance. A counter or a name that has to stand off is tied
to its place by a connector. The smaller the scale, the more of the lesser things are left out.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import ImageDraw
from PIL.Image import Image

from bot.engine.board import Box, Chart, Point
from bot.engine.view import Counter, Lights, View
from bot.render.maps import lettering, lines, symbols
from bot.render.maps.frame import FULL, Frame, whole
from bot.render.maps.pen import INK
from bot.render.maps.placing import ADJACENT, FURTHEST, Placed, Placer
from bot.render.maps.space import FreeSpace, outwards

# Below this scale only the main forces are shown, and no regions' names or routes' costs.
FORCES = 0.27
# Of each side.
MAIN_FORCES = 5
# A settlement this near the frame's edge is named only if there is space beside it.
EDGE = 24

UNLIT = Lights()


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


def main_forces(every: list[Stack], origin: str = "") -> list[Stack]:
    """Each side's strongest, where a leader counts for some troops; and any at the origin."""

    def weight(stack: Stack) -> int:
        return stack.force.strength + sum(2 + 2 * rating for _, rating in stack.leaders[:1])

    main: list[Stack] = []
    for stack in sorted(every, key=weight, reverse=True):
        fellows = sum(other.force.side == stack.force.side for other in main)
        if (fellows < MAIN_FORCES and weight(stack) > 2) or stack.force.place == origin:
            main.append(stack)
    return main


@lru_cache(maxsize=32)
def _off_the_routes(board: Chart, scale: float) -> FreeSpace:
    space = FreeSpace(whole(board).box)
    for route in board.routes:
        space.take_line(lines.evenly(tuple((x * scale, y * scale) for x, y in route), 4), 2)
    return space


@lru_cache(maxsize=8)
def _numbers(board: Chart, zoom: int, scale: float) -> dict[str, Placed]:
    """Each where it stands unless something else needs the space."""
    numbers = {}
    for place, label in board.numbers.items():
        image, (x, y) = lettering.number(label.text, label.size, zoom), label.points[0]
        box = Box.around((x * scale, y * scale), image.width // zoom, image.height // zoom)
        numbers[place] = Placed(label, image, box)
    return numbers


class Layout(Placer):
    """The part of a view that lies in a frame."""

    def __init__(self, board: Chart, view: View, frame: Frame, lit: Lights = UNLIT) -> None:
        has_routes = frame.scale >= FORCES
        clear = _off_the_routes(board, frame.scale).copy() if has_routes else FreeSpace(frame.box)
        for arrow in view.arrows:
            clear.take_line(lines.evenly(lines.trail(board, arrow, scale=frame.scale), 6), 4)
        super().__init__(board, frame, clear)
        self.numbers: list[Placed] = []
        self.arrows: list[lines.DrawnArrow] = []
        self._view, self._lit = view, lit
        self._flags = {flag.place: flag for flag in view.flags}

    @classmethod
    def of_view(cls, board: Chart, view: View, frame: Frame, lit: Lights = UNLIT) -> "Layout":
        self = cls(board, view, frame, lit)
        if frame == whole(board):
            self.space.take(board.key)
            self.space.take(board.cartouche)
        self._settlements(place for place, site in board.sites.items() if site.name)
        self._printed()
        self._marks()
        # A force in open country is known by its place's number, so that number must show.
        numbered = {counter.place for counter in view.counters} - board.sites.keys()
        for place in sorted(numbered) if frame.scale >= FULL else ():
            label = board.numbers[place]
            image = lettering.number(label.text, label.size, frame.zoom)
            self.put(label, image, map(frame.scaled, label.points))
        self._forces_and_names()
        self._moves()
        if frame.scale >= FORCES:
            self._areas()
            for water in board.waters if frame.scale >= FULL else ():
                image = lettering.water(water.text, water.size, frame.zoom)
                self.put(water, image, map(frame.scaled, water.points))
        if frame.scale >= FULL:
            self.numbers += [
                number
                for place, number in _numbers(board, frame.zoom, frame.scale).items()
                if self.space.is_free(number.box) and place not in numbered
            ]
        return self

    @classmethod
    @lru_cache(maxsize=8)
    def of_key(cls, board: Chart, zoom: int) -> "Layout":
        self = cls(board, board.specimens, Frame(board.key, zoom))
        self._settlements(place for place, site in board.sites.items() if not site.name)
        for stack in stacks(board.specimens.counters):
            self._put_stack(stack)
        self._battles()
        self._moves()
        return self

    def draw(self, picture: Image, frame: Frame) -> None:
        # There are hundreds of these, and a stencil is three times as quick as a paste.
        stencil = ImageDraw.Draw(picture).bitmap
        for _, image, box in self.numbers:
            stencil([*map(round, frame.pixel(box[:2]))], image, lettering.SLATE)
        lines.draw(picture, frame, self.arrows)
        for connector in self.connectors:
            connector.draw(picture, frame)
        for piece in self.placed:
            frame.paste(picture, piece.image, piece.box)

    def _settlements(self, places: Iterable[str]) -> None:
        frame = self._frame
        size = 1 if frame.scale >= FULL else 0.8 if frame.scale >= FORCES else 0.55
        for place in places:
            site, flag = self._board.sites[place], self._flags.get(place)
            if frame.shows(site.at):
                holder = self._board.liveries[flag.side] if flag else None
                besieged, chief = bool(flag and flag.besieged), site.chief and size > 0.6
                image = symbols.settlement(site.rank, holder, besieged, frame.zoom, chief, size)
                if box := self.put(place, image, outwards(frame.scaled(site.at), FURTHEST)):
                    self.symbols[place] = box

    def _printed(self) -> None:
        """A route's cost is placed like a piece, so that arrows pass under it."""
        frame = self._frame
        for box in self._board.printed if frame.scale >= FULL else ():
            self.space.take(Box.of(map(frame.scaled, box.corners)))
        for cost in self._board.costs if frame.scale >= FORCES else ():
            image = symbols.cost(cost.text, frame.zoom, 1 if frame.scale >= FULL else 0.8)
            self.put(cost, image, map(frame.scaled, cost.points))

    def _marks(self) -> None:
        lit, zoom = self._lit, self._frame.zoom
        targets = lit.targets if self._frame.scale >= FULL else ()
        marks = dict.fromkeys(targets, symbols.target(zoom)) | {lit.chosen: symbols.tick(zoom)}
        for place, image in marks.items():
            if place and self._shows(place) and not self.put_at(lit, image, place):
                self.put_away(lit, image, place, INK)

    def _forces_and_names(self) -> None:
        """A settlement's name yields only to the chief force there, or on a small scale to any."""
        scale, sites = self._frame.scale, self._board.sites
        shown = stacks(counter for counter in self._view.counters if self._shows(counter.place))
        if scale < FORCES:
            shown = main_forces(shown, self._lit.origin)
        chief = {stack.force.place: stack for stack in reversed(shown)}
        first = [stack for stack in shown if stack is chief[stack.force.place]]
        rest = [stack for stack in shown if stack not in first]
        overflow = [stack for stack in first if not self._put_stack(stack)]
        self._battles()
        needed = [place for place in self.symbols if self._needs_name(place)]
        for place in needed:
            if not self.put_beside(sites[place], self._name(place), place):
                self.put_away(sites[place], self._name(place), place, INK)
        overflow += [stack for stack in rest if not self._put_stack(stack)]
        for stack in overflow:
            colour = self._board.liveries[stack.force.side].colour
            self.put_away(stack, self._face(stack), stack.force.place, colour)
        optional = [place for place in self.symbols if place not in needed]
        wanted = {*self._lit.places} or {*chief}
        optional.sort(key=lambda place: (place not in wanted, -sites[place].rank))
        for place in optional:
            if scale >= FORCES or sites[place].rank > 1 or place in wanted:
                self.put_beside(sites[place], self._name(place), place)

    def _needs_name(self, place: str) -> bool:
        lit, scale = self._lit, self._frame.scale
        well_inside = self._frame.box.grown(-EDGE).holds(self.symbols[place].centre)
        if (scale >= FULL and well_inside) or place == lit.chosen:
            return True
        fought_for = any(clash.place == place for clash in self._view.clashes)
        site = self._board.sites[place]
        return scale >= FORCES and (fought_for or site.rank == 3)

    def _name(self, place: str) -> Image:
        site, flag, frame = self._board.sites[place], self._flags.get(place), self._frame
        colour = self._board.liveries[flag.side].colour if flag else INK
        if frame.scale < FULL:
            return lettering.narrow(site.name, colour, frame.zoom)
        return lettering.settlement(site, frame.zoom, colour)

    def _put_stack(self, stack: Stack) -> bool:
        return self.put_at(stack, self._face(stack), stack.force.place) is not None

    def _battles(self) -> None:
        image = symbols.battle(self._frame.zoom, 1 if self._frame.scale >= FULL else 0.7)
        for clash in dict.fromkeys(self._view.clashes):
            if self._shows(clash.place) and not self.put_at(clash, image, clash.place):
                self.put_away(clash, image, clash.place, INK)

    def _moves(self) -> None:
        """Arrows pass under what is already placed, and the lesser lettering keeps off them."""
        scale = self._frame.scale
        weight = 1 if scale >= FULL else 0.8 if scale >= FORCES else 0.55
        plotted = (
            lines.plot(self._board, arrow, self.space.is_free, weight, scale)
            for arrow in self._view.arrows
        )
        self.arrows = [arrow for arrow in plotted if arrow]
        for arrow in self.arrows:
            self.space.take(Box.of(arrow.head))
            self.space.take_line(arrow.points[::3], 5)

    def _areas(self) -> None:
        """Small areas choose first, having the fewest places to choose from."""
        frame = self._frame
        for area in sorted(self._board.areas.values(), key=lambda area: len(area.label.points)):
            label = area.label
            points: list[Point] = [frame.scaled(at) for at in label.points if frame.shows(at)]
            # A close-up does not name an area of which it shows a mere corner.
            if len(points) >= min(len(label.points) / 2, 25):
                size = max(round(label.size * frame.scale), 12)
                image = lettering.area(label.text, area.value, size, frame.zoom)
                further = outwards(points[0], FURTHEST) if frame.scale >= FULL else ()
                box = self.put(area, image, chain(points, further))
                if box and not any(map(box.grown(2 * ADJACENT).holds, points)):
                    self.connectors.append(lines.Connector(points[0], box, lettering.SEPIA))

    def _face(self, stack: Stack) -> Image:
        force, livery = stack.force, self._board.liveries[stack.force.side]
        face = symbols.force if self._frame.scale >= FULL else symbols.small_force
        return face(livery, force.kind, force.strength, stack.leaders, self._frame.zoom)

    def _shows(self, place: str) -> bool:
        return self._frame.shows(self._board.spots[place])
