"""What a fight is likely to cost, averaged over the faces of the real tables."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from bot.dice.rolls import net
from bot.dice.tables import Odds
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.events import Matchup

_FACES = range(1, 7)
_KEPT = 1 << 15


class Outlook(NamedTuple):
    """For the attacker: his chance to win, and the points that he can expect to lose and kill."""

    wins: float = 0
    loses: float = 0
    kills: float = 0

    @property
    def gain(self) -> float:
        return self.kills - self.loses


@lru_cache(_KEPT)
def battle(data: Data, attacker: int, defender: int, shift: int) -> Outlook:
    """On land or sea. It is won if the defender must retreat."""
    faces = results(data, attacker, defender, 1, shift)
    return _mean([Outlook(won, lost, killed) for won, lost, killed in faces])


@lru_cache(_KEPT)
def defeats(data: Data, attacker: int, defender: int, shift: int) -> list[tuple[bool, int, float]]:
    """Each way in which a battle can be lost: whether by the attacker, his loss, and its chance."""
    tables, faces = data.tables, Counter[tuple[bool, int]]()
    if attacker and defender and (column := tables.combat.column(attacker, defender)):
        for ours, theirs in (tables.combat.percentages(column, face + shift) for face in _FACES):
            if ours != theirs:
                loss = tables.loss(max(ours, theirs), attacker if ours > theirs else defender)
                faces[ours > theirs, loss.points] += 1
    return [(*defeat, count / len(_FACES)) for defeat, count in faces.items()]


def of(data: Data, matchup: Matchup) -> Outlook:
    """One round of a combat that is at hand."""
    defenders = matchup.defender.points * matchup.defender.walls
    return battle(data, matchup.attacker.points, defenders, net(matchup.modifiers))


@lru_cache(_KEPT)
def storm(data: Data, attacker: int, defender: int, walls: int, shift: int, tries: int) -> Outlook:
    """So many assaults, broken off if they would cost more than they kill. Won if it falls."""
    if attacker and not defender:
        return Outlook(wins=1)
    if not tries or not Odds(attacker, defender * walls).reaches(data.costs.sieges.least_odds):
        return Outlook()
    outlooks = []
    for _, lost, killed in results(data, attacker, defender, walls, shift):
        again = storm(data, attacker - lost, defender - killed, walls, shift, tries - 1)
        if again.gain < 0 and not again.wins:
            again = Outlook()
        outlooks.append(Outlook(again.wins, lost + again.loses, killed + again.kills))
    return _mean(outlooks)


@lru_cache(_KEPT)
def attrition(data: Data, points: int, shift: int) -> float:
    return sum(attrition_losses(data, points, shift)) / len(_FACES)


@lru_cache(_KEPT)
def wrecks(data: Data, ships: int, troops: int, shift: int) -> tuple[float, float]:
    """The ships that a voyage can expect to lose, and the troops to drown."""
    losses = attrition_losses(data, ships, shift)
    drowned = sum(max(0, troops - (ships - lost) * data.costs.sea.capacity) for lost in losses)
    return sum(losses) / len(_FACES), drowned / len(_FACES)


def attrition_losses(data: Data, points: int, shift: int) -> list[int]:
    tables = data.tables
    return [tables.loss(tables.attrition.read(face + shift), points).points for face in _FACES]


def results(
    data: Data, attacker: int, defender: int, walls: int, shift: int
) -> list[tuple[bool, int, int]]:
    """None at all, where the odds are too poor to attack."""
    tables = data.tables
    if not attacker or not (column := tables.combat.column(attacker, defender * walls)):
        return []
    rows = (tables.combat.percentages(column, face + shift) for face in _FACES)
    return [
        (theirs > ours, tables.loss(ours, attacker).points, tables.loss(theirs, defender).points)
        for ours, theirs in rows
    ]


def _mean(outlooks: list[Outlook]) -> Outlook:
    return Outlook(*(sum(figures) / len(outlooks) for figures in zip(*outlooks, strict=True)))
