"""The printed part of a game's map, in terms that can be drawn without knowing the game.

Lengths are pixels of the whole board, from its top left corner.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.view import View

Point = tuple[float, float]
Outline = tuple[Point, ...]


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


@dataclass(frozen=True)
class Site:
    """A settlement, ranked from 1 for a town to 3 for a major city."""

    name: str
    at: Point
    rank: int


@dataclass(frozen=True)
class Label:
    """Lettering, and the points where it may stand, best first."""

    text: str
    points: tuple[Point, ...]
    size: int


@dataclass(frozen=True)
class Area:
    """Land that a side can control: all that lies inside any of the outlines."""

    outlines: tuple[Outline, ...]
    label: Label
    value: int


@dataclass(frozen=True, eq=False)
class Board:
    """Drawings are cached by the board's identity, so make one and keep it."""

    template: str
    """The SVG of what never changes. It is given `board`, `frame`, `land` and `context`."""
    context: Mapping[str, object]
    width: int
    height: int
    coastline: str
    """A GeoJSON file of land polygons, in `data/`."""
    projection: Projection
    liveries: Mapping[str, Livery]
    spots: Mapping[str, Point]
    """Where the pieces in each place stand."""
    reach: float
    """How far from its spot a piece still reads as being there."""
    sites: Mapping[str, Site]
    numbers: Mapping[str, Label]
    """What players type for each place."""
    areas: Mapping[str, Area]
    waters: tuple[Label, ...]
    cartouche: Box
    """The panel left blank for a view's title and tallies."""
    key: Box
    specimens: View
    """The pieces shown in the key, which stand on spots of their own."""
