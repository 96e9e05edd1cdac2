"""The strong computer. It leaves to the easy one the questions that need no looking ahead."""

from collections.abc import Callable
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
    """The better consul first, with whichever army would give him the best year."""
    unplaced = [war.leader(name) for name in question.unplaced]
    consul = max(unplaced, key=lambda leader: leader.rating)
    war.position.leaders = [x for x in war.position.leaders if x not in unplaced]
    judge = Judge(war, question.side)
    sites, led = sites_of(judge.ours), judge.ours.ours.rating

    def need(hex: Hex) -> float:
        ours = sites[hex].ours
        return (ours.ashore + ours.ships / 2) / (3 if led.get(hex, 0) >= consul.rating else 1)

    def best_year(hex: Hex) -> float:
        ours = sites[hex].ours
        consul.hex, consul.post = hex, "field" if ours.field else "walls"
        placed = sites | {hex: sites[hex].with_ours(ours.under(max(ours.rating, consul.rating)))}
        search = Search(judge, placed, consul, luck)
        return next(iter(search.plans(_POSITIONS)), search.rest).score

    commands = sorted(judge.ours.ours.ashore, key=need, reverse=True)[:_COMMANDS_WEIGHED]
    at = war.map.name(max(commands or [judge.ours.capital.hex], key=best_year))
    return Advice([orders.Place(leader=consul.name, at=at)], "command", {"place": at})
