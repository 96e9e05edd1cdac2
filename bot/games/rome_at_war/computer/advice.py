"""The computer's answer to each question: one message of orders, and why."""

from collections.abc import Sequence
from random import Random

from bot.engine import steps
from bot.engine.players import Advice
from bot.engine.steps import Order
from bot.games.rome_at_war import command, orders
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.computer import aims, strikes
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.computer.lines import gap, is_in_reserve
from bot.games.rome_at_war.computer.manoeuvres import manoeuvre
from bot.games.rome_at_war.reactions import Reaction
from bot.games.rome_at_war.turn import Commander
from bot.games.rome_at_war.war import War

_BOLDNESS = 0.05
_BOLDNESS_WHEN_LOSING = 0.3
"""The steps by which an assault may be expected to lose, and still be made."""


def advise(war: War, question: steps.Question[War], luck: Random) -> Advice:
    match question:
        case Activation(charging=False):
            formations = by_urgency(war, command.available(war), luck)
            if charges := _charge(war, formations):
                return charges
            return with_assaults(war, march(Survey(war, question.side), formations))
        case Commander():
            staffs = {name: s.commander.name for s in question.brief(war) for name in s.formations}
            formation = by_urgency(war, list(staffs), luck)[0]
            return Advice([orders.Command((staffs[formation],))], "nearest", {"leader": formation})
        case Reaction():
            return Advice([question.default(war)], "best_trade")
    return Advice([question.default(war)], "as_it_stands")


def by_urgency(war: War, formations: list[str], luck: Random) -> list[str]:
    """Those with most strength near enough to strike come first, and then the nearest."""

    def urgency(formation: str) -> float:
        units = war.troops(formation)
        gaps = {
            unit: max(0, gap(war, unit) - war.arm(unit).move - 1) + 2 * is_in_reserve(war, unit)
            for unit in units
        }
        weight = sum(unit.strength / (1 + far) ** 2 for unit, far in gaps.items())
        return weight * luck.uniform(1, 1.2)

    return sorted(formations, key=urgency, reverse=True)


def _charge(war: War, formations: list[str]) -> Advice | None:
    """The charges go by themselves, since the rest depends on their dice."""
    activity = war.activity
    if activity.phase != "charges":
        return None
    units = [unit for name in formations[: activity.allowance] for unit in war.troops(name)]
    if not (charges := list(strikes.charge(war, units))):
        return None
    message = [*(order for order, _ in charges), orders.EndCharges()]
    return Advice(message, "charge", _best(charges))


def march(survey: Survey, formations: list[str]) -> list[Order]:
    """Moves as many of the formations as the roll allows, in the order given."""
    war = survey.war
    moves: list[Order] = []
    for formation in formations if war.activity.phase != "assaults" else ():
        if formation in command.available(war):
            moves += manoeuvre(survey, formation)
            activate_if_engaged(war, formation)
    return moves


def activate_if_engaged(war: War, formation: str) -> None:
    """So that it may attack, even if none of it has moved."""
    if any(unit.area in war.field.contact(unit.side) for unit in war.troops(formation)):
        command.activate(war, [formation])


def with_assaults(war: War, moves: list[Order]) -> Advice:
    """The whole message, once these moves have been made."""
    activity = war.activity
    winning = aims.is_winning(war, activity.side)
    boldness = _BOLDNESS if winning else _BOLDNESS_WHEN_LOSING * aims.lateness(war)
    units = [unit for formation in activity.active for unit in war.troops(formation)]
    assaults = strikes.assault(war, units, boldness)
    message = [*moves, *(order for order, _ in assaults), orders.Done()]
    if assaults:
        return Advice(message, "attack", _best(assaults))
    if any(isinstance(order, orders.Exit) for order in moves):
        return Advice(message, "way_out")
    return Advice(message, "manoeuvre" if moves else "hold")


def _best(attacks: Sequence[tuple[orders.Offensive, float]]) -> dict[str, object]:
    order, gain = max(attacks, key=lambda each: each[1])
    return {"target": order.target, "gain": round(gain, 1)}
