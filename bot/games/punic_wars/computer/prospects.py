"""What it is worth to have a force in a hex: what it can do there, and what can be done to it."""

from typing import NamedTuple

from bot.engine.sides import CARTHAGE
from bot.games.punic_wars import control
from bot.games.punic_wars.computer import odds
from bot.games.punic_wars.computer.survey import Survey
from bot.games.punic_wars.hexmap import Hex, Settlement

_PATIENCE = 0.45
"""What a thing is worth next year, against having it now."""
_ATTENTION = 0.3
"""The chance that the enemy comes to any one place that he could."""
_EXPOSURE = 0.25
"""The chance that he attacks an army that he could beat."""
_TERMS = 0.9
"""What a settlement is worth when it surrenders in the enemy's turn, against storming it now."""
_RELIEF = 0.6
"""The chance that he comes to save it, if he can."""
_RALLY = 0.7
"""The share of his whole army that the enemy would bring to save his capital."""
_REGENT = 3
"""A leader in Carthago, without whom its fleet and recruits can go nowhere."""
_BLOOD = 1.5
"""A point killed in the field, where it could do harm, against one behind walls."""
_ROUT = 0.25
"""Driving a point from the field."""
_ZEAL = 1.5
"""How much more a battle is worth where victories move towns, and walls are slow to fall."""
_ATTACK = 0.4
"""The least for which an attack is worth using up."""
_ASSAULT = 1
"""The same for an assault, where there are battles to save it for."""


class Prospect(NamedTuple):
    worth: float
    aim: str = "guard"
    """`battle`, `assault`, `take`, `besiege` or `guard`: also the macro that gives the reason."""
    chance: float = 0


def prospect(survey: Survey, hex: Hex, points: int, rating: int, attacks: int) -> Prospect:
    """For all of our points in a hex, under a leader with so many attacks left."""
    town = survey.data.prizes.get(hex)
    waiting = _waiting(survey, hex, town, points, rating)
    if not points or not attacks:
        return waiting
    if hex in survey.theirs.field:
        return max(waiting, _battle(survey, hex, town, points, rating, attacks, waiting.worth))
    if town and not survey.holds(town) and waiting.aim != "take":
        return max(waiting, _assault(survey, town, points, rating, attacks, waiting.worth))
    return waiting


def _waiting(
    survey: Survey, hex: Hex, town: Settlement | None, points: int, rating: int
) -> Prospect:
    """With no attack made this year."""
    if town and survey.holds(town):
        return Prospect(_guarding(survey, town, points, rating))
    if not points:
        return Prospect(0)
    exposure = _exposure(survey, hex, points, rating)
    if not town or hex in survey.theirs.field:
        return Prospect(-exposure)
    if not (defenders := _defenders(survey, town)):
        return Prospect(_prize(survey, town, points) - exposure / 2, "take", 1)
    return Prospect(_siege(survey, town, points, defenders, rating) - exposure, "besiege")


def _guarding(survey: Survey, town: Settlement, points: int, rating: int) -> float:
    """Less than nothing, by what we stand to lose there."""
    danger, worth = survey.danger(town, points, rating), survey.worth(town)
    attention = 1 if town is survey.capital or survey.is_last_year else _ATTENTION
    loss = attention * danger.wins * worth + _ATTENTION * max(0, danger.gain)
    if outside := survey.theirs.field.get(town.hex):
        is_barred = town.hex in survey.war.position.invested and points < outside
        inside = min(points, survey.ours.walls.get(town.hex, 0)) if is_barred else points
        loss += _plight(survey, town, outside, inside + survey.militia(town))
        if points > inside:
            loss += _exposure(survey, town.hex, points - inside, rating) / _EXPOSURE
    region = survey.data.map.region_of[town.hex]
    if town.name == region.chief and points < control.troops_needed(
        survey.war, survey.side, region
    ):
        loss += worth * _PATIENCE
    if town is survey.capital:
        loss += max(0, survey.reserve(town.hex) - points)
        loss += _REGENT * (survey.side == CARTHAGE and not rating)
    return -loss


def _plight(survey: Survey, town: Settlement, outside: int, inside: int) -> float:
    """What an enemy at the gates is likely to cost, unless he is driven off or outnumbered."""
    if not control.can_besiege(survey.war, town, outside, inside):
        return 0
    if control.would_surrender(survey.war, town, outside, inside - survey.militia(town)):
        return survey.worth(town)
    return survey.hunger(town, inside, survey.theirs) + _doom(survey, town, outside, inside)


def _doom(survey: Survey, town: Settlement, outside: int, inside: int) -> float:
    """The part of a settlement's worth that a siege has put in doubt."""
    walls = survey.data.costs.sieges.walls[town.size]
    return _PATIENCE * survey.worth(town) * outside / (outside + inside * walls)


def _exposure(survey: Survey, hex: Hex, points: int, rating: int) -> float:
    theirs, their_rating = survey.threat(hex)
    shift = their_rating - rating + survey.ground(hex)
    sway = survey.sway(hex, points, theirs, shift, attacking=False)
    loss = odds.battle(survey.data, theirs, points, shift).gain - sway
    return _EXPOSURE / _zeal(survey) * max(0, loss)


def _zeal(survey: Survey) -> float:
    return _ZEAL if survey.data.costs.victories else 1


def _siege(survey: Survey, town: Settlement, points: int, defenders: int, rating: int) -> float:
    is_capital = town is survey.war.capital(survey.enemy)
    is_enough = control.can_besiege(survey.war, town, points, defenders)
    surrenders = control.would_surrender(survey.war, town, points, defenders - survey.militia(town))
    too_late = survey.has_last_word if surrenders else survey.is_last_year
    if too_late or not (is_enough or (is_capital and survey.must_take_capital)):
        return 0
    # The enemy will try to relieve it, and his capital with all that he can spare.
    relief, their_rating = survey.threat(town.hex)
    if is_capital:
        relief = max(relief, round(_RALLY * sum(survey.theirs.ashore.values())))
    driven_off = odds.battle(survey.data, relief, points, their_rating - rating).wins
    if is_enough and surrenders:
        return (1 - driven_off * _RELIEF) * _TERMS * _prize(survey, town, points)
    doom = _doom(survey, town, points, defenders)
    pressure = doom + survey.hunger(town, defenders, survey.ours) if is_enough else doom / 2
    return (1 - driven_off) ** 2 * pressure


def _assault(
    survey: Survey, town: Settlement, points: int, rating: int, attacks: int, waiting: float
) -> Prospect:
    made = survey.war.position.half.assaults.count(town.name)
    tries = min(attacks, survey.data.costs.combat.assaults_per_settlement - made)
    defenders = _defenders(survey, town) + survey.theirs.field.get(town.hex, 0)
    edge = rating - survey.theirs.rating.get(town.hex, 0)
    outlook = survey.storm(town, points, defenders, edge, tries)
    prize = _prize(survey, town, points)
    trouble = _ATTACK
    if survey.is_last_year:
        blood = outlook.gain * _ATTENTION
    elif survey.war.edition >= 2 and not control.is_capital(survey.war, town):
        # A siege would do the work for nothing, and militia grow again once it is lifted.
        garrison = defenders - survey.militia(town)
        blood, trouble = min(garrison, outlook.kills) - outlook.loses * _BLOOD, _ASSAULT
    else:
        # Whoever is killed now makes next year's assault easier; whoever dies, harder.
        progress = outlook.kills / defenders - outlook.loses / points
        blood = outlook.gain + (1 - outlook.wins) * progress * _PATIENCE * _PATIENCE * prize
    worth = outlook.wins * prize + (1 - outlook.wins) * waiting + blood - trouble
    return Prospect(worth, "assault", outlook.wins)


def _battle(
    survey: Survey,
    hex: Hex,
    town: Settlement | None,
    points: int,
    rating: int,
    attacks: int,
    waiting: float,
) -> Prospect:
    enemy = survey.theirs.field[hex]
    shift = rating - survey.theirs.rating.get(hex, 0) + survey.ground(hex)
    outlook = odds.battle(survey.data, points, enemy, shift)
    zeal = _zeal(survey)
    blood = outlook.gain * _BLOOD * (1 + (attacks > 1) / 2) * zeal
    worth = waiting + blood + outlook.wins * enemy * _ROUT * zeal**2 - _ATTACK
    worth += survey.sway(hex, points, enemy, shift, attacking=True)
    if town and survey.holds(town):
        worth += outlook.wins * max(-waiting, survey.worth(town) * _ATTENTION / 2)
    elif town and town.name in survey.war.position.holder:
        # If he does not stand, or is beaten, he goes inside and must be assaulted or starved.
        left = attacks if survey.war.edition >= 2 else attacks - 1
        siege = _siege(survey, town, points, _defenders(survey, town) + enemy, rating)
        inside = max(siege, _assault(survey, town, points, rating, left, siege).worth)
        worth = (worth + outlook.wins * inside + waiting + inside - _ATTACK) / 2
    elif town and not _defenders(survey, town):
        worth += outlook.wins * _prize(survey, town, points)
    return Prospect(worth, "battle", outlook.wins)


def _defenders(survey: Survey, town: Settlement) -> int:
    return survey.theirs.walls.get(town.hex, 0) + survey.militia(town)


def _prize(survey: Survey, town: Settlement, points: int) -> float:
    """What taking it is worth, less what we then stand to lose there."""
    worth, region = survey.worth(town), survey.data.map.region_of[town.hex]
    if town is survey.war.capital(survey.enemy):
        return worth
    needed = control.troops_needed(survey.war, survey.side, region)
    if town.name == region.chief and points < needed:
        worth *= 1 - _PATIENCE if town.name in survey.war.position.holder else _ATTENTION
    # In the first edition, its militia will not be ready for the enemy's answer.
    sieges = survey.data.costs.sieges
    militia = sieges.militia.get(town.size, 0) + 1 if survey.war.edition >= 2 else 0
    theirs, _ = survey.threat(town.hex)
    answer = survey.storm(town, theirs, max(1, needed) + militia, edge=1)
    return worth * (1 - _PATIENCE * answer.wins)
