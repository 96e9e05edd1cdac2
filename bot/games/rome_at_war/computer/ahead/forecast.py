"""The best attacks that one army can make on another, found without playing them.

The reach of units that have yet to move is an estimate. It heeds contact, screens and the clear run
of a charge, but not the joints of a line (2.2), and it takes woods to end a move.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.games.rome_at_war.computer.ahead import trades
from bot.games.rome_at_war.computer.ahead.forces import Force, Muster, Stack
from bot.games.rome_at_war.computer.ahead.masks import (
    AROUND,
    BIT,
    FRONT,
    Mask,
    areas_in,
    around,
    in_front,
    mask_of,
)
from bot.games.rome_at_war.computer.ahead.trades import NO_TRADE, Blow, Trade
from bot.games.rome_at_war.grid import FACINGS, Area, Facing, between, distance, turned
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

_LARGEST_PARTY = 6
_ELSEWHERE = 0.5
"""The steps that a unit is taken to gain by keeping itself for another target."""
_BACK = {facing: turned(facing, "back") for facing in FACINGS}


class Strike(NamedTuple):
    target: Area
    gain: float
    toll: float
    likelihood: float


class Opening(NamedTuple):
    """A unit can strike at a target from these areas."""

    target: Area
    places: Mask
    flanks: bool
    charges: bool


class _Party(NamedTuple):
    """Those who could attack one area, the likeliest first."""

    blows: tuple[Blow, ...]
    trades: list[Trade]
    """The better of an assault and a charge: by none of them, by the first, and so on."""
    appeal: float
    """The most that is gained for each attacker."""


class Forecast:
    def __init__(self, war: War, *, supported: bool = False) -> None:
        self._war, self.muster = war, Muster(war, supported=supported)
        self._rough = mask_of(war.data.ground)
        self._slow = mask_of(area for area in war.data.ground if war.data.terrain[area].cost > 1)
        self._sheltered = mask_of(a for a in war.data.ground if war.data.terrain[a].stops_charges)
        self._hopeless = war.rules.combat.hopeless_percent if war.edition >= 2 else 0
        self._parties: dict[tuple[Stack, tuple[Blow, ...], bool], _Party] = {}

    def charges(self, ours: Force, theirs: Force) -> list[Strike]:
        """Those that our posts call for."""
        parties: dict[Area, tuple[Blow, ...]] = {}
        for unit, (area, _, target, flanks) in ours.posts.items():
            if target:
                blow, _ = self.muster.blow(
                    unit, ours.stacks[area], theirs.stacks[target], flanks, True
                )
                parties[target] = (*parties.get(target, ()), blow)
        return [
            Strike(target, *trades.charge(theirs.stacks[target].defence, party, self._hopeless), 1)
            for target, party in parties.items()
        ]

    def strikes(
        self, ours: Force, theirs: Force, likelihoods: Mapping[Unit, float], *, moving: bool
    ) -> list[Strike]:
        """By those units, each with its chance of acting: from where they stand, or `moving`.

        The most inviting target is given its attackers first. Those left over join in, or shoot.
        """
        blows: dict[Area, list[Blow]] = {}
        places: dict[Area, Mask] = {}
        shots: dict[str, Strike] = {}
        chances, targets_left = dict[str, float](), dict[str, int]()
        for unit, likelihood in likelihoods.items():
            own, name = ours.stacks[ours.posts[unit].area], unit.name
            openings = self._openings(unit, ours, theirs, moving)
            chances[name], targets_left[name], best_shot = likelihood, len(openings), 0.0
            for target, where, flanks, charges in openings:
                blow, shot = self.muster.blow(unit, own, theirs.stacks[target], flanks, charges)
                blows.setdefault(target, []).append(blow)
                places[target] = places.get(target, 0) | where
                if shot > best_shot:
                    best_shot, shots[name] = shot, Strike(target, shot, shot, likelihood)

        free = set(chances)

        def party_for(target: Area, first: tuple[Blow, ...] = ()) -> _Party:
            able = [*first, *(blow for blow in blows[target] if blow.name in free)]
            pinned = bool(theirs.fronts.get(target, 0) & ours.held)
            most = min(_LARGEST_PARTY, 2 * places[target].bit_count())
            return self._party(theirs.stacks[target], tuple(able[:most]), pinned)

        for each in blows.values():
            each.sort(key=lambda blow: -chances[blow.name] * (blow.flank_dice or blow.dice))
        chosen: dict[Area, tuple[Blow, ...]] = {}
        for target in sorted(blows, key=lambda target: -party_for(target).appeal):
            for blow in blows[target]:
                targets_left[blow.name] -= 1
            party = party_for(target)
            if size := _best_size(party, shots, targets_left):
                chosen[target] = party.blows[:size]
                free.difference_update(blow.name for blow in chosen[target])
        found = []
        for target, first in chosen.items():
            party = party_for(target, first)
            size = max(len(first), _best_size(party, shots, targets_left))
            free.difference_update(blow.name for blow in party.blows[:size])
            likelihood = sum(chances[blow.name] for blow in party.blows[:size]) / size
            found.append(Strike(target, *party.trades[size], likelihood))
        return found + [shot for name, shot in shots.items() if name in free]

    def _party(self, target: Stack, blows: tuple[Blow, ...], pinned: bool) -> _Party:
        if party := self._parties.get(key := (target, blows, pinned)):
            return party
        outcomes = [NO_TRADE]
        for size in range(1, len(blows) + 1):
            best = trades.assault(target.defence, blows[:size], pinned, self._hopeless)
            if riders := tuple(blow for blow in blows[:size] if blow.multiplier):
                best = max(best, trades.charge(target.defence, riders, self._hopeless))
            outcomes.append(best)
        appeal = max(trade.gain / max(1, size) for size, trade in enumerate(outcomes))
        return self._parties.setdefault(key, _Party(blows, outcomes, appeal))

    def _openings(self, unit: Unit, ours: Force, theirs: Force, moving: bool) -> list[Opening]:
        area, facing, _, _ = ours.posts[unit]
        if not moving:
            near = (FRONT[area, facing] if facing else AROUND[area]) & theirs.held
            return [
                _opening(theirs, target, BIT[area])
                for target in areas_in(near)
                if not _is_walled(area, target, ours, theirs)
            ]
        # Friends who are engaged will not make way.
        room = ~(ours.held & theirs.zone) | BIT[area]
        if facing:
            return self._on_foot(area, facing, theirs, room)
        arm = self._war.arm(unit)
        ends = _walk(BIT[area], arm.move, theirs.held, theirs.zone | self._slow)[-1] & room
        if not (targets := around(ends) & theirs.held):
            return []
        closed = theirs.held | ours.held | self._rough
        runs, found = _walk(BIT[area], arm.charge_range - 1, closed, theirs.zone), []
        for target in areas_in(targets):
            run = distance(area, target) - 1
            is_open = 0 < run < len(runs) and runs[run] & AROUND[target]
            charges = bool(is_open and not BIT[target] & self._sheltered)
            found.append(_opening(theirs, target, ends & AROUND[target], charges))
        return found

    def _on_foot(self, area: Area, facing: Facing, theirs: Force, room: Mask) -> list[Opening]:
        """Rule 5.2: after one step heavy infantry can face any way, and after two only its own."""
        near = AROUND[area] & ~theirs.held & room
        far = in_front(FRONT[area, facing] & ~theirs.zone & ~self._slow, facing) & room
        return [
            _opening(theirs, target, near & AROUND[target] | far & FRONT[target, _BACK[facing]])
            for target in areas_in((around(near) | in_front(far, facing)) & theirs.held)
        ]


def _opening(theirs: Force, target: Area, places: Mask, charges: bool = False) -> Opening:
    flanks = target in theirs.fronts and bool(places & ~theirs.fronts[target])
    return Opening(target, places, flanks, charges)


def _is_walled(area: Area, target: Area, ours: Force, theirs: Force) -> bool:
    """Rule 2.2: nobody fights through the joint of a line."""
    joint = mask_of(between(area, target))
    return bool(joint) and any(force.held & joint == joint for force in (ours, theirs))


def _best_size(party: _Party, shots: Mapping[str, Strike], targets_left: Mapping[str, int]) -> int:
    """How many should attack, given what else each of them could do."""
    best, best_size, forgone = 0.0, 0, 0.0
    for size, blow in enumerate(party.blows, start=1):
        shot = shots[blow.name].gain if blow.name in shots else 0
        forgone += max(shot, _ELSEWHERE) if targets_left[blow.name] else shot
        if (net := party.trades[size].gain - forgone) > best:
            best, best_size = net, size
    return best_size


def _walk(start: Mask, moves: int, closed: Mask, stops: Mask) -> list[Mask]:
    """The areas that can be reached in no moves, in one at most, and so on."""
    reached = [start]
    for _ in range(moves):
        reached.append(reached[-1] | around(reached[-1] & ~stops | start) & ~closed)
    return reached
