"""From a template to pixels, by way of SVG and resvg."""

import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO

import jinja2
import resvg_py
from PIL import Image

from bot.engine.board import Box, Outline

FONTS = files("bot") / "data" / "fonts"

_RESVG = """
import signal, sys, resvg_py
if hasattr(signal, "SIGPIPE"):  # End quietly if the referee has stopped meanwhile.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_dirs=sys.argv[1:]))
"""


def svg(template: str, /, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)


def png(svg: str) -> bytes:
    """In a process of its own: resvg holds the GIL for seconds, which would stall every game."""
    command = [sys.executable, "-P", "-c", _RESVG, str(FONTS)]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout


@cache
def emblem(kind: str) -> Image.Image:
    """A mask. It takes resvg a moment only, so no process is needed."""
    shape = svg("maps/emblem.svg.j2", kind=kind, size=192)
    return Image.open(BytesIO(resvg_py.svg_to_bytes(shape, skip_system_fonts=True))).getchannel("A")


@jinja2.pass_context
def _path(context: jinja2.runtime.Context, outlines: Iterable[Outline], closed: bool = True) -> str:
    """SVG path data: two points are a line, and more are a polygon unless told otherwise.

    What lies outside the frame is left out, as resvg would draw it only to throw it away.
    """
    near = context["frame"].box.grown(10)
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in outline) + "Z" * (closed and len(outline) > 2)
        for outline in outlines
        if near.overlaps(Box.of(outline))
    )


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.filters["path"] = _path
