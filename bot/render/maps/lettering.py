"""Names and numbers, each as a small image."""

from functools import lru_cache

from PIL.Image import Image

from bot.engine.board import Site
from bot.render.maps.pen import INK, PAPER, Face, Pen

SEPIA = "#4f3822"
SLATE = "#2b3032"
NOTE = 11


@lru_cache(maxsize=2048)
def number(text: str, size: int, zoom: int) -> Image:
    pen = Pen(Face.SANS.width(text, size) + 1, size - 1, zoom, oversample=1)
    pen.text((0, size - 2), text, Face.SANS, size, f"{SLATE}b0", anchor="ls")
    return pen.finish()


@lru_cache(maxsize=2048)
def settlement(site: Site, zoom: int, colour: str = INK) -> Image:
    size, note = 11 + max(site.rank, 1), site.note
    text = site.name.upper() if site.rank == 3 else site.name
    width = max(Face.SANS.width(text, size), Face.SANS.width(note, NOTE)) + 4
    pen = Pen(width, size + 3 + (NOTE - 1 if note else 0), zoom)
    pen.text((width / 2, size + NOTE - 1), note, Face.SANS, NOTE, SEPIA, halo=1.2)
    pen.text((width / 2, size * 0.8 + 1), text, Face.SANS, size, colour, halo=1.5)
    return pen.finish()


@lru_cache(maxsize=2048)
def narrow(name: str, colour: str, zoom: int) -> Image:
    """A settlement's name, for a chart on a small scale."""
    width = Face.NARROW.width(name, 13) + 3
    pen = Pen(width, 14, zoom)
    pen.text((width / 2, 10.8), name, Face.NARROW, 13, colour, halo=1.3)
    return pen.finish()


@lru_cache(maxsize=2048)
def area(name: str, value: int | None, size: int, zoom: int) -> Image:
    """Spaced capitals, and any value on a coin."""
    spacing = (size - 11) / 3
    letters = [(letter, Face.SERIF.width(letter, size) + spacing) for letter in name.upper()]
    width = sum(advance for _, advance in letters) + (2 if value is None else 20)
    height = max(16, round(size * 0.8))
    pen, y = Pen(width, height, zoom), height / 2
    # Every halo goes down before any letter, or it would eat into the letter before.
    for fill, halo in ((PAPER, 1.0), (SEPIA, 0.0)):
        x = 1.0
        for letter, advance in letters:
            pen.text((x, y + size * 0.33), letter, Face.SERIF, size, fill, anchor="ls", halo=halo)
            x += advance
    if value is not None:
        pen.rimmed((width - 16, y - 8, width, y + 8), 8, "#f3d98a", SEPIA, 1)
        pen.text((width - 8, y + 3.8), str(value), Face.SANS, 10.5, INK)
    return pen.finish()


@lru_cache(maxsize=2048)
def water(name: str, size: int, zoom: int) -> Image:
    width = Face.ITALIC.width(name, size) + 6
    pen = Pen(width, size, zoom)
    pen.text((width / 2, size * 0.73), name, Face.ITALIC, size, "#46768c")
    return pen.finish()
