"""The orders of the game, and how each is written. A number of `None` is what is usual."""

from typing import Literal

from bot.dice.tables import Odds
from bot.engine.orders import Done as Done
from bot.engine.orders import LetPass as LetPass
from bot.engine.orders import Stand as Stand
from bot.engine.orders import write
from bot.engine.steps import Order
from bot.engine.storming import Storming
from bot.games.punic_wars.position import FORCES, Post

Amount = int | Literal["all"]


def _fleets(ships: Amount | None) -> str | None:
    return None if ships is None else f"{ships} {'fleet' if ships == 1 else 'fleets'}"


class LeadersOrder(Order, frozen=True):
    leader: str | None = None
    """With none, the leader last given an order."""

    @property
    def place(self) -> str | None:
        """Where the order says that he is, if it does."""
        return None


class Journey(LeadersOrder, frozen=True, kw_only=True):
    to: str
    troops: Amount | None = None
    via: tuple[str, ...] = ()
    origin: str | None = None

    @property
    def place(self) -> str | None:
        return self.origin

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        """In `Varro to Roma; leave 2 in Capua`, the garrison must be left before he goes."""
        if self.leader and isinstance(later, Drop) and later.at not in (None, self.to):
            return later, self
        return self, later

    def _written(self, verb: str, taking: object) -> str:
        way = ("from", self.origin), ("to", self.to), ("via", ", ".join(self.via))
        return write(verb, self.leader, ("with", taking), *way)


class Move(Journey, frozen=True, kw_only=True):
    leaving: Amount | None = None
    """Points that he drops as he sets out."""

    def __str__(self) -> str:
        return write(self._written("move", self.troops), ("leaving", self.leaving))


class Besiege(Move, frozen=True, kw_only=True):
    """A march to an enemy's settlement or, for an army that is outside it, an order to stay."""

    def __str__(self) -> str:
        return write("besiege", self.to, ("with", self.leader))


class Sail(Journey, frozen=True, kw_only=True):
    ships: Amount | None = None

    def __str__(self) -> str:
        aboard = " and ".join(str(x) for x in (self.troops, _fleets(self.ships)) if x is not None)
        return self._written("sail", aboard)


class PickUp(LeadersOrder, frozen=True):
    points: Amount = "all"
    at: str | None = None

    @property
    def place(self) -> str | None:
        return self.at

    def __str__(self) -> str:
        return write("pick up", self.points, ("at", self.at), ("with", self.leader))


class Drop(LeadersOrder, frozen=True):
    points: Amount = "all"
    outside: bool = False
    at: str | None = None

    @property
    def place(self) -> str | None:
        return self.at

    def __str__(self) -> str:
        outside = "outside" if self.outside else None
        return write("drop", self.points, ("at", self.at), outside, ("from", self.leader))


class Enter(LeadersOrder, frozen=True):
    """Also how a defender shelters, and how a beaten force retreats behind walls."""

    target: str | None = None

    @property
    def place(self) -> str | None:
        return self.target

    def __str__(self) -> str:
        return write("enter", self.target, ("with", self.leader))


class Offensive(LeadersOrder, frozen=True):
    target: str | None = None
    only_at: Odds | None = None

    def _written(self, *opening: object) -> str:
        return write(*opening, ("with", self.leader), ("if", self.only_at, "or better"))


class Attack(Offensive, frozen=True):
    fleet: bool = False

    def __str__(self) -> str:
        if self.fleet:
            return self._written("attack fleet", ("at", self.target))
        return self._written("attack", self.target)


class Assault(Offensive, Storming, frozen=True):
    until_it_falls: bool = False

    @property
    def persists(self) -> bool:
        return self.until_it_falls

    def __str__(self) -> str:
        until = "until it falls" if self.until_it_falls else None
        return write(self._written("assault", self.target), until)


class Sally(Offensive, frozen=True):
    def __str__(self) -> str:
        return self._written("sally", ("from", self.target))


class Withdraw(Order, frozen=True):
    """Before a battle, or after a lost one."""

    to: str | None = None

    reacts = True

    def __str__(self) -> str:
        return write("withdraw", ("to", self.to))


class Intercept(Order, frozen=True):
    station: str | None = None

    reacts = True

    def __str__(self) -> str:
        return write("intercept", ("from", self.station))


class Keep(Order, frozen=True):
    leader: str | None = None

    def __str__(self) -> str:
        return f"keep {self.leader or 'none'}"


class Place(Order, frozen=True, kw_only=True):
    leader: str | None = None
    at: str

    def __str__(self) -> str:
        return write("place", self.leader, ("at", self.at))


class Disband(Order, frozen=True, kw_only=True):
    points: Amount
    at: str
    fleet: bool = False

    def __str__(self) -> str:
        return write(
            "disband", _fleets(self.points) if self.fleet else self.points, ("at", self.at)
        )


class Closing(Order, frozen=True):
    """An order for after the campaign, which it therefore ends."""

    closes = True


class EndCampaign(Closing, frozen=True):
    def __str__(self) -> str:
        return "end campaign"


class LeaveUnpaid(Closing, frozen=True, kw_only=True):
    at: str
    post: Post | None = None

    def __str__(self) -> str:
        force = self.post and FORCES[self.post]
        return write("leave", (force, "at"), self.at, "unpaid")


class Pay(Closing, frozen=True):
    def __str__(self) -> str:
        return "pay"


class Raise(Closing, frozen=True):
    points: Amount
    at: str | None = None
    fleet: bool = False

    def __str__(self) -> str:
        if self.fleet:
            return write("build", _fleets(self.points), ("at", self.at))
        return write("raise", self.points, ("in", self.at))
