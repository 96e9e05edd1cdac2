"""Hands each kind of question to the part of the computer that answers it."""

from random import Random

from bot.engine.players import Advice
from bot.engine.steps import Question
from bot.games.punic_wars.battles import Defence
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.computer import campaigns, envoys, levies, replies
from bot.games.punic_wars.fleets import Interception
from bot.games.punic_wars.leaders import Placement, Proconsul
from bot.games.punic_wars.recruitment import Recruitment
from bot.games.punic_wars.supply import Shortfall
from bot.games.punic_wars.war import War


def advise(war: War, question: Question[War], luck: Random) -> Advice:
    match question:
        case Campaign():
            return campaigns.campaign(war, luck)
        case Recruitment():
            return envoys.recruit_and_bid(war, luck, levies.recruit)
        case Placement():
            return replies.place(war, question, luck)
        case Defence():
            return replies.defend(war, question)
        case Interception():
            return replies.intercept(war, question)
        case Shortfall():
            return replies.economise(war, question)
        case Proconsul():
            return Advice([question.default(war)], "keep")
        case _:
            return Advice([question.default(war)], "retreat")
