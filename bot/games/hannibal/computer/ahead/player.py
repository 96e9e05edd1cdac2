"""The stronger player's answer to each kind of question. The rest are as the easy player's."""

from random import Random

from bot.engine import steps
from bot.engine.lookahead import Lookahead
from bot.engine.players import Advice
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer import envoys, staff
from bot.games.hannibal.computer.advice import advise
from bot.games.hannibal.computer.ahead import answers, commands
from bot.games.hannibal.computer.ahead.headquarters import Headquarters
from bot.games.hannibal.computer.ahead.intelligence import Intelligence
from bot.games.hannibal.computer.ahead.reasons import checked
from bot.games.hannibal.defence import Threatened
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.leaders import Placement, Prorogation
from bot.games.hannibal.recruiting import Recruitment
from bot.games.hannibal.war import Question, War

POSITIONS = 600
"""For one question. A position is a force or a city set down somewhere, and the reply to it."""


def deliberate(
    war: War, question: steps.Question[War], luck: Random, thought: Lookahead[War]
) -> Advice:
    assert isinstance(question, Question)
    hq = Headquarters(survey := Intelligence(war, question.side), thought)
    match question:
        case Campaign():
            advice = staff.act(survey, question, lambda _, leader: commands.best_order(hq, leader))
            advice = envoys.with_bid(war, checked(survey, advice), luck)
        case Recruitment():
            advice = staff.recruit(survey, question)
        case Prorogation():
            advice = commands.keep(hq, question)
        case Placement():
            advice = commands.place(hq, question)
        case Threatened():
            advice = answers.defend(hq, question)
        case Watch():
            advice = answers.intercept(war, question)
        case Deployment():
            advice = answers.deploy(survey, question, luck)
        case _:
            advice = advise(war, question, luck)
    return advice
