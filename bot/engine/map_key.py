"""The left column of a campaign map's key: forces, moves and a battle, one to a row.

The macro in templates/maps/key.svg.j2 letters a caption beside each.
"""

from bot.engine.board import Point
from bot.engine.view import Arrow, Clash, Counter, Flag, View

_LEFT, _MIDDLE, _RIGHT = 48.0, 78.0, 112.0
_ARROWS = (
    Arrow("carthage", "march", ("march", "march end")),
    Arrow("rome", "voyage", ("voyage", "voyage end")),
    Arrow("rome", "retreat", ("retreat", "retreat end")),
)


def key_spots(**rows: float) -> dict[str, Point]:
    """Where the specimens stand, given how far down the map the row of each lies."""
    spots = {name: (_MIDDLE, float(y)) for name, y in rows.items()}
    for start, end in (arrow.path for arrow in _ARROWS):
        _, y = spots[start]
        spots |= {start: (_LEFT, y), end: (_RIGHT, y)}
    return spots


def specimens(army: int, fleet: int, flags: tuple[Flag, ...]) -> View:
    """The pieces in the key, with an army and a fleet of strengths that are usual in the game."""
    counters = (
        Counter("army", "carthage", "army", army, "Hannibal", 3),
        Counter("garrison", "rome", "garrison", 2),
        Counter("fleet", "rome", "fleet", fleet),
    )
    return View("", counters, flags=flags, arrows=_ARROWS, clashes=(Clash("battle"),))
