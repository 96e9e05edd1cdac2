"""What a siege or an assault is worth. It rests on numbers alone, so each is worked out once."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from bot.games.punic_wars.computer import odds
from bot.games.punic_wars.data import Data

ASSAULT = 0.5
"""The least for which an assault is worth making."""
_SURRENDER = 0.9
"""A settlement that is about to surrender, against one that has fallen."""
_UNRELIEVED = 0.6
"""The usual chance that a new siege is left to run its course."""
_LONGEST_SIEGE = 4
_KEPT = 1 << 15


class Gain(NamedTuple):
    sure: float = 0
    """From this year's fighting."""
    siege: float = 0
    """From a siege that follows, which the enemy may yet relieve."""

    @property
    def likely(self) -> float:
        return self.sure + _UNRELIEVED * self.siege

    def times(self, chance: float, plus: float = 0) -> "Gain":
        return Gain(self.sure * chance + plus, self.siege * chance)


class Walls(Struct, frozen=True, cache_hash=True, gc=False):
    """What a settlement opposes to a besieger, whoever is inside."""

    data: Data
    multiplier: int
    ground: int
    food: int
    militia: int
    cowed_by: int
    """The fewest besiegers to whom the militia surrender, once there is no garrison."""
    patience: float
    """What its fall is worth if it comes a year later."""
    has_last_assault: bool
    """Whether the besieger has a campaign after the holder's last."""


class Fortress(Struct, frozen=True, cache_hash=True, gc=False):
    walls: Walls
    garrison: int
    rating: int
    besieged_by: int
    """The fewest who can."""
    years: int
    """How many more times it can go hungry before the war ends, if it is besieged already."""
    prize: float


@lru_cache(_KEPT)
def siege(fortress: Fortress, points: int, rating: int, *, is_laid: bool) -> float:
    """What an army gains by staying outside, from now or else from its next campaign."""
    walls, garrison, years = fortress.walls, fortress.garrison, fortress.years - (not is_laid)
    if years <= 0 or points < fortress.besieged_by:
        return 0
    if not garrison and points >= walls.cowed_by:
        return _SURRENDER * fortress.prize
    edge, defenders = rating - fortress.rating, garrison + walls.militia
    fall = _fall(walls, points, edge, defenders, min(years, _LONGEST_SIEGE))
    hunger = min(garrison, odds.attrition(walls.data, defenders, walls.food))
    sally = odds.battle(walls.data, garrison, points, walls.ground - edge)
    return (fall * fortress.prize + hunger) * (1 - sally.wins) - max(0, sally.gain)


@lru_cache(_KEPT)
def approach(fortress: Fortress, points: int, rating: int, laid: float) -> Gain:
    """By the better of assault and siege, beyond what a siege already `laid` would gain."""
    garrison = fortress.garrison
    if not (defenders := garrison + fortress.walls.militia):
        return Gain(fortress.prize)
    starved = Gain(0, max(0, siege(fortress, points, rating, is_laid=False) - laid))
    storm = _storm(fortress.walls, points, rating - fortress.rating, defenders)
    blood = storm.kills * garrison / defenders - storm.loses
    stormed = starved.times(1 - storm.wins, storm.wins * (fortress.prize - laid) + blood - ASSAULT)
    return stormed if stormed.likely > starved.likely else starved


@lru_cache(_KEPT)
def _fall(walls: Walls, besiegers: int, edge: int, defenders: int, years: int) -> float:
    """The chance that years of hunger and assaults end a siege, less for each year's wait."""
    if not years:
        return 0
    if not defenders or (defenders <= walls.militia and besiegers >= walls.cowed_by):
        return 1
    losses, total = odds.attrition_losses(walls.data, defenders, walls.food), 0.0
    for lost in losses:
        left = defenders - lost
        can_storm = years > 1 or walls.has_last_assault or not left
        stormed = _storm(walls, besiegers, edge, left).wins if can_storm else 0
        total += stormed + (1 - stormed) * _fall(walls, besiegers, edge, left, years - 1)
    return walls.patience * total / len(losses)


def _storm(walls: Walls, points: int, edge: int, defenders: int) -> odds.Outlook:
    tries = walls.data.costs.combat.assaults_per_settlement
    return odds.storm(walls.data, points, defenders, walls.multiplier, edge + walls.ground, tries)
