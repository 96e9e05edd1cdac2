"""The computer's answers to the short questions: defence, interception, elections and supply."""

from random import Random

from bot.dice.rolls import net
from bot.engine.players import Advice
from bot.games.punic_wars import control, orders, supply
from bot.games.punic_wars.battles import Defence
from bot.games.punic_wars.computer import odds
from bot.games.punic_wars.computer.plans import Planner
from bot.games.punic_wars.computer.survey import SHIP, Survey
from bot.games.punic_wars.events import Matchup
from bot.games.punic_wars.fleets import Chance, Interception
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.leaders import Placement
from bot.games.punic_wars.war import War

_COMMANDS_WEIGHED = 3
_BEARABLE_LOSS = 1
_STEADINESS = 2.5
"""In the second edition, an army that goes inside leaves the other towns to surrender."""
_YEARS_SHUT_IN = 1.6
"""How long a siege is expected to last, now that relief must fight its way in."""


def defend(war: War, question: Defence) -> Advice:
    stand, *escapes = question.options(war)
    matchup = question.onset.matchup(war)
    outlook = odds.of(war.data, matchup)
    facts: dict[str, object] = {"chance": outlook.wins}
    survey, hex = Survey(war, question.side), question.onset.hex
    strengths = matchup.defender.points, matchup.attacker.points
    loss = outlook.gain - survey.sway(hex, *strengths, net(matchup.modifiers), attacking=False)
    if town := control.shelter(war, question.side, hex):
        bearable = _BEARABLE_LOSS * (_STEADINESS if war.edition >= 2 else 1)
        inside = _cost_of_sheltering(survey, town, matchup)
        if war.edition >= 2 and town is survey.capital:
            inside = bearable = 0  # It has granaries, and every point is needed on its walls.
        if inside + bearable < loss + outlook.wins * inside:
            return Advice([escapes[0]], "shelter", facts)
    elif escapes and loss > _BEARABLE_LOSS:
        return Advice([escapes[0]], "withdraw", facts)
    return Advice([stand], "stand", facts)


def _cost_of_sheltering(survey: Survey, town: Settlement, matchup: Matchup) -> float:
    """The assault that may follow, and hunger."""
    war, enemy = survey.war, matchup.attacker
    garrison = survey.ours.ashore[town.hex]
    defenders = garrison + survey.militia(town)
    is_besieged = control.can_besiege(war, town, enemy.points, defenders)
    cost = survey.hunger(town, garrison, survey.theirs) if is_besieged else 0
    if war.edition >= 2:
        cost *= _YEARS_SHUT_IN
    if enemy.leader:
        attacks = war.costs.combat.attacks_per_leader - war.leader(enemy.leader).attacks
        attacks += war.edition >= 2  # Rule 8.1: the attack that he is making would be given back.
        assault = survey.storm(town, enemy.points, defenders, net(matchup.modifiers), attacks)
        cost += max(0, assault.gain)
    return cost


def intercept(war: War, question: Interception) -> Advice:
    sighted = question.brief(war)

    def gain(chance: Chance) -> float:
        matchup = chance.forecast.matchup
        outlook = odds.of(war.data, matchup)
        thwarted = outlook.kills / matchup.defender.points + outlook.wins / 2
        return outlook.gain * SHIP + sighted.troops * thwarted

    if gain(best := max(sighted.chances, key=gain)) > 0:
        return Advice([orders.Intercept(best.station)], "intercept")
    return Advice([orders.LetPass()], "let_pass")


def place(war: War, question: Placement, luck: Random) -> Advice:
    """The better consul first, with whichever army would give him the best plan."""
    survey = Survey(war, question.side)
    consul = max(map(war.leader, question.unplaced), key=lambda leader: leader.rating)
    led = {x.hex for x in war.leaders(question.side) if x.name not in question.unplaced}
    ashore, scores = survey.ours.ashore, dict[Hex, float]()
    armies = sorted(ashore, key=lambda hex: (hex in led, survey.reserve(hex) - ashore[hex]))
    for hex in armies[:_COMMANDS_WEIGHED] or [survey.capital.hex]:
        consul.hex, consul.post = hex, "field" if hex in survey.ours.field else "walls"
        scores[hex] = max((x.score for x in Planner(survey, consul).plans(luck)), default=0)
    at = war.map.name(max(scores, key=lambda hex: scores[hex]))
    return Advice([orders.Place(leader=consul.name, at=at)], "command", {"place": at})


def economise(war: War, question: supply.Shortfall) -> Advice:
    """The smallest force whose wages would make up the shortfall goes without."""
    owed, treasury = question.owed(war), war.position.treasury[question.side]
    for force in sorted(owed, key=lambda force: force.strength):
        rest = [other for other in owed if other is not force]
        if force.hex != war.capital(question.side).hex and supply.bill(war, rest).total <= treasury:
            unpaid = orders.LeaveUnpaid(at=war.map.name(force.hex), post=force.post)
            return Advice([unpaid], "economise")
    return Advice([orders.Pay()], "economise")
