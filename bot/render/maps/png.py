"""A picture as a palette PNG, which is a third of the size of one in full colour."""

from heapq import nlargest
from io import BytesIO
from itertools import chain
from struct import pack
from typing import cast

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

SIGNATURE = b"\x89PNG\r\n\x1a\n"
SAMPLE_WIDTH = 300
FLAT_COLOURS = 24


def encode(picture: Image.Image) -> bytes:
    """Not by `Image.save`: its zlib takes four times as long as ISA-L for the same size."""
    indexed = picture.quantize(palette=_palette(picture), dither=Image.Dither.NONE)
    # Each row starts with a zero, for "not filtered".
    rows = indexed.crop((-1, 0, *indexed.size)).tobytes()
    png = BytesIO()
    png.write(SIGNATURE)
    putchunk(png, b"IHDR", pack(">IIBBBBB", *indexed.size, 8, 3, 0, 0, 0))
    putchunk(png, b"PLTE", bytes(indexed.getpalette() or ()))
    putchunk(png, b"IDAT", isal_zlib.compress(rows, 2))
    putchunk(png, b"IEND")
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
