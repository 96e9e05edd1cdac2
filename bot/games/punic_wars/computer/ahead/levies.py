"""The strong computer's recruiting: a few points at a time, wherever they would do most."""

from collections import Counter
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bot.engine.players import Advice
from bot.games.punic_wars import orders, recruitment
from bot.games.punic_wars.computer import levies
from bot.games.punic_wars.computer.ahead.judge import Judge
from bot.games.punic_wars.computer.ahead.sites import Sites, sites_of
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.war import War

_BATCH = 4
_URGENT = 1.8
"""Recruits who add this much each are raised before any ship is built."""
_MASSING = 0.01
"""Added for each point that a region can give, since recruits are more use together."""


class _Offer(NamedTuple):
    cost: float
    """What each point would add, negated so that a heap gives the best first."""
    muster: int
    points: int


def recruit(war: War) -> Advice:
    raised = Counter[tuple[str, bool]]()
    for _, town, points, fleet in _Levy(war).wants():
        raised[town.name, fleet] += points
    recruits = [orders.Raise(points, *where) for where, points in raised.items() if points]
    return Advice([*recruits, orders.Done()], "muster" if recruits else "save")


class _Levy:
    def __init__(self, war: War) -> None:
        self._judge, self._purse = Judge(war, war.side), levies.Purse(war)
        self._musters = recruitment.musters(war, fleet=False)
        self._room = {region.name: recruitment.room(war, region) for region, _ in self._musters}
        self._sites = sites_of(self._judge.ours)
        self._score = self._judge.score(self._sites).score

    def wants(self) -> Iterator[levies.Want]:
        stakes = self._judge.ours
        if stakes.has_last_word:
            return
        offers = [self._offer(muster) for muster in range(len(self._musters))]
        heapify(offers)
        yield from self._troops(offers, _URGENT)
        # An army that has landed before the one city that matters needs men, not more ships.
        has_landed = stakes.contested and stakes.contested.hex in stakes.ours.field
        has_use_for_ships = stakes.turns_left and not has_landed
        for region, port, wanted, _ in levies.ships_wanted(stakes) if has_use_for_ships else ():
            ships = sum(
                self._purse.buy(True, True) for _ in range(min(wanted, self._room[region.name]))
            )
            self._room[region.name] -= ships
            yield region, port, ships, True
        yield from self._troops(offers, 0)

    def _troops(self, offers: list[_Offer], least: float) -> Iterator[levies.Want]:
        stakes = self._judge.ours
        while offers and -offers[0].cost > least:
            # Other recruits may have done this offer's work, so it is weighed again.
            offer = self._offer(heappop(offers).muster)
            if -offer.cost <= least or (offers and offer > offers[0]):
                heappush(offers, offer)
                continue
            region, town = self._musters[offer.muster]
            is_desperate = town is stakes.capital and self._sites[town.hex].theirs.field
            # Supply is paid after a campaign, so none is needed for the one that ends the war.
            is_last_throw = stakes.turns_left <= stakes.must_take_capital
            needs_upkeep = not (is_last_throw or is_desperate)
            if points := sum(self._purse.buy(False, needs_upkeep) for _ in range(offer.points)):
                self._room[region.name] -= points
                self._sites = self._raised(town.hex, points)
                self._score = self._judge.score(self._sites).score
                heappush(offers, offer)
                yield region, town, points, False
            else:
                offers.clear()

    def _offer(self, muster: int) -> _Offer:
        """Of one point or a batch, whichever adds more for each."""
        region, town = self._musters[muster]
        room, best = self._room[region.name], _Offer(0, muster, 0)
        for points in dict.fromkeys((min(1, room), min(_BATCH, room))):
            if points:
                gain = self._judge.score(self._raised(town.hex, points)).score - self._score
                best = min(best, _Offer(-gain / points - _MASSING * region.value, muster, points))
        return best

    def _raised(self, hex: Hex, points: int) -> Sites:
        site = self._sites[hex]
        return self._sites | {hex: site.with_ours(site.ours.plus(inside=points))}
