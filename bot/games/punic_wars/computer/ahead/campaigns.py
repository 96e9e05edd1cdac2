"""The strong computer's campaign: each leader's best plan, as orders and with a reason."""

from collections.abc import Callable, Iterator
from random import Random

from bot.engine.players import Advice
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.punic_wars import columns, orders
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.computer import campaigns
from bot.games.punic_wars.computer.ahead import reasons
from bot.games.punic_wars.computer.ahead.judge import Judge
from bot.games.punic_wars.computer.ahead.search import Plan, Search
from bot.games.punic_wars.computer.ahead.sites import sites_of
from bot.games.punic_wars.computer.ahead.steps import Step
from bot.games.punic_wars.computer.plans import Leg
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War

_POSITIONS = 30
"""For a leader with a whole year before him. The best of a side's leaders has twice as many."""
_REHEARSALS = 6


def campaign(war: War, copy: Callable[[War], War], luck: Random) -> Advice:
    judge = Judge(war, war.side)
    sites = sites_of(judge.ours)
    leaders = sorted(war.leaders(war.side), key=lambda leader: -leader.rating)
    acting = next((n for n, x in enumerate(leaders) if x.name == war.position.half.acting), 0)
    for leader in leaders[acting:]:
        if leader.beaten or not leader.moves:
            continue
        search = Search(judge, sites, leader, luck)
        positions = _POSITIONS * (2 if leader is leaders[0] else 1) * leader.moves
        for plan in search.plans(positions // war.costs.movement.allowance)[:_REHEARSALS]:
            if steps := _rehearse(copy(war), leader.name, plan):
                reason = reasons.explain(judge, plan, search.rest, len(steps))
                return Advice([order for step in steps for order in step], *reason)
    return next(campaigns.free_blows(judge.ours), Advice([orders.EndCampaign()], "rest"))


def _rehearse(trial: War, name: str, plan: Plan) -> list[list[Order]]:
    """The orders for each step, as far as the first that needs a die or the enemy's answer.

    There are none if the rules would refuse one, or stop a march short.
    """
    question, leader, written = trial.stack[-1], trial.leader(name), list[list[Order]]()
    assert isinstance(question, Campaign)
    for step in plan.steps:
        written.append(list(_orders(trial, leader, step)))
        try:
            for order in written[-1]:
                question.answer(trial, order)
        except Illegal:
            return []
        if trial.stack[-1:] != [question]:
            break
        if leader.hex != step.hex:
            return []
    return written


def _orders(war: War, leader: Leader, step: Step) -> Iterator[Order]:
    match step.kind:
        case "battle":
            yield (
                orders.Sally(leader.name) if leader.post == "walls" else orders.Attack(leader.name)
            )
        case "assault":
            yield orders.Assault(leader.name)
        case "sea_fight":
            yield orders.Attack(leader.name, fleet=True)
        case "enter":
            if columns.column(war, leader) < columns.at_hand(war, leader):
                yield orders.PickUp(leader.name)
            yield orders.Enter(leader.name, war.map.name(leader.hex))
        case _:
            troops = min(step.troops, columns.at_hand(war, leader))
            leg = Leg(step.hex, troops, by_sea=step.kind == "voyage")
            if journey := campaigns.journey_for(war, leader, leg):
                yield from campaigns.garrison(war, leader, troops)
                yield journey
