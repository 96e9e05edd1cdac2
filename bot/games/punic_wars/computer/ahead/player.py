"""The strong computer. It leaves to the easy one the questions that need no looking ahead."""

from collections.abc import Callable
from heapq import nlargest
from itertools import cycle
from random import Random

from bot.engine.players import Advice
from bot.engine.steps import Question
from bot.games.punic_wars import orders
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.computer import envoys, player
from bot.games.punic_wars.computer.ahead import campaigns, levies
from bot.games.punic_wars.computer.ahead.judge import Judge
from bot.games.punic_wars.computer.ahead.search import Search
from bot.games.punic_wars.computer.ahead.sites import sites_of
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.leaders import Placement
from bot.games.punic_wars.recruitment import Recruitment
from bot.games.punic_wars.war import War

_COMMANDS_WEIGHED = 3
_LED = 1 / 3
"""How much an army needs a consul, if it has as good a leader already."""
_POSITIONS = 18
"""For each command that a consul might take."""


def deliberate(
    copy: Callable[[War], War], war: War, question: Question[War], luck: Random
) -> Advice:
    match question:
        case Campaign():
            return campaigns.campaign(war, copy, luck)
        case Recruitment():
            return envoys.recruit_and_bid(war, luck, levies.recruit)
        case Placement():
            return _place(war, question, luck)
        case _:
            return player.advise(war, question, luck)


def _place(war: War, question: Placement, luck: Random) -> Advice:
    """The better consul goes to the army that would give him the best year, and so on down."""
    consuls = sorted(map(war.leader, question.unplaced), key=lambda leader: -leader.rating)
    war.position.leaders = [x for x in war.position.leaders if x not in consuls]
    judge, first = Judge(war, question.side), consuls[0]
    sites, forces = sites_of(judge.ours), judge.ours.ours

    def need(hex: Hex) -> float:
        ours = sites[hex].ours
        return (ours.ashore + ours.ships / 2) * (_LED if ours.rating >= first.rating else 1)

    def best_year(hex: Hex) -> float:
        ours = sites[hex].ours
        first.hex, first.post = hex, "field" if ours.field else "walls"
        placed = sites | {hex: sites[hex].with_ours(ours.under(max(ours.rating, first.rating)))}
        search = Search(judge, placed, first, luck)
        return next(iter(search.plans(_POSITIONS)), search.rest).score

    armies = nlargest(_COMMANDS_WEIGHED, forces.ashore, key=need) or [judge.ours.capital.hex]
    places = [war.map.name(hex) for hex in sorted(armies, key=best_year, reverse=True)]
    placed = [orders.Place(leader=x.name, at=at) for x, at in zip(consuls, cycle(places))]
    return Advice(placed, "command", {"place": places[0]})
