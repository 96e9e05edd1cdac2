"""The printed part of a game's map, in terms that can be drawn without knowing the game.

Lengths are pixels of the whole board, from its top left corner.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist, inf
from operator import attrgetter
from typing import Literal, NamedTuple

from bot.engine.view import Arrow, Tally, View

Point = tuple[float, float]
Outline = tuple[Point, ...]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def smoothed(line: Outline, most: float = inf) -> Outline:
    """By cutting its corners, at `most` this many pixels from each."""
    for _ in range(3):
        cut = []
        for a, b in pairwise(line):
            share = min(0.25, most / max(dist(a, b), 1))
            cut += [between(a, b, share), between(b, a, share)]
        line = (line[0], *cut, line[-1])
    return line


def curve(start: Point, bends: Outline, end: Point) -> Outline:
    return smoothed((start, *bends, end)) if bends else (start, end)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, width: int, height: int) -> "Box":
        left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
        return cls(left, top, left + width, top + height)

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys)))

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Outline:
        return (self.left, self.top), (self.right, self.bottom)

    def within(self, other: "Box") -> "Box":
        """The part of it that lies in another."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Projection:
    """An equirectangular projection: the board's corner on the earth, and pixels to a degree."""

    west: float
    north: float
    across: float
    down: float

    def __call__(self, lon: float, lat: float) -> Point:
        return (lon - self.west) * self.across, (self.north - lat) * self.down


@dataclass(frozen=True)
class Livery:
    """How a side's pieces look. Shape tells the sides apart where colour cannot."""

    colour: str
    tint: str
    shape: Literal["square", "round"]


LIVERIES = {
    "rome": Livery(colour="#a8231f", tint="#e0452f", shape="square"),
    "carthage": Livery(colour="#3f3189", tint="#7658ff", shape="round"),
}
"""For any game that has these sides, so that players know them from one game to the next."""


@dataclass(frozen=True)
class Site:
    """A named place, ranked from 0 for open country and 1 for a town to 3 for a major city."""

    name: str
    at: Point
    rank: int
    note: str = ""
    """Figures lettered under its name."""
    chief: bool = False
    """Whether it is the settlement that decides who controls its region."""


@dataclass(frozen=True)
class Label:
    """Lettering, and the points where it may stand, best first."""

    text: str
    points: tuple[Point, ...]
    size: int


@dataclass(frozen=True)
class Area:
    """A named land, which a side may control: all that lies inside any of the outlines."""

    outlines: tuple[Outline, ...]
    label: Label
    value: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Board:
    """Drawings are cached by the board's identity, so make one and keep it."""

    template: str
    """The SVG of what never changes. It is given `board`, `frame`, `land` and `context`.

    A chart's key and score panel are drawn only if `panels` is true.
    """
    context: Mapping[str, object]
    width: int
    height: int
    liveries: Mapping[str, Livery]
    spots: Mapping[str, Point]
    """Where the pieces in each place stand."""
    bends: Mapping[tuple[str, str, str], Outline] = field(default_factory=dict)
    """What a kind of arrow curves through from one place to another, unless it goes straight."""
    numbers: Mapping[str, Label] = field(default_factory=dict)
    """What players type for each place that has no name."""
    specimens: View
    """The pieces shown in the key, which stand on spots of their own."""
    theaters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The parts of it that a player can ask to see by name, and the places in each."""
    tallies: Callable[[View], Sequence[Tally]] = attrgetter("tallies")
    """The score to show with a view, with what matters most first."""
    related: tuple["Board", ...] = ()
    """The game's other boards, which are prepared with this one."""

    def way(self, kind: str, path: Sequence[str]) -> Outline:
        """The line of an arrow through these places."""
        points = [self.spots[path[0]]]
        for here, there in pairwise(path):
            bends = self.bends.get((kind, here, there), ())
            points += curve(self.spots[here], bends, self.spots[there])[1:]
        return tuple(points)


@dataclass(frozen=True, eq=False, kw_only=True)
class Chart(Board):
    """A campaign map. A counter is a whole force, and stands wherever there is room for it."""

    coastline: str
    """A GeoJSON file of land polygons, in `data/`."""
    projection: Projection
    reach: float
    """How far from its spot a piece still reads as being there."""
    sites: Mapping[str, Site]
    areas: Mapping[str, Area]
    waters: tuple[Label, ...]
    printed: tuple[Box, ...]
    """Marks of the template's that nothing may cover."""
    routes: tuple[Outline, ...] = ()
    """Lines of the template's that pieces and names keep off where they can."""
    cartouche: Box
    """The panel left blank for a view's title and tallies."""
    key: Box
    costs: tuple[Label, ...] = ()
    """What each route costs, lettered over any arrow that follows it."""
    cells: Mapping[str, Outline] = field(default_factory=dict)
    """The edge of each place that has one, such as a hex."""
    districts: Mapping[str, tuple[Outline, ...]] = field(default_factory=dict)
    """The land that is tinted for whoever holds a place, where no `Area` is."""
    open_sea: frozenset[str] = frozenset()
    """Its places that have no land. A chart with none has sea lanes, in `bends`."""

    def is_steered(self, arrow: Arrow) -> bool:
        """Whether an arrow goes by water with no lane to follow, and must find its own way."""
        afloat = arrow.kind == "voyage" or not self.open_sea.isdisjoint(arrow.path)
        return afloat and bool(self.open_sea) and arrow not in self.specimens.arrows


@dataclass(frozen=True)
class Tray:
    """Where the units in one place are set out in ranks, from the top unless `upwards`."""

    box: Box
    upwards: bool = False


@dataclass(frozen=True)
class Grid:
    """Square places, lettered and numbered in a margin above them and to their left."""

    box: Box
    square: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Field(Board):
    """A battlefield. A counter is one unit or one leader, and stands in its place's tray."""

    trays: Mapping[str, Tray]
    unit: int
    """The width of a counter that has all the room it wants."""
    formations: Mapping[str, str]
    """The colour that marks each."""
    grid: Grid | None = None
    """A field without one is small enough to be its own close-up."""
    features: frozenset[str] = frozenset()
    """The places whose ground matters, and is shown beside any counters that hide it."""
    landmarks: tuple[str, ...] = ()
    """The places that are fought for, which an overview always shows."""
