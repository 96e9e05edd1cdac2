"""The bare board and its tints. resvg draws each part once, and it is kept."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageChops, ImageFilter

from bot.engine.board import Board, Box, Chart
from bot.render.maps import land, rasterize
from bot.render.maps.frame import BORDER, CLOSE_UP, CLOSE_UP_ZOOM, Frame, whole

# A tint is pale inside an area, and deepens along its border. These are opacities, out of 255.
INSIDE, EDGE, DISTRICT = 42, 140, 56
EDGE_WIDTH = 7
# Below this scale the board at its own size is sharp enough, and the enlargement is not needed.
SHARP = 0.6
# Below this scale tints are laid on twice, as they must be read at a glance.
GLANCE = 0.3


def bare(board: Board, frame: Frame) -> Image.Image:
    """The part of a board that lies in a frame, as a new image."""
    covers = frame.covers
    if frame.zoom == 1:
        return _decoded(board).crop(covers)
    if frame.scale < SHARP:
        picture = _decoded(board).crop(covers)
    else:
        enlarged = Frame(covers, CLOSE_UP_ZOOM)
        picture = Image.new("RGB", enlarged.size)
        for tile in _tiles(covers):
            picture.paste(Image.open(BytesIO(_png(board, tile))), enlarged.pixels(tile.box))
    return picture.resize(frame.size, Image.Resampling.HAMMING)


def panels(picture: Image.Image, chart: Chart) -> None:
    """Add the key and the blank score panel to a picture of the whole chart."""
    for box, image in _panels(chart):
        picture.paste(image, box)


def tint(picture: Image.Image, chart: Chart, frame: Frame, area: str, colour: str) -> None:
    """On a picture of the bare board."""
    box, opacity = _opacity(chart, area)
    if frame.zoom == 1:
        patch, mask = _tinted(chart, area, colour)
        picture.paste(patch, frame.pixels(box), mask)
    elif box.overlaps(frame.covers):
        shown = box.within(frame.covers)
        to = Box.of(frame.pixel(frame.scaled(corner)) for corner in shown.corners)
        if min(to.size):
            opacity = opacity.resize(to.size, Image.Resampling.BILINEAR, Frame(box).pixels(shown))
            for _ in range(2 if frame.scale < GLANCE else 1):
                picture.paste(colour, to, opacity)


def prepare(board: Board) -> None:
    """Have resvg draw every part of a board that a picture can need."""
    _png(board, whole(board))
    if isinstance(board, Chart):
        _panels(board)
        for tile in _tiles(whole(board).box):
            _png(board, tile)


def forget() -> None:
    """Free the pictures that are quick to make again."""
    for kept in (_decoded, _tinted, _opacity, _panels, land.mask):
        kept.cache_clear()


def _tiles(box: Box) -> Iterator[Frame]:
    """The enlargement is kept in tiles, so that a close-up decodes only a few."""
    for y in range(box.top - box.top % CLOSE_UP, box.bottom, CLOSE_UP):
        for x in range(box.left - box.left % CLOSE_UP, box.right, CLOSE_UP):
            yield Frame(Box(x, y, x + CLOSE_UP, y + CLOSE_UP), CLOSE_UP_ZOOM)


def _rasterized(board: Board, frame: Frame, *, panels: bool = False) -> bytes:
    coasts = land.outlines(board) if isinstance(board, Chart) else []
    context = {**board.context, "board": board, "frame": frame, "land": coasts, "panels": panels}
    return rasterize.png(rasterize.svg("maps/background.svg.j2", **context))


@lru_cache(maxsize=96)
def _png(board: Board, frame: Frame) -> bytes:
    """Kept as a PNG, which is a tenth of the size."""
    return _rasterized(board, frame)


@lru_cache(maxsize=2)
def _decoded(board: Board) -> Image.Image:
    """Only two are kept, since each takes some 12 MB in every worker that draws."""
    return Image.open(BytesIO(_png(board, whole(board)))).convert("RGB")


@lru_cache(maxsize=4)
def _panels(chart: Chart) -> list[tuple[Box, Image.Image]]:
    """Each with the shadow that it casts."""
    boxes = [box.grown(5) for box in (chart.key, chart.cartouche)]
    pngs = (_rasterized(chart, Frame(box), panels=True) for box in boxes)
    return [(box, Image.open(BytesIO(png))) for box, png in zip(boxes, pngs, strict=True)]


@lru_cache(maxsize=96)
def _opacity(chart: Chart, area: str) -> tuple[Box, Image.Image]:
    """Where an area's tint goes, and how strongly."""
    outlines = chart.areas[area].outlines if area in chart.areas else chart.districts[area]
    box = Box.of(point for outline in outlines for point in outline).grown(EDGE_WIDTH)
    box = box.within(whole(chart).box.grown(-BORDER))
    inside = ImageChops.darker(land.filled(outlines, box), land.mask(chart).crop(box))
    depth = inside.filter(ImageFilter.BoxBlur(EDGE_WIDTH))
    # A district has no border in the rules, and a strong one would be taken for a road.
    edge, middle = (EDGE, INSIDE) if area in chart.areas else (DISTRICT, DISTRICT)
    strength = depth.point([edge - (edge - middle) * level // 255 for level in range(256)])
    ashore = Box(*inside.getbbox() or (0, 0, 1, 1))
    return ashore.moved(box.left, box.top), ImageChops.darker(strength, inside).crop(ashore)


@lru_cache(maxsize=64)
def _tinted(chart: Chart, area: str, colour: str) -> tuple[Image.Image, Image.Image]:
    """Blending is slow enough to be worth keeping: the area as tinted, and a stencil of it."""
    box, opacity = _opacity(chart, area)
    patch = _decoded(chart).crop(box)
    patch.paste(colour, mask=opacity)
    return patch, opacity.point([0] + [255] * 255, "1")
