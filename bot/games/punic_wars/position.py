"""All that is saved of a war, beside its stack of steps. This is stored format."""

from typing import Literal

from msgspec import Struct, field

from bot.engine.sides import SIDES, Side
from bot.engine.view import Arrow
from bot.games.punic_wars.hexmap import Hex

SYRACUSA = "Syracusa"

Post = Literal["field", "walls", "sea"]
FORCES: dict[Post, str] = {"field": "army", "walls": "garrison", "sea": "fleet"}
"""What a force at each post is called."""
POSTS = {force: post for post, force in FORCES.items()}

Points = dict[str, int]
"""Points, by the leader under whom they have moved or fought this year (rule 7.2)."""
FRESH = ""


class Force(Struct):
    """Rule 3.1: a side's points in one hex, on one side of the walls or afloat."""

    side: Side
    hex: Hex
    post: Post
    points: Points

    @property
    def strength(self) -> int:
        return sum(self.points.values())

    def free_for(self, leader: str) -> int:
        return self.points.get(leader, 0) + self.points.get(FRESH, 0)

    def add(self, points: Points) -> None:
        for name, number in points.items():
            if total := self.points.get(name, 0) + number:
                self.points[name] = total
            else:
                self.points.pop(name, None)

    def remove(self, number: int, leader: str | None) -> Points:
        """Points that have already served go first: the leader's own or, with none, anyone's."""
        served = [leader] if leader else [name for name in self.points if name != FRESH]
        removed: Points = {}
        for name in (*served, FRESH):
            removed[name] = min(number - sum(removed.values()), self.points.get(name, 0))
        self.add({name: -number for name, number in removed.items()})
        return removed


class Leader(Struct, omit_defaults=True):
    name: str
    side: Side
    rating: int
    hex: Hex
    post: Post
    moves: int = 0
    attacks: int = 0
    column: int | None = None
    """How many points march with him, once an order this year has said."""
    dropped: int = 0
    """How many he has dropped from it since he last set out, less any picked up again."""
    way_back: Hex | None = None
    """Whence he came upon the enemy in his hex. His own hex, if he came by sea."""
    crossed_alps: bool = False
    beaten: bool = False


def name_of(leader: Leader | None) -> str | None:
    return leader.name if leader else None


class Voyage(Struct):
    """A fleet between its sailing and its landfall."""

    leader: str
    ships: int
    troops: int
    path: tuple[Hex, ...]
    bound_for: Hex


class HalfYear(Struct, omit_defaults=True):
    """What is forgotten when the other side's half of the year begins."""

    side: Side
    acting: str | None = None
    """The leader last given an order."""
    assaults: list[str] = []
    sallies: list[str] = []
    raised: dict[str, int] = {}


class Position(Struct, omit_defaults=True):
    year: int
    """BC, so it counts down."""
    half: HalfYear
    open_ended: bool
    treasury: dict[Side, int]
    allegiance: dict[str, Side]
    holder: dict[str, Side]
    free_syracusa: bool
    """Neutral, or the ally of its holder."""
    forces: list[Force] = []
    leaders: list[Leader] = []
    voyage: Voyage | None = None
    militia: dict[str, int] = {}
    consuls: list[str] = []
    fallen: list[str] = []
    replacements: int = 0
    """Carthaginian leaders lost since Carthage's half-year last began."""
    losses: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    spent_events: list[str] = []
    revolts: list[str] = []
    illyrian_war: bool = False
    envoys: dict[Side, int] = {}
    """Filled only as the bids are opened, and emptied by the roll."""
    owed: dict[Side, int] = {}
    """What each side has yet to pay for its envoys."""
    opening_revenue: dict[Side, int] = {}
    years_on_islands: dict[Side, int] = {}
    arrows: list[Arrow] = []
    clashes: list[Hex] = []
    invested: list[Hex] = []
    """Rule 9.4: the settlements where an enemy army stands between the gates and any relief."""
    colonists: dict[str, int] = {}
    """Rule 3.3: the militia that a settlement has gained by changing hands."""
