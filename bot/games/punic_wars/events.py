"""What can happen in a Punic war. A place is a settlement's name, or else a hex's number."""

from typing import Literal

from msgspec import Struct

from bot.dice.rolls import Check, Modifier
from bot.dice.tables import Odds
from bot.engine.events import Event
from bot.engine.sides import Side
from bot.games.punic_wars.position import Post
from bot.games.punic_wars.tables import Loss

Cause = Literal["alps", "voyage", "siege", "unpaid", "revolt", "trapped"]
CombatKind = Literal["battle", "sally", "assault", "sea fight"]


class Combatant(Struct, frozen=True):
    side: Side | None
    """None for neutral Syracusa."""
    leader: str | None
    points: int
    walls: int = 1


class Matchup(Struct, frozen=True):
    kind: CombatKind
    place: str
    attacker: Combatant
    defender: Combatant
    odds: Odds
    modifiers: tuple[Modifier, ...]


class HalfYearBegan(Event, frozen=True):
    year: int
    side: Side


class DiplomacyRolled(Event, frozen=True):
    roll: Check
    result: str
    takes_effect: bool


class EnvoysPaid(Event, frozen=True):
    side: Side
    paid: int
    owed: int
    treasury: int


class Revolted(Event, frozen=True):
    region: str


class Allied(Event, frozen=True):
    side: Side
    attacked: bool


class Defected(Event, frozen=True):
    side: Side
    regions: tuple[str, ...]
    settlements: tuple[str, ...]
    army: int = 0
    fleet: int = 0


class IllyrianWarBegan(Event, frozen=True):
    cost: int


class IllyrianWarEnded(Event, frozen=True):
    pass


class Retired(Event, frozen=True):
    proconsul: str | None
    leaders: tuple[str, ...]


class Elected(Event, frozen=True):
    leader: str
    rating: int
    consul: int
    pool: int


class TookCommand(Event, frozen=True):
    side: Side
    leader: str
    rating: int
    place: str


class FateRolled(Event, frozen=True):
    leader: str
    roll: Check
    dies: bool


class Escaped(Event, frozen=True):
    leader: str
    place: str


class RevenueCollected(Event, frozen=True):
    side: Side
    regions: int
    deductions: tuple[Modifier, ...]
    collected: int
    treasury: int


class Marched(Event, frozen=True):
    side: Side
    leader: str
    points: int
    left_behind: int
    path: tuple[str, ...]
    cost: int
    moves_left: int
    enemy: int
    """The strength of an enemy who has stopped him."""
    bound_for: str


class Regrouped(Event, frozen=True):
    """A leader has picked up points or, if `change` is negative, dropped them."""

    leader: str
    place: str
    change: int
    column: int
    garrison: bool


class WentInside(Event, frozen=True):
    side: Side
    leader: str | None
    points: int
    place: str


class Camped(Event, frozen=True, omit_defaults=True):
    """An army has been told to besiege the settlement outside which it already stands."""

    place: str
    outside: int
    inside: int
    besieges: bool
    surrenders: bool = False


class Captured(Event, frozen=True):
    side: Side
    settlement: str


class Surrendered(Event, frozen=True):
    """The militia of a besieged settlement lay down their arms."""

    side: Side
    settlement: str


class GreatVictory(Event, frozen=True):
    """These settlements go over to the victor, and these regions now favour him."""

    side: Side
    place: str
    slain: int
    settlements: tuple[str, ...]
    regions: tuple[str, ...]


class AttackSaved(Event, frozen=True):
    """The enemy went inside, so the attack on him has cost nothing."""

    leader: str
    moves_left: int


class HeldBack(Event, frozen=True):
    """An attack was ordered on a condition that is not met."""

    wanted: Odds
    odds: Odds | None


class Challenged(Event, frozen=True):
    matchup: Matchup
    moves_left: int | None


class WithdrawalRolled(Event, frozen=True):
    leader: str
    to: str
    roll: Check
    needs: int
    succeeds: bool


class Fought(Event, frozen=True):
    matchup: Matchup
    roll: Check
    row: int
    attacker: Loss
    defender: Loss


class Retreated(Event, frozen=True):
    side: Side
    leader: str | None
    points: int
    to: str
    post: Post


class Sailed(Event, frozen=True):
    side: Side
    leader: str
    ships: int
    troops: int
    left_behind: int
    path: tuple[str, ...]
    open_sea: int
    cost: int
    moves_left: int


class InterceptionRolled(Event, frozen=True):
    side: Side
    station: str
    place: str
    roll: Check
    needs: int
    succeeds: bool


class Drowned(Event, frozen=True):
    side: Side
    points: int


class Landed(Event, frozen=True):
    side: Side
    leader: str
    place: str
    ships: int
    troops: int
    inside: bool


class AttritionRolled(Event, frozen=True):
    side: Side
    cause: Cause
    place: str
    post: Post
    leader: str | None
    points: int
    roll: Check
    loss: Loss


class Disbanded(Event, frozen=True):
    side: Side
    place: str
    points: int
    fleet: bool


class Bill(Struct, frozen=True):
    army: int
    army_cost: int
    fleet: int
    fleet_cost: int

    @property
    def total(self) -> int:
        return self.army_cost + self.fleet_cost


class LeftUnpaid(Event, frozen=True):
    side: Side
    place: str
    post: Post
    points: int


class SupplyPaid(Event, frozen=True):
    side: Side
    bill: Bill
    treasury: int


class Recruited(Event, frozen=True):
    side: Side
    place: str
    points: int
    fleet: bool
    cost: int
    treasury: int


class Won(Event, frozen=True):
    side: Side
    by: Literal["capital", "islands", "revenue", "holding out", "growth"]
    revenue: dict[Side, int]
    opening_revenue: dict[Side, int]
