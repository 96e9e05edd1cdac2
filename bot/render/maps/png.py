"""A picture as a palette PNG, which is a third of the size of one in full colour."""

from heapq import nlargest
from io import BytesIO
from itertools import chain
from typing import cast

from PIL import Image

SAMPLE_WIDTH = 300
FLAT_COLOURS = 24


def encode(picture: Image.Image) -> bytes:
    """The lightest compression takes a third of the usual time, for a fifth more bytes."""
    indexed = picture.quantize(palette=_palette(picture), dither=Image.Dither.NONE)
    png = BytesIO()
    indexed.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _palette(picture: Image.Image) -> Image.Image:
    """From a sample of the pixels, which is many times faster than from all."""
    step = max(picture.width // SAMPLE_WIDTH, 1)
    size = picture.width // step, picture.height // step
    sample = picture.resize(size, Image.Resampling.NEAREST)
    # The commonest colours are kept exactly, or the octree would merge two pale lands into one.
    flat = nlargest(FLAT_COLOURS, sample.getcolors(sample.width * sample.height) or [])
    palette = sample.quantize(256 - FLAT_COLOURS, Image.Quantize.FASTOCTREE)
    exact = chain.from_iterable(cast(tuple[int, ...], colour) for _, colour in flat)
    palette.putpalette([*exact, *(palette.getpalette() or [])])
    return palette
