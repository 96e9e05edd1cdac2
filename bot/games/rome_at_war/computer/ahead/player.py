"""The strong computer's answer to each question: its plan, turned into orders, and why."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from bot.engine import steps
from bot.engine.game import Game
from bot.engine.lookahead import Lookahead
from bot.engine.players import Advice
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.rome_at_war import attacks, command, movement, orders
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.computer import advice, aims, lines, manoeuvres, strikes
from bot.games.rome_at_war.computer.ahead import defence
from bot.games.rome_at_war.computer.ahead.appraisal import Appraisal, Plan, is_short_of_time
from bot.games.rome_at_war.computer.ahead.forces import Post
from bot.games.rome_at_war.computer.ahead.forecast import Strike
from bot.games.rome_at_war.computer.ahead.search import Search
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.data import Data
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.reactions import Reaction
from bot.games.rome_at_war.turn import staffs
from bot.games.rome_at_war.war import War

_THOUGHT = 3300
"""The positions that it weighs for one message, times the units in each of them."""
_WORTH_ACTING_FIRST = 1.0
_WORTH_TELLING = 0.3


def deliberate(
    game: Game[War, Data], war: War, question: steps.Question[War], luck: Random
) -> Advice:
    """Once an attack is declared, and in small questions, it answers as the easy player does."""
    if isinstance(question, Reaction):
        return defence.meet(war)
    if not isinstance(question, Activation) or war.activity.attacks:
        return advice.advise(war, question, luck)
    lookahead = Lookahead(game, luck, _THOUGHT // len(war.position.units))
    search = Search(war, lookahead)
    formations = search.choose(advice.by_urgency(war, command.available(war), luck))
    opening = list(_exits_and_reliefs(war, formations))
    if opening:
        search = Search(war, lookahead)
    plan = search.plan(formations)
    chosen, standing = search.appraiser(plan), search.appraiser(Plan(formations))
    if not opening and _can_wait(war) and _gain(chosen, standing) < _WORTH_ACTING_FIRST:
        return Advice([orders.Done()], "wait")
    if charges := list(_charges(war, plan)):
        targets = [attack.target for attack in war.activity.attacks]
        aimed = [strike for strike in chosen.attacks if strike.target in targets]
        best = max(aimed, key=lambda strike: strike.gain)
        facts = {"target": best.target, "gain": round(best.gain, 1)}
        return Advice([*charges, orders.EndCharges()], "charge", facts)
    moves = [*opening, *_moves(war, plan)]
    for name in formations:
        advice.activate_if_engaged(war, name)
    message = advice.with_assaults(war, moves)
    return _explained(message, chosen, standing)


def _can_wait(war: War) -> bool:
    """Rule 4.3: a side that passes rolls again if the enemy acts, and so can answer his move."""
    position, side = war.position, war.activity.side
    enemy = enemy_of(side)
    if war.activity.active or position.failures or position.spent or not staffs(war, enemy):
        return False
    # He may pass too, which spends the turn.
    has_time = not is_short_of_time(war, side)
    is_awaited = any(unit.side == enemy for unit in position.awaited)
    return has_time and not is_awaited and not aims.is_a_race(war)


def _gain(chosen: Appraisal, standing: Appraisal) -> float:
    """What the plan destroys or saves now, which would be at risk if it waited."""
    saved = _total(standing.replies) - _total(chosen.replies)
    return _total(chosen.attacks) + max(0, saved)


def _total(strikes: list[Strike]) -> float:
    return sum(strike.gain for strike in strikes)


def _exits_and_reliefs(war: War, formations: tuple[str, ...]) -> Iterator[Order]:
    survey = Survey(war, war.activity.side)
    for name in formations:
        yield from manoeuvres.leave(war, name)
        yield from lines.relieve(survey, name)


def _charges(war: War, plan: Plan) -> Iterator[Order]:
    """One on each target, by as many of its riders as have room to stop."""
    riders: dict[str, list[str]] = {}
    for unit, post in plan.posts.items():
        if post.charges:
            riders.setdefault(post.charges, []).append(unit.name)
    for target, names in riders.items():
        for size in range(len(names), 0, -1):
            order = orders.Charge(strikes.in_army_order(war, names[:size]), target)
            with suppress(Illegal):
                if not attacks.shortfall_with(war, attacks.plan(war, order)[0]):
                    attacks.declare(war, order)
                    yield order
                break


def _moves(war: War, plan: Plan) -> Iterator[Order]:
    """Each unit goes as soon as there is room for it, and then the leaders change units."""
    waiting = {
        unit: post
        for unit, post in plan.posts.items()
        if not post.charges and (post.area, post.facing) != (unit.area, unit.facing)
    }
    while unit := next((u for u, post in waiting.items() if war.has_room(post.area, u)), None):
        order = _move(unit, waiting.pop(unit))
        with suppress(Illegal):
            movement.carry_out(war, movement.plan(war, order))
            yield order
    for name, escort in plan.escorts.items():
        with suppress(Illegal):
            movement.attach(war, ride := orders.Attach((name,), to=escort.name))
            yield ride


def _move(unit: Unit, post: Post) -> Order:
    if post.facing and post.area == unit.area:
        return orders.Face((unit.name,), facing=post.facing)
    turned = post.facing != unit.facing
    return orders.Move((unit.name,), to=post.area, facing=post.facing if turned else None)


def _explained(message: Advice, chosen: Appraisal, standing: Appraisal) -> Advice:
    """Moves that are made for safety say what they avoid."""
    before, after = _total(standing.replies), _total(chosen.replies)
    if message.reason != "manoeuvre" or before - after < _WORTH_TELLING:
        return message
    worst = max(standing.replies, key=lambda reply: reply.gain)
    facts = {"target": worst.target, "before": round(before, 1), "after": round(after, 1)}
    return Advice(message.orders, "safety", facts)
