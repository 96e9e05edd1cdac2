"""The orders of the game, and how each is written."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from bot.engine.orders import Done as Done
from bot.engine.orders import LetPass as LetPass
from bot.engine.orders import Stand as Stand
from bot.engine.orders import write
from bot.engine.steps import Order
from bot.engine.storming import Storming
from bot.games.hannibal.data import Kind, Plan
from bot.games.hannibal.position import SECTORS, Sector
from bot.games.hannibal.troops import Pick, Picks


def _list(items: Iterable[object] | None) -> str:
    return ", ".join(map(str, items or ()))


class Action(Order, frozen=True):
    leader: str | None = None
    """With none, the only leader who could obey or, failing that, the one last ordered."""


class Journey(Action, frozen=True, kw_only=True):
    to: str
    troops: Picks | None = None
    """With none said, all that can go."""
    leaving: Picks = ()
    origin: str | None = None
    """Where units that have no leader set out."""
    via: tuple[str, ...] = ()

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        """In `Varro to Rome; leave 2 in Capua`, the garrison must be left before he goes."""
        if isinstance(later, Drop) and later.target not in (None, self.to):
            return later, self
        return self, later

    def _written(self, verb: str) -> str:
        way = ("from", self.origin), ("to", self.to), ("via", _list(self.via))
        leaving = "leaving", _list(self.leaving)
        if self.origin and not self.leader:
            return write(verb, _list(self.troops), *way, leaving)
        subject = f"{self.leader or ''} alone".strip() if self.troops == () else self.leader
        return write(verb, subject, ("with", _list(self.troops)), *way, leaving)


class Move(Journey, frozen=True):
    def __str__(self) -> str:
        return self._written("move")


class Sail(Journey, frozen=True):
    def __str__(self) -> str:
        return self._written("sail")


class LocalAction(Action, frozen=True):
    target: str | None = None
    """The area, if it is named, or a leader in it."""


class Attack(LocalAction, frozen=True):
    def __str__(self) -> str:
        return write("attack", self.target, ("with", self.leader))


class Assault(LocalAction, Storming, frozen=True):
    times: int = 1
    """At most: it stops when the city falls, or no more assaults can be made."""
    until_it_falls: bool = False

    @property
    def persists(self) -> bool:
        return self.until_it_falls

    def __str__(self) -> str:
        times = f"{self.times} times" if self.times != 1 else None
        until = "until it falls" if self.until_it_falls else None
        return write("assault", self.target, ("with", self.leader), times, until)


class Levy(LocalAction, frozen=True):
    def __str__(self) -> str:
        return write("levy", ("at", self.target), ("with", self.leader))


class Promote(LocalAction, frozen=True):
    def __str__(self) -> str:
        return write("promote", ("at", self.target), ("with", self.leader))


class Drop(LocalAction, frozen=True, kw_only=True):
    troops: Picks

    def __str__(self) -> str:
        return write("drop", _list(self.troops), ("at", self.target), ("with", self.leader))


class PickUp(LocalAction, frozen=True):
    troops: Picks = (Pick("all"),)

    def __str__(self) -> str:
        return write("pick up", _list(self.troops), ("at", self.target), ("with", self.leader))


class AttackFleet(Order, frozen=True):
    target: str | None = None

    def __str__(self) -> str:
        return write("attack fleet", ("at", self.target))


class Recruit(Order, frozen=True):
    """With nothing said, all that are due, as the referee would choose them."""

    kind: Kind | None = None
    number: int | None = None
    cities: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.number == 0:
            return "recruit none"
        return write("recruit", self.number, self.kind, ("at", _list(self.cities)))


class Keep(Order, frozen=True):
    leaders: tuple[str, ...] = ()

    def __str__(self) -> str:
        return write("keep", _list(self.leaders) or "none")

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        if isinstance(later, Keep):
            return (Keep(tuple(dict.fromkeys(self.leaders + later.leaders))),)
        return self, later


class Place(Order, frozen=True):
    at: str
    leader: str | None = None

    def __str__(self) -> str:
        return write("place", self.leader, ("at", self.at))


class Intercept(Order, frozen=True):
    leader: str | None = None
    origin: str | None = None

    reacts = True

    def __str__(self) -> str:
        return write("intercept", ("with", self.leader), ("from", self.origin))


class Shelter(Order, frozen=True):
    troops: Picks | None = None

    reacts = True

    def __str__(self) -> str:
        return write("shelter", _list(self.troops))


class Retreat(Order, frozen=True):
    to: str | None = None
    leaving: Picks = ()

    reacts = True

    def __str__(self) -> str:
        return write("retreat", ("to", self.to), ("leaving", _list(self.leaving)))


class Deploy(Order, frozen=True):
    """With no sector named, the usual line. With no plan, a die chooses one."""

    left: Picks = ()
    center: Picks = ()
    right: Picks = ()
    reserve: Picks = ()
    breaks_at: int | None = None
    plan: Plan | None = None

    secret = True

    @property
    def sectors(self) -> dict[Sector, Picks]:
        return dict(zip(SECTORS, (self.left, self.center, self.right, self.reserve), strict=True))

    def __str__(self) -> str:
        parts = [
            f"{sector} {' and '.join(map(str, picks))}"
            for sector, picks in self.sectors.items()
            if picks
        ]
        parts += [] if self.breaks_at is None else [f"break {self.breaks_at}"]
        return write("deploy", _list(filter(None, (self.plan, *parts))))

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        """A deployment may be written a sector to a line."""
        if isinstance(later, Deploy):
            said = {name: value for name, value in asdict(later).items() if value not in ((), None)}
            if said and not any(getattr(self, name) for name in said):
                return (replace(self, **said),)
        return self, later
