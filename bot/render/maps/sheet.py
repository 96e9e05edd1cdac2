"""The bare board and its tints, drawn once and kept."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import jinja2
import msgspec
import resvg_py
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.engine.board import Board, Box, Outline
from bot.render.maps.frame import Frame
from bot.render.maps.pen import FONTS

# A tint is a pale wash, which deepens to a ribbon along the area's border.
WASH, RIBBON, RIBBON_WIDTH = 42, 140, 7


class Sheet:
    """The part of a board that lies in a frame."""

    def __init__(self, board: Board, frame: Frame) -> None:
        self.image = _print(board, frame)
        land = _fill(_land(board), frame, Box(0, 0, *frame.size))
        self._washes = {
            name: _wash(area.outlines, frame, land) for name, area in board.areas.items()
        }

    def tint(self, picture: Image.Image, area: str, colour: str) -> None:
        if wash := self._washes[area]:
            corner, mask = wash
            # Faster than pasting the colour itself.
            picture.paste(Image.new("RGB", mask.size, colour), corner, mask)


# Apart, so that close-ups, which come and go, never push a whole board out.
whole_sheet = lru_cache(maxsize=4)(Sheet)
close_sheet = lru_cache(maxsize=2)(Sheet)


def _print(board: Board, frame: Frame) -> Image.Image:
    svg = _TEMPLATES.get_template("maps/sheet.svg.j2").render(
        board.context, board=board, frame=frame, land=_land(board)
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_dirs=[str(FONTS)])
    return Image.open(BytesIO(png)).convert("RGB")


@cache
def _land(board: Board) -> list[Outline]:
    geojson = msgspec.json.decode((files("bot") / "data" / board.coastline).read_bytes())
    return [
        tuple(board.projection(lon, lat) for lon, lat in feature["geometry"]["coordinates"][0])
        for feature in geojson["features"]
    ]


def _wash(
    outlines: tuple[Outline, ...], frame: Frame, land: Image.Image
) -> tuple[tuple[int, int], Image.Image] | None:
    """Where an area's tint goes and how strongly, unless the area is out of the frame."""
    extent = Box.of(frame.pixel(point) for outline in outlines for point in outline)
    if not extent.overlaps(Box(0, 0, *frame.size)):
        return None
    blur = RIBBON_WIDTH * frame.zoom
    box = extent.grown(blur)
    inside = ImageChops.darker(_fill(outlines, frame, box), land.crop(box))
    depth = inside.filter(ImageFilter.BoxBlur(blur))
    strength = depth.point([RIBBON - (RIBBON - WASH) * level // 255 for level in range(256)])
    mask = ImageChops.darker(strength, inside)
    if not (ashore := mask.getbbox()):
        return None
    return (box.left + ashore[0], box.top + ashore[1]), mask.crop(ashore)


def _fill(outlines: Iterable[Outline], frame: Frame, box: Box) -> Image.Image:
    mask = Image.new("L", box.size)
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        draw.polygon([(x - box.left, y - box.top) for x, y in map(frame.pixel, outline)], fill=255)
    return mask


@jinja2.pass_context
def _path(context: jinja2.runtime.Context, outlines: Iterable[Outline]) -> str:
    """SVG path data: two points are a line, and more are a polygon.

    What lies outside the frame is left out, as resvg would draw it only to throw it away.
    """
    near = context["frame"].box.grown(10)
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in outline) + "Z" * (len(outline) > 2)
        for outline in outlines
        if near.overlaps(Box.of(outline))
    )


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.filters["path"] = _path
