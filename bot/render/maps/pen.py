"""Smooth-edged drawing. Pillow's shapes are jagged, so a pen draws large and then shrinks."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from importlib.resources import files
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.engine.board import Point

FONTS = files("bot") / "data" / "fonts"
INK = "#33291c"
PAPER = "#faf3df"
GOLD = "#f4c542"

Rectangle = tuple[float, float, float, float]


class Face(Enum):
    SANS = "Inter-SemiBold.otf"
    SERIF = "EBGaramond12-Bold.otf"
    ITALIC = "EBGaramond08-Italic.otf"

    def width(self, text: str, size: float) -> float:
        return _font(self, 100).getlength(text) * size / 100


@cache
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text is the same width on every host.
    path = str(FONTS / face.value)
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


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
