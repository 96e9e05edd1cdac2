"""What happens in the game. Each event is put in words by its macro in templates/hannibal/."""

from typing import Literal

from msgspec import Struct

from bot.dice.rolls import Check, Modifier
from bot.engine.events import Event
from bot.engine.sides import Side
from bot.games.hannibal.data import Defection, Grade, Kind, Omen, Plan
from bot.games.hannibal.position import Sector
from bot.games.hannibal.troops import Batch

Fate = Literal["stands", "relieved", "fled", "destroyed"]
Peril = Literal["alps", "voyage", "blockade", "forage"]
Means = Literal["assault", "hunger", "treachery"]


class Force(Struct, frozen=True):
    side: Side
    leader: str | None
    area: str
    units: list[Batch]


class Blow(Struct, frozen=True):
    """A unit that was hit, with the die for each hit, and what the worst of them did."""

    kind: Kind | Literal["militia"]
    grade: Grade
    faces: list[int]
    bonus: int
    fate: Fate


class Volley(Struct, frozen=True):
    """One side's dice in a sector, and the face that each needed."""

    side: Side
    sector: Sector
    faces: list[int]
    needs: list[int]
    hits: int
    blows: list[Blow]


class Toll(Struct, frozen=True):
    force: Force
    destroyed: list[Batch]
    fled: list[Batch]


class TurnBegan(Event, frozen=True):
    year: int
    side: Side


class DiplomacyRolled(Event, frozen=True, omit_defaults=True):
    faces: list[int]
    sway: int
    rolled: Omen | Defection
    result: Omen | Defection
    """What it counts as."""
    envoys: tuple[Modifier, ...] = ()


class EnvoysPaid(Event, frozen=True):
    side: Side
    points: int


class Joined(Event, frozen=True):
    people: str
    side: Side
    cities: list[str]
    units: int
    invaded: bool


class GaulsRose(Event, frozen=True):
    area: str
    units: int


class Retired(Event, frozen=True):
    side: Side
    leaders: list[str]


class Appointed(Event, frozen=True):
    side: Side
    leader: str
    drawn: bool


class Placed(Event, frozen=True):
    side: Side
    leader: str
    area: str


class RecruitsRolled(Event, frozen=True):
    side: Side
    face: int
    limit: int
    on_board: int
    due: int


class Recruited(Event, frozen=True):
    side: Side
    kind: Kind
    cities: list[str]


class Levied(Event, frozen=True):
    side: Side
    leader: str
    area: str


class Promoted(Event, frozen=True):
    side: Side
    units: list[Batch]
    """As they now are."""
    leader: str | None = None
    """Who drilled them, if it was on the march."""


class Goaded(Event, frozen=True):
    """Roman Impetuosity obliges a leader to attempt battle."""

    side: Side
    leader: str


class Unbound(Event, frozen=True):
    """Roman Impetuosity obliges nobody to attempt battle. Not told in the first edition."""

    leader: str | None
    """He with the largest force in Italy."""
    restrained: bool
    """Whether Fabius is with it. If not, it can reach no enemy."""


class Detached(Event, frozen=True):
    """A leader has been told which units to take on with him."""

    force: Force
    left: list[Batch]


class Marched(Event, frozen=True):
    force: Force
    path: tuple[str, ...]
    cost: int
    onward: bool
    """Whether it means to go further."""


class Sailed(Event, frozen=True):
    force: Force
    path: tuple[str, ...]


class Landed(Event, frozen=True):
    force: Force
    inside: bool


class Halted(Event, frozen=True):
    force: Force


class InterceptionRolled(Event, frozen=True):
    force: Force
    area: str
    ours: Check
    theirs: Check
    succeeds: bool


class Sheltered(Event, frozen=True):
    force: Force


class BattleOffered(Event, frozen=True):
    attacker: Force
    defender: Force


class BattleRefused(Event, frozen=True):
    """A retreat before combat was tried. Fabius needs no dice."""

    force: Force
    to: str
    ours: Check | None
    theirs: Check | None
    succeeds: bool


class Deployed(Event, frozen=True):
    side: Side
    sectors: dict[Sector, list[Batch]]
    breaks_at: int


class Intent(Struct, frozen=True):
    side: Side
    plan: Plan
    face: int | None
    """The die that chose it, if the side did not."""


class PlansOpened(Event, frozen=True):
    intents: list[Intent]
    better: Side | None
    stakes: int
    """What they add to the hits of the pursuit."""


class RoundFought(Event, frozen=True):
    number: int
    flanks: list[Volley]
    flanking: dict[Side, int]
    center: list[Volley]
    losses: dict[Side, int]


class Pursued(Event, frozen=True):
    volley: Volley
    caught: list[Batch]


class BattleEnded(Event, frozen=True):
    winner: Toll
    loser: Toll
    rounds: int
    center_broken: bool


class FleetsMet(Event, frozen=True):
    attacker: Force
    defender: Force


class Drowned(Event, frozen=True):
    side: Side
    units: list[Batch]


class Retreated(Event, frozen=True):
    force: Force
    to: str


class Trapped(Event, frozen=True):
    force: Force


class FateRolled(Event, frozen=True):
    side: Side
    leader: str
    faces: list[int]
    dies: bool


class Escaped(Event, frozen=True):
    side: Side
    leader: str
    to: str


class Assaulted(Event, frozen=True):
    attacker: Force
    defender: Force
    militia: int
    volleys: list[Volley]
    left: int
    """Defenders, with the militia."""
    again: bool
    lost: int
    """By the besiegers."""


class Captured(Event, frozen=True):
    side: Side
    city: str
    by: Means


class AttritionRolled(Event, frozen=True):
    force: Force
    peril: Peril
    faces: list[int]
    lost: list[Batch]
    militia_lost: int


class Won(Event, frozen=True):
    side: Side
    by: Literal["capital", "collapse", "standing"]
    limit: dict[Side, int]
    opening_limit: dict[Side, int]
