"""Scores a position: what each side has, less the enemy's best reply, plus our own next move."""

from functools import cache, partial
from typing import NamedTuple

from bot.engine.sides import Side, enemy_of
from bot.games.punic_wars.computer import odds
from bot.games.punic_wars.computer.ahead import hosts
from bot.games.punic_wars.computer.ahead.hosts import Army, Camp, Host
from bot.games.punic_wars.computer.ahead.sites import OURS, Site, Sites
from bot.games.punic_wars.computer.ahead.stakes import Stakes
from bot.games.punic_wars.computer.ahead.targets import Target
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.war import War

_REPLY = 0.9
"""How much of the enemy's best reply is feared. He may not find it."""
_PROMISE = 0.3
"""How much of our own best campaign next year is counted on."""
_BLOWS = (1, 0.6, 0.3)
"""How much an army's best target counts, and its next best: it has not time for them all."""
_GENERALSHIP = 0.3
"""What each point of a leader's rating above 1 adds to each point of his army."""
_MASS = 0.3
"""What being in the largest useful army adds to a point."""
_LARGEST = 30
_LATE = 3
_RELIEVED = 0.85
"""The chance that an army which could break a siege comes to do so."""


class Threat(NamedTuple):
    gain: float
    hex: Hex


class Verdict(NamedTuple):
    score: float
    dangers: list[Threat]
    """The enemy's best blows."""
    hopes: list[Threat]
    """Our own, next year."""


class Chance(NamedTuple):
    """A target, for one host."""

    likely: float
    hex: Hex
    sure: float
    siege: float
    points: int


class _Half(NamedTuple):
    """One side's part in a hex."""

    worth: float
    camp: Camp | None
    target: Target | None


class Judge:
    """For one question. Most hexes are the same from one variation to the next, so it remembers."""

    def __init__(self, war: War, side: Side) -> None:
        self.ours, self.theirs = Stakes(war, side), Stakes(war, enemy_of(side))
        self.positions = 0
        """How many it has scored."""
        self._read = cache(partial(_read, self.ours, self.theirs))
        self._muster = cache(hosts.muster)
        self._chances = cache(partial(_Chances, war.data))
        self._relief = cache(partial(_relief, war.data))

    def score(self, sites: Sites) -> Verdict:
        self.positions += 1
        ours, theirs = zip(*map(self._read, sites.values()), strict=True)
        our_worth, our_camps, our_targets = zip(*ours, strict=True)
        their_worth, their_camps, their_targets = zip(*theirs, strict=True)
        our_hosts = self._muster(self.ours, tuple(filter(None, our_camps)))
        their_hosts = self._muster(self.theirs, tuple(filter(None, their_camps)))
        dangers, hopes = [], []
        if self.theirs.turns_left:
            dangers = self._campaign(their_hosts, tuple(filter(None, their_targets)), our_hosts)
        if self.ours.turns_left:
            hopes = self._campaign(our_hosts, tuple(filter(None, our_targets)), their_hosts)
        ahead = _PROMISE * total(hopes) - _REPLY * total(dangers)
        ahead += self._might(self.ours, our_hosts) - self._might(self.theirs, their_hosts)
        return Verdict(sum(our_worth) - sum(their_worth) + ahead, dangers, hopes)

    def target(self, site: Site) -> Target | None:
        return self._read(site)[0].target

    def spare(self, site: Site) -> int:
        """The points of ours that could march off, and leave the usual garrison."""
        camp = self._read(site)[0].camp
        return camp.points if camp else 0

    @staticmethod
    def _might(stakes: Stakes, armies: list[Army]) -> float:
        """What troops gain, for the years after next, by being together and under a good leader."""
        might = sum(
            (points := min(strength, _LARGEST))
            * (_GENERALSHIP * (host.rating - 1) + _MASS * points / _LARGEST)
            for host, strength in armies
        )
        return might * min(1, stakes.years_left / _LATE)

    def _campaign(
        self, attackers: list[Army], targets: tuple[Target, ...], defenders: list[Army]
    ) -> list[Threat]:
        """Each host in turn takes the best targets that are left."""
        threats, taken = [], set[Hex]()
        for host, _ in attackers:
            found = filter(None, map(self._chances(host).__getitem__, targets))
            shares = iter(_BLOWS)
            for _, hex, sure, siege, points in sorted(found, reverse=True):
                if hex in taken:
                    continue
                if not (share := next(shares, 0)):
                    break
                if siege:
                    broken = [self._relief(x, hex, points, host.rating) for x, _ in defenders]
                    siege *= 1 - _RELIEVED * max(broken, default=0)
                threats.append(Threat(share * (sure + siege), hex))
                taken.add(hex)
        return threats


class _Chances(dict[Target, Chance | None]):
    """What one host could gain at each target, worked out when first asked for."""

    def __init__(self, data: Data, host: Host) -> None:
        self._data, self._host = data, host

    def __missing__(self, target: Target) -> Chance | None:
        host, chance = self._host, None
        weight, points = hosts.arrival(self._data, host, target.hex)
        if weight >= hosts.IN_TIME or (weight and host.is_foremost):
            # A host that is already there is counted with the site.
            there = target.site.ours.field if target.hex == host.hex else 0
            sure, siege = gain = target.gain(max(0, points - there), host.rating)
            if (likely := gain.likely) > 0:
                chance = Chance(likely * weight, target.hex, sure * weight, siege * weight, points)
        self[target] = chance
        return chance


def _relief(data: Data, host: Host, hex: Hex, besiegers: int, rating: int) -> float:
    """A host's chance to come within a year, and drive off the besiegers."""
    weight, points = hosts.arrival(data, host, hex)
    if weight < hosts.IN_TIME:
        return 0
    return weight * odds.battle(data, points, besiegers, host.rating - rating).wins


def total(threats: list[Threat]) -> float:
    return sum(threat.gain for threat in threats)


def _read(ours: Stakes, theirs: Stakes, site: Site) -> tuple[_Half, _Half]:
    return _half(site, ours, theirs), _half(site.reversed(), theirs, ours)


def _half(site: Site, stakes: Stakes, enemy: Stakes) -> _Half:
    ours, points = site.ours, site.ours.ashore
    is_objective = site.holder != OURS and (site.hex in stakes.objectives or ours.field)
    target = Target(site, stakes, enemy) if is_objective or site.theirs.ashore else None
    siege = target.siege if target else 0
    if site.holder == OURS:
        points = ours.field if site.theirs.field else max(0, points - stakes.reserve(site.hex))
    camp = Camp(site.hex, points, ours.ships, ours.rating, is_besieging=siege > 0)
    return _Half(
        stakes.possessions(site) + siege,
        camp if points or ours.ships or ours.rating else None,
        target,
    )
