"""The result of each kind of entry. This is stored format: docs/dice.md describes the JSON.

`Entry.result` is the plain mapping, so that an entry of a kind unknown here can still be read.
"""

from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.dice.card_sheets import Card
from bot.dice.faces import Thrown
from bot.dice.ledger import Entry, Key, Seal
from bot.dice.tables.printed import Table
from bot.engine.instructions import Given
from bot.referee.editions.looks import Spelling
from bot.referee.state.clocks import Alarm, Deadline
from bot.referee.state.match import Notice, Terms
from bot.referee.state.other_game import Filed

KindOfDice = Literal["committed", "beacon"]


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Any entry may mark a change in how commands are read, from its own command on."""

    reading: int | None = None
    spellings: tuple[Spelling, ...] = ()
    excused: tuple[str, ...] = ()
    """It may also mark the silent seats that an outage keeps from lapsing."""


R = TypeVar("R", bound=Result)

# The ledger itself.


class Opened(Result, frozen=True):
    format: int
    dice: KindOfDice
    vault: Key


class GameOpened(Opened, frozen=True):
    game: str
    scenario: str
    options: list[str]
    rules: int
    data: str
    changes: str = ""


class OtherOpened(Opened, frozen=True):
    """A game with no rules, by its organiser."""

    game: str
    title: str
    seats: list[str]
    name: str


class DataChanged(Result, frozen=True):
    """The game's own data was lost, and it goes on with other data from this position."""

    rules: int
    data: str
    state: str


class Restarted(Result, frozen=True):
    vault: Key


class Closed(Result, frozen=True):
    vault_key: Key
    opens: list[Seal]


class Asked(Result, frozen=True):
    round: int


class DiceChosen(Result, frozen=True):
    dice: KindOfDice


# Play.


class BySide(Result, frozen=True):
    side: str


class Played(Result, frozen=True, kw_only=True):
    """The game was played on, until someone had to be asked."""

    orders: list[Given]
    events: list[Any]
    view: str
    """A digest of the public position."""
    opens: list[Seal] = []
    winner: str | None = None


class Moved(Played, frozen=True):
    side: str


class Joined(Played, frozen=True):
    side: str | None = None
    name: str | None = None
    computer: str | None = None
    """The side that the computer took, if it did."""


class WentBack(Played, frozen=True):
    back_to: int
    side: str | None = None


class Defaulted(Played, frozen=True):
    alarm: Alarm
    sides: list[str]


# Seats, clocks and agreements.


class Offered(BySide, frozen=True):
    terms: Terms


class DeadlineSet(Result, frozen=True):
    deadline: Deadline | None


class Rang(Result, frozen=True):
    alarm: Alarm
    sides: list[str]
    offered: list[str]
    to: str | None = None
    """The seat to which the clock passed the move, in a game with no rules."""


class NoticeChosen(Result, frozen=True):
    notice: Notice


class Vacancy(Result, frozen=True):
    seat: str
    offered: bool
    moderator: bool


class Substituted(Result, frozen=True):
    seat: str
    user: str
    name: str
    moderator: bool


class Abandoned(Result, frozen=True):
    moderator: bool


class Relocated(Result, frozen=True, rename={"origin": "from"}):
    origin: str
    to: str


# Dice, tables, cards and seals.


class Named(Result, frozen=True):
    """With its author's nickname, since he may hold no seat that names him."""

    name: str


class Rolled(Named, frozen=True):
    total: int
    totals: list[int] = []
    """Each roll's, if there were several."""
    passed: list[bool | None] = []
    """For each roll, if any tests its total."""


class FacesRolled(Named, frozen=True):
    thrown: list[Thrown]


class DieKept(Named, frozen=True):
    die: str
    faces: list[str] = []
    """Empty if the die was removed."""


class RolledInSecret(Named, frozen=True):
    dice: str
    """As they were typed, with their label."""
    commitment: Key
    """The SHA-256 of the roll's own key."""
    named: list[tuple[str, list[str]]] = []
    """The faces of any named dice in it, which may be removed before it is shown."""


class RollShown(Named, frozen=True):
    rolled_in: int
    dice: str
    key: Key
    rolled: list[str]
    """Each roll's total, or each named face."""


class Resolved(Named, frozen=True):
    """One attack has a `column` and a `total`, with the fields of its `Outcome` beside them."""

    table: str
    column: str | None = None
    total: int | None = None
    attacks: list[dict[str, Any]] = []
    """Several have those fields here instead, each with its `label`."""
    data: str | None = None
    """For a game's own table, the digest of the data that holds it."""
    content: Table | None = None
    """For a table from another channel, in the first entry that uses it."""


class TableKept(Named, frozen=True):
    table: str
    content: Table | None = None
    """None if the table was removed."""


class Dealt(Result, frozen=True):
    """What everyone may know of a move of cards."""

    action: str
    deck: str
    cards: list[str] = []
    hidden: int = 0
    """How many more cards moved unseen."""
    use: str = ""
    holder: str | None = None
    """Whose hand they left, if not the sender's."""
    to: str | None = None
    shares: list[tuple[str, int]] = []
    """How many were dealt to each hand."""
    at_random: bool = False
    from_deck: bool = False
    """Whether the deck was searched for them."""
    from_discards: list[str] = []
    """Those of `cards` that were face up."""
    merged: str | None = None
    """The deck that was shuffled in."""


class CardsMoved(Dealt, frozen=True, kw_only=True):
    name: str
    """Its author's nickname."""
    sheet: list[Card] = []
    """The rows of the sheet from which the cards were added."""


class Called(Named, frozen=True):
    players: list[str]


class Revealed(Result, frozen=True):
    opens: list[Seal]
    name: str | None = None


class Consented(Named, frozen=True):
    awaited: list[str]


# A game with no rules.


class Seated(Named, frozen=True):
    side: str


class Posted(Named, frozen=True):
    side: str
    note: str = ""
    file: Filed | None = None


class TurnNamed(Posted, frozen=True, kw_only=True):
    turn: str
    number: int


class Passed(Posted, frozen=True, kw_only=True):
    to: str | None = None
    """None for every seat at once."""


class SealedBySeat(Named, frozen=True):
    side: str


class RoundOpened(Revealed, frozen=True, kw_only=True):
    sides: list[str]
    """Whose each of `opens` is."""
    missing: list[str]


class Assented(Named, frozen=True):
    """An offer was accepted, and waits for other seats."""

    side: str
    awaited: list[str]


class Ended(Named, frozen=True):
    side: str
    winner: str | None = None


class Resigned(Ended, frozen=True):
    """The game goes on, unless a `close` follows."""


KINDS: dict[str, tuple[type[Result], ...]] = {
    "open": (GameOpened, OtherOpened, Opened),
    "rules": (DataChanged,),
    "restart": (Restarted,),
    "close": (Closed,),
    "ask": (Asked,),
    "fault": (Result,),
    "dice": (DiceChosen,),
    "join": (Joined, Seated),
    "order": (Moved,),
    "resign": (Moved, Resigned),
    "amend": (Moved,),
    "accept": (Moved, Ended),
    "turn": (TurnNamed,),
    "pass": (Passed,),
    "note": (Posted,),
    "seat": (Seated,),
    "assent": (Assented,),
    "standing": (Moved, BySide),
    "later": (Moved, BySide),
    "undo": (WentBack,),
    "rewind": (WentBack,),
    "decline": (BySide,),
    "pause": (BySide,),
    "resume": (BySide,),
    "timer": (Defaulted, Rang),
    "offer": (Offered,),
    "deadline": (DeadlineSet,),
    "notify": (NoticeChosen,),
    "vacancy": (Vacancy,),
    "substitute": (Substituted,),
    "abandon": (Abandoned,),
    "relocate": (Relocated,),
    "roll": (Rolled,),
    "faces": (FacesRolled,),
    "die": (DieKept,),
    "secret": (RolledInSecret,),
    "shown": (RollShown,),
    "resolve": (Resolved,),
    "table": (TableKept,),
    "deck": (CardsMoved,),
    "draw": (CardsMoved,),
    "seal": (SealedBySeat, Named),
    "call": (Called,),
    "reveal": (RoundOpened, Revealed),
    "consent": (Consented,),
}
"""The types that each kind's result can have, the fullest first."""


def result_of(entry: Entry) -> Result | None:
    """None if the kind is unknown here, or the result is not of that kind's form."""
    for form in KINDS.get(entry.kind, ()):
        try:
            return msgspec.convert(entry.result, form)
        except msgspec.ValidationError:
            continue
    return None
