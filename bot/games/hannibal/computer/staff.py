"""The computer's own turn: commands, recruits, and the order in which things are done."""

from collections.abc import Callable

from bot.engine.players import Advice
from bot.engine.steps import Order
from bot.games.hannibal import forces, impetuosity, marches, odds
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer import generalship, navy
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.leaders import Placement
from bot.games.hannibal.orders import Done, Move, Place, Recruit
from bot.games.hannibal.position import Leader
from bot.games.hannibal.recruiting import Recruitment
from bot.games.hannibal.troops import Pick

General = Callable[[Survey, Leader], Advice | None]
"""Gives a leader's next order, or None if he does best to stay as he is."""

_LEAST_FLEETS, _MOST_FLEETS = 4, 7
_ARMY = 12
"""The units past which a leader has less need of more."""


def place(survey: Survey, question: Placement) -> Advice:
    """With the army that he would improve the most."""
    needs = needs_of(survey, question)
    area = max(needs, key=needs.__getitem__)
    return Advice([Place(area, question.waiting[0])], "place", {"area": area})


def needs_of(survey: Survey, question: Placement) -> dict[str, float]:
    """How much the next new leader would add in each area where he may be placed."""
    war, name = survey.war, question.waiting[0]
    serving = [x for x in war.leaders(survey.side) if x.name not in question.waiting]
    factors = {leader.area: leader.factor for leader in reversed(serving)}

    def need(area: str) -> float:
        kept = survey.garrison_wanted if area == war.capital(survey.side) else 0
        better = war.leader(name).factor - factors[area] if area in factors else 2
        return (len(survey.army(survey.side, area)) - kept + 0.5) * better

    return {area: need(area) for area in question.commands(war)}


def recruit(survey: Survey, question: Recruitment) -> Advice:
    war, capital = survey.war, survey.war.capital(survey.side)
    if not question.used and survey.future:
        weak = len(survey.army(survey.side, capital)) < survey.garrison_wanted
        if weak and capital in question.cities(war):
            return Advice([Recruit("infantry", cities=(capital,))], "guard", {"area": capital})
        ours, theirs = (
            sum(map(len, survey.fleets[side].values())) for side in (survey.side, survey.enemy)
        )
        ports = question.cities(war, "fleet")
        if ports and ours < min(_MOST_FLEETS, max(_LEAST_FLEETS, theirs)):
            yard = max(reversed(ports), key=lambda port: len(war.fleets(survey.side, port)))
            return Advice([Recruit("fleet", cities=(yard,))], "build_fleet")
    return Advice([Recruit()], "recruit")


def act(survey: Survey, question: Campaign, best_order: General = generalship.best_order) -> Advice:
    war = survey.war
    if owed := impetuosity.duties(war):
        return Advice([min(owed, key=lambda order: _opposition(survey, order))], "duty")
    if not question.begun and (transfers := _transfers(survey)):
        return Advice(transfers, "reinforce")
    # The best leader goes first, and those before the one now acting have had their say.
    leaders = war.leaders(survey.side)
    acting = (n for n, leader in enumerate(leaders) if leader.name == war.position.turn.acting)
    for leader in leaders[0 if war.position.omen == "impetuosity" else next(acting, 0) :]:
        if leader.points and (advice := best_order(survey, leader)):
            return advice
    return navy.strike(survey) or Advice([*navy.moorings(survey), Done()], "done")


def _opposition(survey: Survey, order: Order) -> float:
    return survey.foes.get(order.to, odds.Might()).fire if isinstance(order, Move) else 0


def _transfers(survey: Survey) -> list[Order]:
    """Units with no leader go to the capital if it is short, and else to a leader."""
    war, side, capital = survey.war, survey.side, survey.war.capital(survey.side)
    size = {area: len(units) for area, units in survey.armies[side].items()}
    led = {leader.area: leader for leader in reversed(war.leaders(side))}
    unsafe, orders = marches.frontier(war) | survey.hostile, list[Order]()
    watched = {area for camp in survey.hunters for area in war.map.land[camp]}

    def need(area: str) -> float:
        if area == capital and size.get(area, 0) < survey.garrison_wanted:
            return float("inf")
        if area not in led:
            return 0
        return (2 + led[area].factor) * survey.lure(area) / (1 + size.get(area, 0) / _ARMY) ** 2

    for area in sorted(size.keys() - led.keys() - unsafe):
        units = forces.at_hand(survey.army(side, area), None)
        going = len(units) - (survey.garrison_wanted if area == capital else 0)
        ways = marches.Roads(war, area, None, armed=True).within_reach()
        reach = (path[-1] for _, path in ways if watched.isdisjoint(path[1:]))
        to = max(reach, key=lambda to: (need(to), survey.lure(to)), default=None)
        if to and going > 0 and (need(to) or survey.lure(to) > survey.lure(area)):
            orders.append(Move(origin=area, to=to, troops=(Pick(going),)))
            size[area], size[to] = size[area] - going, size.get(to, 0) + going
    return orders
