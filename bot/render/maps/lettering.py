"""Names and numbers, each as a small image."""

from functools import cache

from PIL.Image import Image

from bot.render.maps.pen import INK, PAPER, Face, Pen

SEPIA = "#4f3822"


@cache
def number(text: str, size: int, zoom: int) -> Image:
    pen = Pen(Face.SANS.width(text, size) + 1, size - 1, zoom, oversample=1)
    pen.text((0, size - 2), text, Face.SANS, size, "#2b3032b0", anchor="ls")
    return pen.finish()


@cache
def settlement(name: str, rank: int, zoom: int) -> Image:
    size = 11 + rank
    text = name.upper() if rank == 3 else name
    width = Face.SANS.width(text, size) + 4
    pen = Pen(width, size + 3, zoom)
    pen.text((width / 2, size * 0.8 + 1), text, Face.SANS, size, "#1f1a12", halo=1.5)
    return pen.finish()


@cache
def area(name: str, value: int, size: int, zoom: int) -> Image:
    """Spaced capitals, and the value on a coin."""
    spacing = (size - 11) / 3
    letters = [(letter, Face.SERIF.width(letter, size) + spacing) for letter in name.upper()]
    width = sum(advance for _, advance in letters) + 20
    pen = Pen(width, 16, zoom)
    # Every halo goes down before any letter, or it would eat into the letter before.
    for fill, halo in ((PAPER, 1.0), (SEPIA, 0.0)):
        x = 1.0
        for letter, advance in letters:
            pen.text((x, 8 + size * 0.33), letter, Face.SERIF, size, fill, anchor="ls", halo=halo)
            x += advance
    pen.plate((width - 16, 0, width, 16), 8, SEPIA)
    pen.plate((width - 15, 1, width - 1, 15), 7, "#f3d98a")
    pen.text((width - 8, 11.8), str(value), Face.SANS, 10.5, INK)
    return pen.finish()


@cache
def water(name: str, size: int, zoom: int) -> Image:
    width = Face.ITALIC.width(name, size) + 6
    pen = Pen(width, size, zoom)
    pen.text((width / 2, size * 0.73), name, Face.ITALIC, size, "#46768c")
    return pen.finish()
