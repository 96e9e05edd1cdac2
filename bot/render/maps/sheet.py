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
WASH, RIBBON, RIBBON_WIDTH = 44, 150, 7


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
            picture.paste(colour, *wash)


# Apart, so that close-ups, which come and go, never push a whole board out.
whole_sheet = lru_cache(maxsize=4)(Sheet)
close_sheet = lru_cache(maxsize=4)(Sheet)


def _print(board: Board, frame: Frame) -> Image.Image:
    svg = _TEMPLATES.get_template("maps/sheet.svg.j2").render(
        board.context, board=board, frame=frame, land=_path(_land(board))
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
) -> tuple[Box, Image.Image] | None:
    """Where an area's tint goes and how strongly, unless the area is out of the frame."""
    xs, ys = zip(*(frame.pixel(point) for outline in outlines for point in outline), strict=True)
    blur = RIBBON_WIDTH * frame.zoom
    box = Box(int(min(xs)) - blur, int(min(ys)) - blur, int(max(xs)) + blur, int(max(ys)) + blur)
    ashore = land.crop(box)
    if not ashore.getbbox():
        return None
    inside = ImageChops.darker(_fill(outlines, frame, box), ashore)
    depth = inside.filter(ImageFilter.BoxBlur(blur))
    strength = depth.point([RIBBON - (RIBBON - WASH) * level // 255 for level in range(256)])
    return box, ImageChops.darker(strength, inside)


def _fill(outlines: Iterable[Outline], frame: Frame, box: Box) -> Image.Image:
    mask = Image.new("L", box.size)
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        draw.polygon([(x - box.left, y - box.top) for x, y in map(frame.pixel, outline)], fill=255)
    return mask


def _path(outlines: Iterable[Outline]) -> str:
    """SVG path data. Two points are a line, and more are a polygon."""
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in outline) + "Z" * (len(outline) > 2)
        for outline in outlines
    )


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.filters["path"] = _path
