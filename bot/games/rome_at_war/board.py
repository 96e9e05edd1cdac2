"""A scenario's field, laid out as a board to be drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.board import LIVERIES, Box, Field, Grid, Label, Point, Tray
from bot.engine.view import Arrow, Clash, Counter, View
from bot.games.rome_at_war.data import Data, Objective
from bot.games.rome_at_war.grid import COLUMNS, ROWS, SQUARE, Area

SIZE = 100
"""Of an area, in pixels."""
MARGIN = 40
GRID = Box(MARGIN, MARGIN, MARGIN + COLUMNS * SIZE, MARGIN + ROWS * SIZE)

# The parts of the field that `map` shows by name, as the reader sees them, and their columns.
WINGS = {
    ("West", "Left"): range(COLUMNS // 2),
    ("Center", "Centre"): range(3, COLUMNS - 3),
    ("East", "Right"): range(COLUMNS // 2, COLUMNS),
}

# Each army takes them in turn. They are light, to carry names, and differ in lightness too.
COLOURS = ("#ffffff", "#ffd84a", "#8fd6ff", "#9be08a", "#ffb0c8", "#ffa64d")

# The key lies under the field. Its template letters a caption below each of these spots.
_UNIT = Counter("", "rome", "heavy infantry", 6, name="HA1", morale=4, steps=2, full_steps=2)
_LEADER = Counter("leaders", "rome", "leader", 0, leader="To act", rating=2)
_SPECIMENS = {
    "unit": replace(_UNIT, steps=3, full_steps=4, facing="north"),
    "light infantry": replace(_UNIT, kind="light infantry", name="VE1", strength=2, morale=3),
    "light cavalry": replace(_UNIT, kind="light cavalry", name="NU1", strength=3),
    "heavy cavalry": replace(_UNIT, side="carthage", kind="heavy cavalry", name="PH1", strength=3),
    "elephants": replace(_UNIT, side="carthage", kind="elephants", name="EL1", strength=4),
    "out of command": replace(_UNIT, steps=4, full_steps=4, state="out of command"),
    "leaders": _LEADER,
}
_MOVES = ("march", "charge", "retreat")
KEY_SPOTS: dict[str, Point] = {
    "unit": (MARGIN + 50, GRID.bottom + 100),
    **{name: (380 + 112 * n, GRID.bottom + 100) for n, name in enumerate(list(_SPECIMENS)[1:])},
    "attacked": (1052, GRID.bottom + 100),
    **{move: (1130, GRID.bottom + 66 + 44 * n) for n, move in enumerate(_MOVES)},
    **{f"{move} end": (1225, GRID.bottom + 66 + 44 * n) for n, move in enumerate(_MOVES)},
}
SPECIMENS = View(
    title="",
    counters=(
        replace(_LEADER, leader="Acted", state="acted"),
        *(replace(unit, place=place) for place, unit in _SPECIMENS.items()),
    ),
    arrows=(
        Arrow("rome", "march", ("march", "march end")),
        Arrow("carthage", "charge", ("charge", "charge end")),
        Arrow("rome", "retreat", ("retreat", "retreat end")),
    ),
    clashes=(Clash("attacked"),),
)


def board(data: Data) -> Field:
    scenario, spots = data.scenario, {area: centre(area) for area in SQUARE}
    return Field(
        template="rome-at-war/board.svg.j2",
        context={
            "scenario": scenario,
            "ground": {kind: list(map(centre, areas)) for kind, areas in scenario.terrain.items()},
            "goals": list(_goals(data)),
        },
        width=GRID.right + 12,
        height=GRID.bottom + 210,
        liveries=LIVERIES,
        spots=spots | KEY_SPOTS,
        numbers={
            area: Label(area, ((x - 40 + 6 * len(area), y - 34),), 22)
            for area, (x, y) in spots.items()
        },
        specimens=SPECIMENS,
        trays={
            place: Tray(Box.around(spot, SIZE - 4, SIZE - 4))
            for place, spot in (spots | KEY_SPOTS).items()
        },
        unit=SIZE - 4,
        formations={
            formation.leader: colour
            for army in scenario.armies.values()
            for formation, colour in zip(army.formations, COLOURS, strict=False)
        },
        grid=Grid(GRID, SIZE),
        features=frozenset(data.landmarks.values()).union(*scenario.terrain.values()),
        landmarks=tuple(
            area for _, box in _goals(data) for area in spots if box.holds(spots[area])
        ),
        theaters={
            name: [area for area, (column, _) in SQUARE.items() if column in columns]
            for names, columns in WINGS.items()
            for name in names
        },
    )


def centre(area: Area) -> Point:
    column, row = SQUARE[area]
    return GRID.left + (column + 0.5) * SIZE, GRID.top + (row + 0.5) * SIZE


def _goals(data: Data) -> Iterator[tuple[Objective, Box]]:
    """The ground that a side scores for clearing or holding."""
    for objective in data.scenario.objectives:
        size = (2 * objective.within + 1) * SIZE
        box = Box.around(centre(data.landmarks[objective.landmark]), size, size)
        yield objective, box.within(GRID)
