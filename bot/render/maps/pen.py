"""Smooth-edged drawing. Pillow's shapes are jagged, so a pen draws large and then shrinks."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.engine.board import Livery, Point
from bot.render.maps.rasterize import FONTS, emblem

INK = "#33291c"
PAPER = "#faf3df"
GOLD = "#f4c542"
FLAME = "#e8641b"
SHADOW = "#33291c70"

Rectangle = tuple[float, float, float, float]


class Face(Enum):
    SANS = "Inter-SemiBold.otf"
    NARROW = "BarlowCondensed-SemiBold.ttf"
    SERIF = "EBGaramond-Bold.ttf"
    ITALIC = "EBGaramond08-Italic.otf"

    def width(self, text: str, size: float) -> float:
        return _font(self, 100).getlength(text) * size / 100

    def fitted(self, text: str, size: float, width: float) -> float:
        """The size, or less if the text would be wider than this."""
        return int(2 * min(size, width / max(self.width(text, 1), 1))) / 2


@lru_cache(maxsize=64)
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text is the same width on every host.
    path = str(FONTS / face.value)
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


def inset(box: Rectangle, margin: float) -> Rectangle:
    left, top, right, bottom = box
    return left + margin, top + margin, right - margin, bottom - margin


def corner(livery: Livery, radius: float) -> float:
    """The radius that gives a piece its side's shape."""
    return radius if livery.shape == "round" else 1.5


class Pen:
    """Draws one small transparent image. Lengths are in board pixels, before the zoom."""

    def __init__(self, width: float, height: float, zoom: int, oversample: int = 3) -> None:
        self._oversample = oversample
        self._scale = zoom * oversample
        self._image = Image.new("RGBA", (ceil(width) * self._scale, ceil(height) * self._scale))
        self._draw = ImageDraw.Draw(self._image)

    def plate(self, box: Rectangle, radius: float, fill: str) -> None:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        corners = (left, top, right - 1, bottom - 1)
        self._draw.rounded_rectangle(corners, round(max(radius, 0) * self._scale), fill)

    def rimmed(self, box: Rectangle, radius: float, fill: str, rim: str, width: float) -> None:
        self.plate(box, radius, rim)
        self.plate(inset(box, width), radius - width, fill)

    def emblem(self, kind: str, centre: Point, size: float, fill: str) -> None:
        mask = emblem(kind).resize((round(size * self._scale),) * 2, Image.Resampling.LANCZOS)
        ((x, y),) = self._scaled([centre])
        self._image.paste(fill, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def polygon(self, points: Iterable[Point], fill: str, at: Point = (0, 0)) -> None:
        self._draw.polygon(self._scaled(points, at), fill)

    def line(self, points: Iterable[Point], width: float, fill: str) -> None:
        """With round ends and joints."""
        scaled = self._scaled(points)
        self._draw.line(scaled, fill, round(width * self._scale))
        for point in scaled:
            self._draw.circle(point, width * self._scale / 2 - 0.5, fill)

    def text(
        self,
        at: Point,
        text: str,
        face: Face,
        size: float,
        fill: str,
        *,
        anchor: str = "ms",
        halo: float = 0,
    ) -> None:
        font = _font(face, size * self._scale)
        outline = round(halo * self._scale)
        (xy,) = self._scaled([at])
        self._draw.text(xy, text, fill, font, anchor, stroke_width=outline, stroke_fill=PAPER)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._oversample)

    def _scaled(self, points: Iterable[Point], at: Point = (0, 0)) -> list[Point]:
        return [((at[0] + x) * self._scale, (at[1] + y) * self._scale) for x, y in points]
