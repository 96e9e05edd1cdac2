"""A game is a stack of steps. A procedure runs by itself; a question waits for a side's order.

Steps are saved with the game, so they hold ids and values, never a piece or another step, and
the names of their classes and fields are stored format.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.view import View

W = TypeVar("W")

MOST_BUTTONS = 10


class Order(Struct, frozen=True):
    """A line of orders, understood. Its `str` parses back to it."""

    closes: ClassVar[bool] = False
    """Whether it ends a phase for good, and so is held back once an earlier line has failed."""
    secret: ClassVar[bool] = False
    """Whether it answers a sealed question. It may be sent with the order that raises one."""
    reacts: ClassVar[bool] = False
    """Whether it answers the enemy's move, and so passes over no question of the side's own."""

    def followed_by(self, later: "Order") -> "tuple[Order, ...]":
        """What it and the next line mean together, which may be one order or the two reversed."""
        return self, later


class Situation(Struct, frozen=True):
    """A question that interrupts the enemy's turn, as standing orders see it."""

    answers: Mapping[str, Order]
    """A legal order for each of the game's stances that fits, and for `cautious` and `bold`."""
    ours: int
    theirs: int
    leaders: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


class Step(Struct, Generic[W], tag=True, tag_field="step"):
    @property
    def kind(self) -> str:
        return type(self).__name__

    def brief(self, war: W) -> object:
        """What a player should know here, for a prompt or for a preview that stops at this step."""
        return None

    def outlook(self, war: W, order: Order | None) -> object:
        """What a preview that stops here says. `order` is the message's secret one, if any."""
        return self.brief(war)


class Procedure(Step[W]):
    def run(self, war: W) -> None:
        """Carry it out. It has already left the stack."""
        raise NotImplementedError


class Question(Step[W]):
    """The one account of what is legal: prompts, buttons and the random player all rest on it."""

    side: str

    takes: ClassVar[tuple[type[Order], ...]]
    rule: ClassVar[str]
    sealed: ClassVar[bool] = False
    """Sealed questions that are pushed together are asked at once, and answered in secret.

    No answer is applied until all are in. Each is first tried on a copy of the game, so `answer`
    must not roll, nor depend on the other side's.
    """

    def accepts(self, order: Order) -> bool:
        """Whether the order is of a kind that answers this, legally or not."""
        return isinstance(order, self.takes)

    def options(self, war: W) -> Iterator[Order]:
        """Legal orders, the most useful first: all of them if few, else some of every kind."""
        raise NotImplementedError

    def bids(self, war: W) -> Sequence[Order]:
        """The bids for envoys that are offered beside the options, though none answers this."""
        return ()

    def choices(self, war: W) -> Iterable[Choice]:
        """The first steps towards every legal order, the likeliest first."""
        return (Choice(str(order), complete=True) for order in self.options(war))

    def sketch(self, war: W, order: Order | None) -> View | None:
        """A picture of a secret answer, or of the default, for its giver alone.

        With none, the map will do.
        """
        return None

    def answer(self, war: W, order: Order) -> None:
        """Apply an order that this takes, or raise `Illegal`. It stays asked until `war.pop()`."""
        raise NotImplementedError

    def default(self, war: W) -> Order:
        return next(self.options(war))

    def forced(self, war: W) -> bool:
        """Whether there is nothing to choose, so that the referee need not ask."""
        return len(list(islice(self.options(war), 2))) == 1

    def untouched(self, war: W) -> bool:
        """Whether the side has done nothing yet, so that a button asks before it ends the turn."""
        return False

    def pass_for(self, war: W, order: Order) -> Order | None:
        """The answer that is implied when a side goes straight on to a later order, if any is."""
        return None

    def situation(self, war: W) -> Situation | None:
        """None for a question of the side's own turn, which no standing order answers."""
        return None

    def buttons(self, options: list[Order]) -> list[Order]:
        return options[:MOST_BUTTONS]
