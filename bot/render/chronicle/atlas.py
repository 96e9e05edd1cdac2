"""A game's maps in little room: each board once, and then only the tiles that differ from it."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from math import prod
from zlib import compress, decompress

from msgspec.structs import replace
from PIL import ImageChops
from PIL.Image import Image, frombytes

from bot.engine.board import Board, Box, Chart
from bot.engine.view import Clash, View
from bot.render.maps import background, focus, paint

SQUARE, OVERLAP = 92, 2
LARGEST_PATCH = 0.6
"""As a share of its square."""
QUALITY = 80
MOST_MAPS = 400
"""Each takes about a tenth of a second to draw."""

# Generously, the bytes of markup that define a tile, lay it, and frame a map.
_TO_DEFINE, _TO_LAY, _TO_FRAME = 100, 24, 500


@dataclass(frozen=True)
class Tile:
    id: str
    box: Box
    webp: str


@dataclass(frozen=True)
class Plate:
    """One map: tiles to lay in order, of which the first is the whole board."""

    id: str
    title: str
    tiles: list[Tile]
    focus: Box

    @property
    def size(self) -> tuple[int, int]:
        return self.tiles[0].box.size


class Atlas:
    """Draws views, the most wanted first, for as long as they fit in so many bytes."""

    def __init__(self, board: Callable[[str], Board], views: Sequence[View], room: int) -> None:
        self._board = board
        self._sheets: dict[object, tuple[Tile, dict[Box, _Square]]] = {}
        self._numbers = count()
        self._plates: dict[int, Plate] = {}
        self._size = 0
        for view in views[: MOST_MAPS if room > 0 else 0]:
            try:
                plate = self._draw(view)
            except LookupError:  # It was played on an earlier release's board.
                continue
            if self._size > room:
                break
            self._plates[id(view)] = plate
        # The page is written next, and a long one needs this memory.
        self._sheets.clear()
        background.forget()

    def plate(self, view: View) -> Plate | None:
        return self._plates.get(id(view))

    def around(self, view: View, place: str) -> Box:
        """The part of a view's map that shows a place, which an event may give by its name."""
        board = self._board(view.board)
        sites = board.sites if isinstance(board, Chart) else {}
        spot = next((spot for spot, site in sites.items() if site.name == place), place)
        if spot in board.spots:
            view = replace(view, arrows=(), clashes=(Clash(spot),))
        return focus(board, view)

    @property
    def plates(self) -> list[Plate]:
        return list(self._plates.values())

    @property
    def tiles(self) -> list[Tile]:
        return list({t.id: t for plate in self._plates.values() for t in plate.tiles}.values())

    def _draw(self, view: View) -> Plate:
        board = self._board(view.board)
        picture = paint(board, view)
        if (sheet := (view.board, picture.size)) not in self._sheets:
            background.forget()  # Encoding a whole board takes twice the memory of its pixels.
            whole = self._tile(picture, Box(0, 0, *picture.size))
            squares = {box: _Square(box, picture.crop(box)) for box in _squares(picture)}
            self._sheets[sheet] = whole, squares
        whole, known = self._sheets[sheet]
        tiles = [whole]
        for box, square in known.items():
            tiles += square.tiles_for(picture.crop(box), self._tile)
        self._size += _TO_FRAME + _TO_LAY * len(tiles)
        return Plate(f"m{next(self._numbers)}", view.title, tiles, focus(board, view))

    def _tile(self, pixels: Image, box: Box) -> Tile:
        webp = BytesIO()
        pixels.save(webp, "WEBP", quality=QUALITY, method=3)
        tile = Tile(f"t{next(self._numbers)}", box, b64encode(webp.getvalue()).decode())
        self._size += _TO_DEFINE + len(tile.webp)
        return tile


class _Square:
    """A part of a board, and each way that it has looked, kept compressed to save memory."""

    def __init__(self, box: Box, pixels: Image) -> None:
        self._box = box
        self._grounds: list[tuple[bytes, list[Tile]]] = [(_packed(pixels), [])]
        self._seen: dict[int, list[Tile]] = {}

    def tiles_for(self, pixels: Image, tile: Callable[[Image, Box], Tile]) -> list[Tile]:
        """What to lay on the first map so that this square shows these pixels."""
        mark = hash(pixels.tobytes())
        if mark not in self._seen:
            self._seen[mark] = self._cover(pixels, tile)
        return self._seen[mark]

    def _cover(self, pixels: Image, tile: Callable[[Image, Box], Tile]) -> list[Tile]:
        """A small change, such as a counter's strength, is a patch on an earlier look."""
        differences = [
            (_difference(pixels, frombytes(pixels.mode, pixels.size, decompress(ground))), laid)
            for ground, laid in self._grounds
        ]
        patch, laid = min(differences, key=lambda difference: prod(difference[0].size))
        if not prod(patch.size):
            return laid
        if prod(patch.size) > LARGEST_PATCH * prod(pixels.size):
            self._grounds.append((_packed(pixels), [tile(pixels, self._box)]))
            return self._grounds[-1][1]
        left, top = self._box[:2]
        place = Box(left + patch.left, top + patch.top, left + patch.right, top + patch.bottom)
        return [*laid, tile(pixels.crop(patch), place)]


def spread(views: Sequence[View]) -> list[View]:
    """The last and the first, and then the rest so that any beginning covers the game evenly."""
    by_halves = sorted(range(len(views) - 1), key=lambda index: f"{index:032b}"[::-1])
    return [*views[-1:], *(views[index] for index in by_halves)]


def _squares(picture: Image) -> Iterator[Box]:
    for top in range(0, picture.height, SQUARE):
        for left in range(0, picture.width, SQUARE):
            yield _overlapping(Box(left, top, left + SQUARE, top + SQUARE), picture)


def _packed(pixels: Image) -> bytes:
    return compress(pixels.tobytes(), level=1)


def _difference(one: Image, other: Image) -> Box:
    differs = ImageChops.difference(one, other).getbbox()
    return _overlapping(Box(*differs), one) if differs else Box(0, 0, 0, 0)


def _overlapping(box: Box, within: Image) -> Box:
    """Tiles overlap, or what is beneath would show between them when the map is scaled."""
    left, top, right, bottom = box.grown(OVERLAP)
    return Box(max(left, 0), max(top, 0), min(right, within.width), min(bottom, within.height))
