"""Sealed bids for envoys, which shift a game's yearly roll on its diplomacy table.

A bid is sent during the bidder's own turn, and kept by the `Runner` outside the state. It is paid
for only after the roll, so no position shows it, and nothing done meanwhile can make it illegal.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct

from bot.dice.rolls import Modifier
from bot.engine.choices import Choice
from bot.engine.events import Event
from bot.engine.printed import Positive
from bot.engine.refusals import Illegal
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.engine.steps import Order, Question

W = TypeVar("W")
R = TypeVar("R", bound=Hashable)

ROLL = "diplomacy"
"""What the ledger says that the roll is for."""

Prices = Annotated[tuple[Positive, ...], Meta(max_length=4)]
"""The price of one envoy, of two, and so on. If it is empty, the game has no envoys."""

_DIRECTION: dict[str, int] = {CARTHAGE: 1, ROME: -1}


class Envoys(Order, frozen=True):
    """A bid. One for none costs nothing, and looks to the enemy like any other."""

    number: int

    secret = True

    def __str__(self) -> str:
        return f"envoys {self.number}"


class EnvoysSent(Event, frozen=True):
    """A bid is opened."""

    side: Side
    number: int
    price: int


class Bid(Question[W]):
    """Where a side's bid is opened, just before the roll. Nobody is ever asked it."""

    takes: ClassVar[tuple[type[Order], ...]] = (Envoys,)

    def options(self, war: W) -> Iterator[Order]:
        yield Envoys(0)


class Chances(Struct, frozen=True):
    """What a bid would do."""

    enemy: Side
    number: int
    price: int
    shift: int
    """What the year's fighting adds to the roll, so far."""
    throws: int
    """How many ways the dice can fall."""
    results: list[tuple[object, list[int]]]
    """Each result, and how many throws give it if the enemy sends no envoy, one, and so on."""


@dataclass(frozen=True)
class Embassy(Generic[R]):
    """The coming roll, as things stand. All of it is public."""

    rule: str
    bidder: Side
    """The side whose turn it is."""
    prices: Sequence[int]
    dice: int
    shift: int
    read: Callable[[int], R]
    """What a total would bring about."""

    @property
    def numbers(self) -> range:
        return range(len(self.prices) + 1)

    def check(self, side: str, bid: Envoys) -> None:
        if side != self.bidder:
            raise Illegal(self.rule, "bid_in_own_turn")
        price(self.prices, bid, self.rule)

    def results(self, side: str, ours: int, theirs: int) -> Counter[R]:
        """How many throws give each result, from the lowest total to the highest."""
        shift = self.shift + _DIRECTION[side] * (ours - theirs)
        results = Counter[R]()
        for total, throws in Counter(map(sum, product(range(1, 7), repeat=self.dice))).items():
            results[self.read(total + shift)] += throws
        return results

    def chances(self, side: str, bid: Envoys) -> Chances:
        """The results that lie in the side's own direction come first."""
        against = [self.results(side, bid.number, theirs) for theirs in self.numbers]
        results = dict.fromkeys(
            result for column in against for result in list(column)[:: -_DIRECTION[side]]
        )
        return Chances(
            enemy_of(side),
            bid.number,
            price_of(self.prices, bid.number),
            self.shift,
            against[0].total(),
            [(result, [column[result] for column in against]) for result in results],
        )


def is_bid(order: str) -> bool:
    """Whether an order, as a ledger holds it, is a bid."""
    return order.startswith("envoys ")


def price(prices: Sequence[int], bid: Envoys, rule: str) -> int:
    """Raises `Illegal` if no such bid can be made."""
    if bid.number > len(prices):
        raise Illegal(rule, "too_many_envoys", most=len(prices))
    return price_of(prices, bid.number)


def price_of(prices: Sequence[int], number: int) -> int:
    return prices[number - 1] if number else 0


def modifiers(sent: Mapping[Side, int]) -> list[Modifier]:
    return [
        Modifier(f"{side.title()}’s envoys", _DIRECTION[side] * sent[side])
        for side in SIDES
        if sent.get(side)
    ]


def options(embassy: Embassy[R] | None) -> list[Envoys]:
    """Every bid, with the one for none last."""
    return [Envoys(number) for number in (*embassy.numbers[1:], 0)] if embassy else []


def choices(embassy: Embassy[R] | None) -> Iterator[Choice]:
    """The choice to bid, and then how many."""
    if embassy:
        numbers = [
            Choice(
                str(bid),
                "envoys_some",
                {"number": bid.number, "price": price_of(embassy.prices, bid.number)},
                complete=True,
            )
            for bid in options(embassy)
        ]
        yield Choice("envoys", "envoys", then=lambda: numbers, heading="diplomacy")
