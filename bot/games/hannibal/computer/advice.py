"""The computer's answer to each kind of question."""

from random import Random

from msgspec.structs import replace

from bot.engine import steps
from bot.engine.players import Advice
from bot.engine.sides import enemy_of
from bot.games.hannibal import control, defence, lines, odds
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer import envoys, staff
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.defence import Threatened
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.fleets import Patrol
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.leaders import Placement, Prorogation
from bot.games.hannibal.orders import Deploy, LetPass, Retreat, Shelter, Stand
from bot.games.hannibal.recruiting import Recruitment
from bot.games.hannibal.war import War

_STANDS_AT = 0.35
_INTERCEPTS_AT = 0.5
_PATROLS_AT = 0.5
_HOPELESS = 0.15
_SURE_ESCAPE = 0.7


def advise(war: War, question: steps.Question[War], luck: Random) -> Advice:
    match question:
        case Campaign():
            return envoys.with_bid(war, staff.act(Survey(war, question.side), question), luck)
        case Recruitment():
            return staff.recruit(Survey(war, question.side), question)
        case Placement():
            return staff.place(Survey(war, question.side), question)
        case Watch():
            return _watch(war, question)
        case Threatened():
            return _defend(war, question)
        case Deployment():
            return _deploy(war, question, luck)
    reason = "keep" if isinstance(question, Prorogation) else "fall_back"
    return Advice([question.default(war)], reason)


def _watch(war: War, question: Watch) -> Advice:
    station, at_sea = question.best(war, question.estimate), isinstance(question, Patrol)
    wins = question.estimate(war, station)
    facts: dict[str, object] = {"chance": odds.percent(wins)}
    if not at_sea and station == war.capital(question.side) and wins < 1 - _HOPELESS:
        return Advice([LetPass()], "guard", {"area": station})
    if wins >= (_PATROLS_AT if at_sea else _INTERCEPTS_AT):
        return Advice([question.order(war, station)], "fight", facts)
    return Advice([LetPass()], "avoid", facts)


def _defend(war: War, question: Threatened) -> Advice:
    side, area, wins = question.side, question.onset.area, question.estimate(war)
    facts: dict[str, object] = {"chance": odds.percent(wins)}
    ways, at_capital = defence.ways_to_refuse(war, side, area), area == war.capital(side)
    if wins >= (1 - _HOPELESS if at_capital else _STANDS_AT):
        return Advice([Stand()], "fight", facts)
    if war.holds(side, area):
        # An army does not let itself be starved in a town, if it can get away or may yet win.
        inside, militia = len(question.units(war)), control.militia(war, area)
        besiegers = len(war.army(question.onset.attacker, area))
        trap = not at_capital and militia < inside < besiegers - militia
        slips_off = ways and defence.escape_chance(war, side, area) >= _SURE_ESCAPE
        if not (trap and (slips_off or wins >= _HOPELESS)):
            return Advice([Shelter()], "avoid", facts)
    return Advice([Retreat(ways[0])], "avoid", facts) if ways else Advice([Stand()], "cornered")


def _deploy(war: War, question: Deployment, luck: Random) -> Advice:
    """The usual line, with its stronger flank where the enemy cannot count on it."""
    side, area = question.side, question.area
    ours, theirs = odds.might_at(war, side, area), odds.might_at(war, enemy_of(side), area)
    wins = odds.battle(ours, theirs) if question.attacks else 1 - odds.battle(theirs, ours)
    if wins < _HOPELESS and area != war.capital(side):
        return Advice([Deploy(breaks_at=1)], "break_early")
    line = replace(lines.usual(war.rules.battle, *question.armies(war)), breaks_at=None)
    mirrored = lines.mirrored(line) if line.left != line.right else Deploy()
    return Advice([luck.choice([Deploy(), mirrored])], "deploy")
