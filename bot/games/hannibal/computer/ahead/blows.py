"""What an army gains by falling on an area, if its defender makes the best of it."""

from typing import NamedTuple

from bot.engine.sides import ROME, Side
from bot.games.hannibal import odds, sieges
from bot.games.hannibal.chances import Army
from bot.games.hannibal.computer.appraisal import Gain, battle_value, escapes
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.odds import Defenders, Might

_NOT_FOLLOWED = 0.8
"""How often one who slips away is not simply caught in the next area."""
_BATTLE = 0.7
"""The share of `battle_value` that is losses. The rest is counted here as `menace`."""


class Walls(NamedTuple):
    prize: float
    manned: Defenders
    """With the whole army inside."""
    empty: Defenders


class Target(NamedTuple):
    """What a side has in an area."""

    army: Might = Might()
    walls: Walls | None = None
    escapes: float | None = None
    """The chance of a retreat before combat, if it does not depend on the attacker."""
    menace: float = 0
    """How much less the army would take in its next turn, if it were beaten."""


class Answers(NamedTuple):
    """What the attacker gains against each answer that is open to the defender."""

    stand: Gain
    shelter: Gain | None
    retreat: Gain | None


def target(survey: Survey, side: Side, area: str, army: Army, *, taken: bool = False) -> Target:
    """With `taken`, the city is the side's, though it has yet to be stormed."""
    war, (units, leader), walls = survey.war, army, None
    if taken or war.holds(side, area):
        militia, fortress = sieges.militia(war, area), war.map.cities[area].fortress
        empty = odds.defenders(war.rules, militia, None, fortress)
        manned = odds.defenders(war.rules, militia + units, leader, fortress) if units else empty
        walls = Walls(survey.prize(area), manned, empty)
    fabius = leader and war.data.general[leader.name].delayer
    proud = leader and side == ROME != war.side and war.position.omen == "impetuosity"
    trapped = proud or not war.map.land[area]
    return Target(survey.might(units, leader), walls, 1 if fabius else 0 if trapped else None)


def targets(survey: Survey, side: Side) -> dict[str, Target]:
    """Each of a side's cities and armies."""
    leaders = {x.area: x for x in reversed(survey.war.leaders(side))}
    held = [city for city, holder in survey.war.position.holder.items() if holder == side]
    return {
        area: target(survey, side, area, Army(survey.army(side, area), leaders.get(area)))
        for area in dict.fromkeys([*held, *survey.armies[side]])
    }


def blow(survey: Survey, ours: Might, theirs: Target, assaults: int) -> Gain:
    """`assaults` is the number that he could pay for, if he had no battle to fight."""
    if not theirs.army.units:
        return storm(survey, ours, theirs, assaults)
    return min(filter(None, answers(survey, ours, theirs, assaults)))


def answers(survey: Survey, ours: Might, theirs: Target, assaults: int) -> Answers:
    wins = odds.battle(ours, theirs.army)
    then = storm(survey, ours, Target(walls=theirs.walls), assaults - 1).wanted
    value = _BATTLE * battle_value(survey, ours, theirs.army, wins)
    value += wins * (then.value + theirs.menace)
    stand = Gain(value, 1 + then.points, wins, by_battle=True)
    slips = escapes(theirs.army, ours) if theirs.escapes is None else theirs.escapes
    fled = value + _NOT_FOLLOWED * slips * (then.value - value)
    return Answers(
        stand,
        storm(survey, ours, theirs, assaults).wanted if theirs.walls else None,
        stand._replace(value=fled) if slips else None,
    )


def storm(survey: Survey, ours: Might, theirs: Target, assaults: int) -> Gain:
    """With the target's army inside its walls."""
    if not theirs.walls:
        return Gain()
    rules, garrison = survey.war.rules, theirs.army.units
    held = theirs.walls.manned if garrison else theirs.walls.empty
    result = odds.storming(rules, ours, held, min(assaults, rules.sieges.assaults))
    # The militia are hit first, so a garrison dies mostly when its city falls.
    killed = garrison and garrison * (result.kills / held.might.units + result.falls) / 2
    value = result.falls * (theirs.walls.prize + theirs.menace)
    value += survey.unit * (killed - result.losses)
    points = round(result.assaults + rules.sieges.occupation * result.falls)
    return Gain(value, points, result.falls)


def hunger(survey: Survey, ours: Might, theirs: Target) -> float:
    """What a turn of blockade would cost an army that is inside its walls."""
    if not theirs.walls or ours.units <= theirs.walls.manned.might.units:
        return 0
    return survey.unit * theirs.army.units * survey.war.rules.attrition.blockade_lost_on / 6
