"""The chronicle as one HTML file, which asks the network for nothing."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import date
from functools import cache, lru_cache, partial
from hashlib import sha256
from importlib.resources import files
from io import BytesIO

import jinja2
from markupsafe import Markup

from bot.render.chronicle import battles, charts, luck, markup
from bot.render.chronicle.atlas import Atlas, spread
from bot.render.chronicle.embedded import embed
from bot.render.chronicle.summary import Summary
from bot.render.chronicle.tale import Setting, Tale
from bot.render.maps.pen import Face
from bot.render.maps.rasterize import FONTS
from bot.render.wording import REFEREE

LARGEST_PAGE = 10 * 2**20
"""Bytes: what Discord lets a bot attach. Maps are left out, evenly, to keep within it."""

_FOLDER = files("bot") / "templates" / "chronicle"
_SCRIPTS = ("sha256.js", "audit.js", "receipts.js", "check.js", "maps.js", "turns.js")
_TO_SHOW_A_BATTLE = 1_000
"""Generously, the bytes of markup that show its maps again beside its dice."""


def page(tale: Tale, export: bytes, *, with_maps: bool = True) -> bytes:
    setting = tale.setting
    render = partial(
        _TEMPLATES.get_template("chronicle/page.html.j2").generate,
        tale=tale,
        summary=Summary(tale),
        liveries=setting.board(setting.opening.board).liveries if setting else {},
        charts=charts.tallied(tale.leaves),
        ledger=partial(embed, export),
        html=lru_cache(maxsize=256)(markup.html),
    )
    bare, skipped = _size(render(atlas=None, skipped=0)), 0
    # A channel that has rolled for years lists only its later entries. Its ledger is still whole.
    while bare > LARGEST_PAGE > len(export) and skipped < len(tale.entries):
        skipped += max((len(tale.entries) - skipped) // 2, 1)
        bare = _size(render(atlas=None, skipped=skipped))
    atlas = setting and _atlas(tale, setting, room=LARGEST_PAGE - bare if with_maps else 0)
    return _encoded(render(atlas=atlas, skipped=skipped))


def _atlas(tale: Tale, setting: Setting, room: int) -> Atlas:
    reports = [leaf.view for leaf in tale.leaves if leaf.view]
    pictures = [view for leaf in tale.leaves for view in leaf.pictures]
    room -= _TO_SHOW_A_BATTLE * len(tale.battles)
    return Atlas(setting.board, spread(reports) + spread(pictures), room)


def _size(pieces: Iterable[str]) -> int:
    return sum(len(piece.encode()) for piece in pieces)


def _encoded(pieces: Iterable[str]) -> bytes:
    """Piece by piece, since one string with an emoji in it takes four bytes a character."""
    file = BytesIO()
    file.writelines(piece.encode() for piece in pieces)
    return file.getvalue()


def policy() -> str:
    """The page's content security policy, which whoever serves it must send in place of his own."""
    script = b64encode(sha256(_script().encode()).digest()).decode()
    return (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; font-src data:; "
        f"style-src 'unsafe-inline'; script-src 'sha256-{script}'"
    )


@cache
def _script() -> Markup:
    sources = ((_FOLDER / name).read_text("utf-8") for name in _SCRIPTS)
    return Markup("\n".join(['"use strict";', *sources]))


def _day(at: str) -> str:
    try:
        day = date.fromisoformat(at[:10])
    except ValueError:
        return at
    return f"{day.day} {day:%B %Y}"


def _figure(number: float, sign: str = "", places: int = 1) -> str:
    """With a true minus sign, and a decimal only where there is one."""
    return f"{round(number, places) + 0:{sign},}".removesuffix(".0").replace("-", "−")


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(day=_day, figure=_figure)
_TEMPLATES.globals.update(
    battles=battles,
    luck=luck,
    say=REFEREE,
    script=_script,
    policy=policy,
    font=lambda: b64encode((FONTS / Face.SERIF.value).read_bytes()).decode(),
)
