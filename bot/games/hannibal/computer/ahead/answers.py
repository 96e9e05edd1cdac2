"""The stronger player's answers in the enemy's turn, and its deployments."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as altered
from random import Random
from statistics import fmean

from msgspec.structs import replace

from bot.engine.players import Advice
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.hannibal import chances, defence, deployment, lines, odds
from bot.games.hannibal.battlefield import FACING
from bot.games.hannibal.computer.ahead import blows
from bot.games.hannibal.computer.ahead.headquarters import Headquarters
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.defence import Defence, Threatened
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.interception import Interception, Watch
from bot.games.hannibal.lines import REST, some
from bot.games.hannibal.orders import Deploy, LetPass, Retreat, Shelter, Stand
from bot.games.hannibal.troops import count
from bot.games.hannibal.war import War

_INTERCEPTS_AT = 0.45
_IN_HIS_WAY = 0.1
"""What it is worth to bar the road to an army that dare not attack."""
_VICTORY, _VICTORY_BY_UNIT = 3.0, 0.2
"""What holding the field is worth, in units, and for each that is engaged."""


def defend(hq: Headquarters, question: Threatened) -> Advice:
    """The answer that leaves the attacker least to gain with the points that he has."""
    survey, side, area = hq.survey, question.side, question.onset.area
    war, ways = survey.war, defence.ways_to_refuse(survey.war, side, area)
    army = chances.Army(question.units(war), war.commander(side, area))
    ours = blows.target(survey, side, area, army)
    ours = ours._replace(escapes=defence.escape_chance(war, side, area) if ways else 0)
    if army.leader and not survey.last_word:
        raid = hq.raider(ours.army).best(area, war.data.general[army.leader.name].points, {area})
        ours = ours._replace(menace=hq.weights.stopped * hq.weights.reply * raid)
    theirs = survey.might(*chances.gathered(war, survey.enemy, area))
    moving = war.leaders_at(survey.enemy, area) if side != war.side else []
    points = max((leader.points for leader in moving), default=0)

    attacked = isinstance(question, Defence)
    stand, _, retreat = blows.answers(survey, theirs, ours, points + attacked)
    costs: dict[Order, float] = {Stand(): stand.value}
    if not attacked:  # He need not attack, and with no points left must wait a year to.
        costs[Stand()] = max(stand.value if points else stand.value / 2, -_IN_HIS_WAY)
    if ours.walls:
        storm = blows.storm(survey, theirs, ours, points).wanted
        starved = 0 if war.fleets(side, area) else blows.hunger(survey, theirs, ours)
        costs[Shelter()] = storm.value + (1 - storm.chance) * starved
    if retreat and area != war.capital(side):
        costs[Retreat(ways[0])] = retreat.value
    if len(costs) == 1:
        return Advice([Stand()], "cornered")
    facts: dict[str, object] = {"chance": odds.percent(question.chance(war))}
    return Advice([min(costs, key=costs.__getitem__)], "least_harm", facts)


def intercept(war: War, question: Watch) -> Advice:
    """Rule 8.5: a whole force goes, so the capital's army never does."""
    capital = war.capital(question.side)
    by_land = isinstance(question, Interception)
    if not (stations := [x for x in question.stations if not (by_land and x == capital)]):
        return Advice([LetPass()], "guard", {"area": capital})
    wins, station = max((question.wins(war, station), station) for station in stations)
    facts: dict[str, object] = {"chance": odds.percent(wins)}
    if wins >= _INTERCEPTS_AT:
        return Advice([question.order(war, station)], "fight", facts)
    return Advice([LetPass()], "avoid", facts)


def deploy(survey: Survey, question: Deployment, luck: Random) -> Advice:
    """The line that does best against the usual one, either way round. A die chooses the plan."""
    war, side, area, attacks = survey.war, question.side, question.area, question.attacks
    rules, (units, enemy) = war.rules.battle, question.armies(war)
    usual = deployment.host(war, survey.enemy, area, None)
    flanks = {near: usual.sectors[far] for near, far in FACING.items()}
    replies = usual, altered(usual, sectors=usual.sectors | flanks)
    victory = _VICTORY + _VICTORY_BY_UNIT * (len(units) + len(enemy))
    scores = {}
    for order in _lines(war, question):
        with suppress(Illegal):
            ours = deployment.host(war, side, area, lines.draw_up(rules, units, enemy, order))
            pairs = ((ours, theirs) if attacks else (theirs, ours) for theirs in replies)
            outcomes = (chances.outcome(rules, *pair) for pair in pairs)
            score = fmean(victory * x.wins + x.defender_loses - x.attacker_loses for x in outcomes)
            scores[order] = score if attacks else -score
    order = max(scores, key=scores.__getitem__)
    if order.breaks_at:
        return Advice([order], "break_early")
    return Advice([luck.choice([order, lines.mirrored(order)])], "best_line")


def _lines(war: War, question: Deployment) -> Iterator[Deploy]:
    """The usual one; all in the center; all the horse on one flank; and a quick retreat."""
    units, enemy = question.armies(war)
    usual = replace(lines.usual(war.rules.battle, units, enemy), breaks_at=None)
    riders = some(min(count(units, "cavalry"), len(units) - 1), "cavalry")
    yield usual
    yield Deploy(center=REST, reserve=usual.reserve)
    yield Deploy(riders, REST, (), usual.reserve)
    yield Deploy(riders, REST, some(min(1, count(enemy, "cavalry")), "infantry"), usual.reserve)
    yield Deploy(breaks_at=1)
