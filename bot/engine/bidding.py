"""How a computer bids for envoys: by lot, with the most weight on the bids that pay best."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from math import exp
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.envoys import Embassy, Envoys, price_of
from bot.engine.players import Advice
from bot.engine.sides import CARTHAGE, SIDES, Side, enemy_of

R = TypeVar("R", bound=Hashable)

_ROUNDS = 12
_TEMPERATURE = 0.25
"""A bid that seems worse by this share of one envoy's price is made about a third as often."""
_RARE = 0.1
"""A bid with less weight than this is never made."""


def payoffs(
    embassy: Embassy[R], worth: Callable[[R], float], unit_cost: Mapping[Side, float]
) -> list[list[float]]:
    """What the bidder can expect from each bid of his own, against each of the enemy's.

    `worth` is a result's to Carthage, and `unit_cost` that of one point of price to each side.
    """
    side, cached_worth = embassy.bidder, cache(worth)

    @cache
    def expected(lead: int) -> float:
        results = embassy.results(side, lead, 0)
        total = sum(cached_worth(result) * throws for result, throws in results.items())
        mean = total / results.total()
        return mean if side == CARTHAGE else -mean

    costs = {
        s: [price_of(embassy.prices, n) * unit_cost[s] for n in embassy.numbers] for s in SIDES
    }
    return [
        [expected(n - m) - ours + theirs for m, theirs in enumerate(costs[enemy_of(side)])]
        for n, ours in enumerate(costs[side])
    ]


def weights(
    embassy: Embassy[R], worth: Callable[[R], float], unit_cost: Mapping[Side, float]
) -> list[float]:
    """How often to send no envoy, one, and so on.

    Each side replies in turn to all that the other has done so far (smooth fictitious play).
    """
    ours = payoffs(embassy, worth, unit_cost)
    theirs = [[-payoff for payoff in column] for column in zip(*ours, strict=True)]
    temperature = _TEMPERATURE * embassy.prices[0] * unit_cost[embassy.bidder]
    own = enemys = [0.0] * len(ours)
    for _ in range(_ROUNDS):
        own = [a + b for a, b in zip(own, _reply(ours, enemys, temperature), strict=True)]
        enemys = [a + b for a, b in zip(enemys, _reply(theirs, own, temperature), strict=True)]
    kept = [weight if weight >= _RARE * _ROUNDS else 0 for weight in own]
    return [weight / sum(kept) for weight in kept]


def with_bid(advice: Advice, mix: list[float], rng: Random) -> Advice:
    """A turn's last message, with a bid drawn by these weights.

    The enemy sees whether a bid was sealed, so one is whenever any envoy might have been sent.
    """
    if not any(mix[1:]):
        return advice
    (number,) = rng.choices(range(len(mix)), mix)
    *earlier, last = advice.orders
    return replace(advice, orders=[*earlier, Envoys(number), last])


def _reply(table: list[list[float]], seen: list[float], temperature: float) -> list[float]:
    """How often to make each bid, against an enemy who has made his as often as `seen` says.

    With nothing seen yet, every bid is as likely.
    """
    values = [
        sum(p * w for p, w in zip(row, seen, strict=True)) / (sum(seen) or 1) for row in table
    ]
    odds = [exp((value - max(values)) / temperature) for value in values]
    return [each / sum(odds) for each in odds]
