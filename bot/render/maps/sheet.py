"""The bare board and its tints, printed once and kept."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

import msgspec
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.engine.board import Board, Box, Chart, Outline
from bot.render.maps import press
from bot.render.maps.frame import CLOSE_UP, Frame, whole

# A tint is a pale wash, which deepens to a ribbon along the area's border.
WASH, RIBBON, RIBBON_WIDTH = 42, 140, 7


def bare(board: Board, frame: Frame) -> Image.Image:
    """The part of a board that lies in a frame, as a new image."""
    if frame.zoom == 1:
        return _whole_sheet(board).crop(frame.box)
    # An enlargement is printed in tiles, each when it is first wanted.
    picture = Image.new("RGB", frame.size)
    left, top, right, bottom = frame.box
    for y in range(top - top % CLOSE_UP, bottom, CLOSE_UP):
        for x in range(left - left % CLOSE_UP, right, CLOSE_UP):
            tile = Frame(Box(x, y, x + CLOSE_UP, y + CLOSE_UP), frame.zoom)
            picture.paste(Image.open(BytesIO(_printed(board, tile))), frame.pixels(tile.box))
    return picture


def tint(picture: Image.Image, chart: Chart, frame: Frame, area: str, colour: str) -> None:
    """On a picture of the bare board."""
    box, wash = _wash(chart, area)
    if frame.zoom == 1:
        patch, mask = _tinted(chart, area, colour)
        picture.paste(patch, frame.pixels(box), mask)
    elif box.overlaps(frame.box):
        shown = box.within(frame.box)
        to = frame.pixels(shown)
        wash = wash.resize(to.size, Image.Resampling.BILINEAR, Frame(box).pixels(shown))
        picture.paste(colour, to, wash)


def _svg(board: Board, frame: Frame) -> str:
    land = _land(board) if isinstance(board, Chart) else []
    return press.svg("maps/sheet.svg.j2", **board.context, board=board, frame=frame, land=land)


@lru_cache(maxsize=4)
def _whole_sheet(board: Board) -> Image.Image:
    return Image.open(BytesIO(_printed(board, whole(board)))).convert("RGB")


@lru_cache(maxsize=64)
def _printed(board: Board, frame: Frame) -> bytes:
    """Kept as a PNG, which is a tenth of the size."""
    return press.png(_svg(board, frame))


@lru_cache(maxsize=4)
def _land(chart: Chart) -> list[Outline]:
    geojson = msgspec.json.decode((files("bot") / "data" / chart.coastline).read_bytes())
    return [
        tuple(chart.projection(lon, lat) for lon, lat in feature["geometry"]["coordinates"][0])
        for feature in geojson["features"]
    ]


@lru_cache(maxsize=64)
def _wash(chart: Chart, area: str) -> tuple[Box, Image.Image]:
    """Where an area's tint goes, and how strongly."""
    outlines = chart.areas[area].outlines
    box = Box.of(point for outline in outlines for point in outline).grown(RIBBON_WIDTH)
    inside = ImageChops.darker(_fill(outlines, box), _ashore(chart).crop(box))
    depth = inside.filter(ImageFilter.BoxBlur(RIBBON_WIDTH))
    strength = depth.point([RIBBON - (RIBBON - WASH) * level // 255 for level in range(256)])
    ashore = Box(*inside.getbbox() or (0, 0, 1, 1))
    return ashore.moved(box.left, box.top), ImageChops.darker(strength, inside).crop(ashore)


@lru_cache(maxsize=64)
def _tinted(chart: Chart, area: str, colour: str) -> tuple[Image.Image, Image.Image]:
    """Blending is slow enough to be worth keeping: the area as tinted, and a stencil of it."""
    box, wash = _wash(chart, area)
    patch = _whole_sheet(chart).crop(box)
    patch.paste(colour, mask=wash)
    return patch, wash.point([0] + [255] * 255, "1")


@lru_cache(maxsize=1)
def _ashore(chart: Chart) -> Image.Image:
    return _fill(_land(chart), whole(chart).box)


def _fill(outlines: Iterable[Outline], box: Box) -> Image.Image:
    mask = Image.new("L", box.size)
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        draw.polygon(list(map(Frame(box).pixel, outline)), fill=255)
    return mask
