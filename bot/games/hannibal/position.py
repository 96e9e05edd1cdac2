"""All that changes in a war. It is saved between commands, so its names are stored format."""

from typing import Literal, get_args

from msgspec import Struct

from bot.engine.sides import Side
from bot.engine.view import Arrow
from bot.games.hannibal.data import Grade, Kind, Omen, Plan

Post = Literal["field", "city", "sea"]
"""Units are in a city only while the enemy is outside it. Fleets, and their cargo, are at sea."""
Sector = Literal["left", "center", "right", "reserve"]

SECTORS: tuple[Sector, ...] = get_args(Sector)


class Unit(Struct, omit_defaults=True, eq=False):
    id: int
    side: Side
    kind: Kind
    grade: Grade
    area: str
    post: Post = "field"
    allied: bool = False
    disorganized: int = 0
    """How many of its side's turns must yet end before it recovers."""
    under: str = ""
    """The leader whom it has followed this turn."""
    spent: bool = False
    """Whether it has been beaten this turn."""


class Leader(Struct, omit_defaults=True, eq=False):
    name: str
    side: Side
    factor: int
    area: str
    post: Post = "field"
    points: int = 0
    engaged: bool = False
    """Whether he has met the enemy in the field, and not yet attempted battle."""


class Line(Struct, frozen=True, omit_defaults=True):
    """A deployment: the ids of the units in each sector."""

    sectors: dict[Sector, list[int]]
    breaks_at: int
    plan: Plan | None = None


class Turn(Struct, omit_defaults=True):
    side: Side
    acting: str | None = None
    """The leader last given an order."""
    bound: str | None = None
    """The leader whom Roman Impetuosity still obliges to attempt battle."""
    envoys: dict[Side, int] = {}
    """How many each side sent for this year's roll, once the bids are open."""
    levied: list[str] = []
    assaults: list[str] = []
    left: dict[str, list[int]] = {}
    """The ids of the units that each leader will leave behind when he next sets out."""
    resolves: dict[str, str | None] = {}
    """Where a force that met the enemy outside its walls means to retreat, if it does."""
    lines: dict[Side, Line] = {}
    """Filled only once both deployments are in, and emptied by the battle."""


class Position(Struct):
    year: int
    turn: Turn
    holder: dict[str, Side]
    steady_flight: bool
    opening_limit: dict[Side, int] = {}
    units: list[Unit] = []
    last_id: int = 0
    leaders: list[Leader] = []
    dead: list[str] = []
    omen: Omen = "no event"
    sway: int = 0
    """Carthage's great victories of this year, less Rome's."""
    joined: list[str] = []
    """The peoples that have changed sides."""
    militia_lost: dict[str, int] = {}
    arrows: list[Arrow] = []
    clashes: list[str] = []
