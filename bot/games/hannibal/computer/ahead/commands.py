"""Who leads what: the leaders who are kept, where new ones go, and when an army divides."""

from bot.engine.players import Advice
from bot.engine.sides import ROME
from bot.engine.steps import Order
from bot.games.hannibal import odds
from bot.games.hannibal.computer import generalship, staff
from bot.games.hannibal.computer.ahead.foresight import Foresight
from bot.games.hannibal.computer.ahead.headquarters import Headquarters
from bot.games.hannibal.computer.ahead.intelligence import Column
from bot.games.hannibal.computer.appraisal import battle_value
from bot.games.hannibal.leaders import Placement, Prorogation
from bot.games.hannibal.orders import Journey, Keep, Place
from bot.games.hannibal.position import Leader
from bot.games.hannibal.troops import best_first

_DETACHMENT = 4
"""Units enough to take a town."""
_LEAST_DIVIDED = 4
_TALENT, _LAST_TALENT = 4.0, 0.3
"""What a point of Battle Factor, or three action points, is worth over the years to come."""
_DELAYER = 1.5
"""What Fabius adds to his talent by sparing Rome its impetuosity."""
_NEED = 0.15
"""How much the easy player's idea of where he is needed counts, besides this year's raids."""
_AT_THE_CAPITAL = 2
"""How much worse it is to lose units there."""
_POSTS_WEIGHED = 6


def best_order(hq: Headquarters, leader: Leader) -> Advice | None:
    """With all his force, or with part of it if another leader is there to take the rest."""
    units = generalship.spared(hq.survey, leader)
    whole = Foresight(hq, leader, units)
    plans = [generalship.best_plan(whole)]
    present = hq.survey.war.leaders_at(leader.side, leader.area, leader.post)
    second = next((x for x in present[present.index(leader) + 1 :] if x.points), None)
    if second and len(units) >= _LEAST_DIVIDED:
        half = (len(units) + 1) // 2
        for number in dict.fromkeys((half, max(half, len(units) - _DETACHMENT))):
            part = Foresight(hq, leader, units[:number])
            score, advice = generalship.best_plan(part)
            goals = {x.to for x in advice.orders if isinstance(x, Journey)} if advice else None
            if goals:
                score += Foresight(hq, second, units[number:]).promise(goals)
                score += hq.weights.reply * (whole.reply.total - part.reply.total)
                plans.append(generalship.Plan(score, advice))
    return max(plans, key=lambda plan: plan.score).advice


def keep(hq: Headquarters, question: Prorogation) -> Advice:
    """The able, and those who have an army with work to do."""
    survey, war = hq.survey, hq.survey.war

    def worth(order: Order) -> float:
        assert isinstance(order, Keep)
        generals = [war.data.general[name] for name in order.leaders]
        talent = sum(x.factor + x.points / 3 + _DELAYER * x.delayer for x in generals)
        raids = hq.raids(survey.columns(map(war.leader, order.leaders)))
        rash = max((_rashness(hq, x.area, x) for x in map(war.leader, order.leaders)), default=0)
        return raids.total - rash + (_LAST_TALENT + _TALENT * survey.future) * talent

    return Advice([max(question.options(war), key=worth)], "keep_for_use")


def place(hq: Headquarters, question: Placement) -> Advice:
    """Where he adds most to what all the leaders can do this turn."""
    survey, war, new = hq.survey, hq.survey.war, hq.survey.war.leader(question.waiting[0])
    serving = [x for x in war.leaders(survey.side) if x.name not in question.waiting]
    needs = staff.needs_of(survey, question)

    def worth(area: str) -> float:
        present = sorted([new, *(x for x in serving if x.area == area)], key=lambda x: -x.factor)
        others = survey.columns(x for x in serving if x.area != area)
        together, apart = (
            hq.raids(sorted(others + _shares(hq, area, leaders), key=lambda x: -x.might.units))
            for leaders in (present[:1], present)
        )
        return (
            max(together.total, apart.total - survey.future) + _NEED * survey.future * needs[area]
        )

    largest = sorted(needs, key=lambda area: -len(survey.army(survey.side, area)))
    area = max(largest[:_POSTS_WEIGHED], key=lambda area: worth(area) - _rashness(hq, area, new))
    return Advice([Place(area, new.name)], "place", {"area": area})


def _rashness(hq: Headquarters, area: str, leader: Leader) -> float:
    """Rule 5.4: what the army there may be made to lose this year, if he is at its head."""
    survey, war = hq.survey, hq.survey.war
    goaded = survey.side == ROME and war.position.omen == "impetuosity"
    if not goaded or war.map.area[area].theater != "Italy" or war.has_fabius(ROME, area):
        return 0
    ours, away = survey.might(survey.army(ROME, area), leader), survey.distances.land[area]
    foes = (survey.foes[camp] for camp in survey.hostile if away[camp] < leader.points)
    values = (battle_value(survey, ours, theirs, odds.battle(ours, theirs)) for theirs in foes)
    loss = max(0, -max(values, default=0))
    return loss * (_AT_THE_CAPITAL if area == war.capital(ROME) else 1)


def _shares(hq: Headquarters, area: str, leaders: list[Leader]) -> list[Column]:
    """The army there, divided evenly among them."""
    survey, units = hq.survey, best_first(hq.survey.spare(area, leaders[0]))
    return [
        survey.column(survey.side, area, survey.might(share, leader), leader.points)
        for n, leader in enumerate(leaders)
        if (share := units[n :: len(leaders)])
    ]
