"""The battle board. Carthage stands at the top, so its left is on the reader's right."""

from bot.engine.board import LIVERIES, Box, Field, Outline, Point, Tray
from bot.engine.view import Counter, View

WIDTH, DEPTH = 920, 900
"""Of the field, in pixels. The key lies under it."""

# Rome's half. Carthage's is the same, turned about.
SECTORS = {
    "left": Box(48, 480, 218, 700),
    "center": Box(232, 480, 688, 700),
    "right": Box(702, 480, 872, 700),
    "reserve": Box(280, 782, 640, 872),
    "leader": Box(24, 806, 256, 850),
}
REAR = (WIDTH / 2, DEPTH + 6)
# From Rome's left: forward, round the outside of the enemy's flank, and in behind his center.
SWEEP = ((24, 520), (20, 330), (20, 150), (190, 140), (345, 135), (375, 230))

_SPECIMENS = {
    "allied": Counter("allied", "carthage", "cavalry", 0, grade="regular", formation="allied"),
    **{
        state: Counter(state, "rome", "infantry", 0, grade="regular", state=state)
        for state in ("disorganized", "fled", "destroyed")
    },
}


def _point(side: str, point: Point) -> Point:
    return point if side == "rome" else (WIDTH - point[0], DEPTH - point[1])


def _sweep(side: str, flank: str) -> Outline:
    return tuple(_point(side, (x if flank == "left" else WIDTH - x, y)) for x, y in SWEEP)


_TRAYS = {
    f"{side} {sector}": Tray(Box.of(_point(side, at) for at in box.corners), side == "carthage")
    for side in LIVERIES
    for sector, box in SECTORS.items()
} | {
    place: Tray(Box.around((left, DEPTH + 46), 72, 72))
    for place, left in zip(_SPECIMENS, (70, 262, 530, 706), strict=True)
}

BATTLE_BOARD = Field(
    template="hannibal/battle.svg.j2",
    context={"depth": DEPTH},
    width=WIDTH,
    height=DEPTH + 92,
    liveries=LIVERIES,
    spots={place: tray.box.centre for place, tray in _TRAYS.items()}
    | {f"{side} rear": _point(side, REAR) for side in LIVERIES},
    bends={
        ("charge", f"{side} {flank}", f"{enemy} center"): _sweep(side, flank)
        for side, enemy in (("rome", "carthage"), ("carthage", "rome"))
        for flank in ("left", "right")
    },
    specimens=View("", tuple(_SPECIMENS.values())),
    trays=_TRAYS,
    unit=90,
    formations={"allied": "#ffd84a"},
)
