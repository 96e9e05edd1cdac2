"""What happens in a battle. The names of classes and fields are stored format."""

from typing import Literal

from msgspec import Struct

from bot.dice.rolls import Check
from bot.engine.events import Event
from bot.engine.sides import Side
from bot.games.rome_at_war.data import Ratings
from bot.games.rome_at_war.grid import Area, Facing
from bot.games.rome_at_war.position import Onset, Verdict

Names = tuple[str, ...]
Exchange = Literal["assault", "shot", "charge", "counter-charge", "pursuit", "stampede"]


class Stride(Struct, frozen=True, omit_defaults=True):
    unit: str
    to: Area
    facing: Facing | None = None
    """If it has changed."""


class Loss(Struct, frozen=True):
    unit: str
    steps: int
    left: int


class Hand(Struct, frozen=True, omit_defaults=True):
    """The dice of a unit or a leader, and why they are what they are."""

    name: str
    dice: int
    hits_on: int
    reasons: Names = ()


class Throw(Struct, frozen=True):
    hand: Hand
    faces: list[int]
    hits: int


class Volley(Struct, frozen=True):
    """One side's dice in a combat, and what they cost the other."""

    side: Side
    throws: list[Throw]
    losses: list[Loss]


class Nerve(Struct, frozen=True, omit_defaults=True):
    """A morale check."""

    face: int
    morale: int
    leader: int
    ground: int
    passed: bool
    daring: int = 0
    """What is taken off for attackers who have neither numbers nor a flank."""


class Shortfall(Struct, frozen=True):
    """The average hits of a hopeless attack and of its defenders, in sixths."""

    ours: int
    theirs: int


class Score(Struct, frozen=True):
    side: Side
    steps: int
    commanders: int
    objectives: int
    total: int
    lost: int
    breaks_at: int


class TurnBegan(Event, frozen=True):
    turn: int
    rolls: list[dict[Side, Check]]
    """Ties, and then the pair that settled it."""
    first: Side


class CommandRolled(Event, frozen=True):
    side: Side
    commander: str
    initiative: int
    face: int
    formations: int


class ActivationBegan(Event, frozen=True):
    side: Side
    turn: int


class Passed(Event, frozen=True):
    side: Side


class Lulled(Event, frozen=True):
    """Neither side could act, so the turn is played again. Only in the first edition."""


class Moved(Event, frozen=True):
    side: Side
    formations: Names
    strides: list[Stride]


class Attached(Event, frozen=True):
    side: Side
    leader: str
    unit: str
    area: Area


class Exited(Event, frozen=True):
    side: Side
    units: Names
    steps: int
    safely: bool


class Declared(Event, frozen=True):
    side: Side
    kind: Onset
    target: Area
    units: Names
    defenders: Names


class CalledOff(Event, frozen=True):
    side: Side
    kind: Onset
    target: Area
    units: Names
    shortfall: Shortfall


class NoneToAttack(Event, frozen=True):
    side: Side
    verb: str


class Closed(Event, frozen=True):
    """An attack is about to be resolved. With no defenders, its target has gone."""

    side: Side
    kind: Onset
    target: Area
    attackers: list[Stride]
    defenders: Names


class Turned(Event, frozen=True):
    side: Side
    unit: str
    facing: Facing


class MoraleChecked(Event, frozen=True):
    side: Side
    area: Area
    nerve: Nerve
    losses: list[Loss]


class Steeled(Event, frozen=True):
    """Attackers with neither numbers nor a flank have checked their own morale."""

    side: Side
    nerve: Nerve
    losses: list[Loss]


class Bolted(Event, frozen=True):
    side: Side
    unit: str
    direction: str
    to: Area | None
    """None if that is off the map."""


class CounterCharged(Event, frozen=True):
    side: Side
    units: Names
    nerve: Nerve


class Fought(Event, frozen=True):
    kind: Exchange
    area: Area
    volleys: list[Volley]


class Displaced(Event, frozen=True):
    """Units were moved by a combat."""

    side: Side
    how: Literal["withdraw", "retreat", "follow", "fall back"]
    strides: list[Stride]


class Cornered(Event, frozen=True):
    side: Side
    area: Area
    losses: list[Loss]


class PursuitRolled(Event, frozen=True):
    side: Side
    face: int
    morale: int


class FateRolled(Event, frozen=True):
    side: Side
    leader: str
    successor: bool
    area: Area
    face: int
    dies_on: int


class Replaced(Event, frozen=True):
    side: Side
    leader: str
    ratings: Ratings | None
    """None if he has no troops left, and so no successor."""


class Rallied(Event, frozen=True):
    side: Side
    leader: str
    unit: str
    nerve: Nerve


class Arrived(Event, frozen=True):
    side: Side
    leader: str
    strides: list[Stride]


class Won(Event, frozen=True):
    verdict: Verdict
    scores: list[Score]
    broken: list[Side]
    shifted: bool
    """Whether the level was moved, as the price of a free set-up."""
