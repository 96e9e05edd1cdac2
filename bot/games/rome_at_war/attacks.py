"""Rules 8.2 and 9.1: attacks are all declared first, and then resolved in that order."""

from contextlib import suppress

from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.games.rome_at_war import (
    assaults,
    charges,
    command,
    leaders,
    limits,
    odds,
    orders,
    reactions,
    responses,
)
from bot.games.rome_at_war.charges import posted
from bot.games.rome_at_war.combat import Reckoning
from bot.games.rome_at_war.events import (
    CalledOff,
    Closed,
    Declared,
    NoneToAttack,
    Shortfall,
    Stride,
)
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Attack
from bot.games.rome_at_war.war import Procedure, War

_NEVER_PASSED_OVER = ("too_many_formations", "charges_are_over")


def plan(war: War, order: orders.Offensive) -> list[Attack]:
    if isinstance(order, orders.Charge):
        return charges.plan(war, order)
    assert isinstance(order, orders.Assault | orders.Shoot)
    return assaults.plan(war, order)


def meant(war: War, order: orders.LooseAssault) -> orders.Offensive:
    """Rule 1.2: `attack` is an assault if one can be made, and otherwise a charge if one can."""
    for reading in (order, orders.LooseCharge(order.who, order.target)):
        with suppress(Illegal):
            plan(war, reading)
            return reading
    return order


def declare(war: War, order: orders.Offensive) -> None:
    activity = war.activity
    try:
        planned = plan(war, order)
    except Illegal as refusal:
        # `assault all` is sent before the moves are seen, so it may find nothing to do.
        if order.target or order.who != (orders.ALL,) or refusal.reason in _NEVER_PASSED_OVER:
            raise
        war.record(NoneToAttack(activity.side, order.verb))
        return
    for attack in planned:
        command.activate(war, (unit.formation for unit in war.units(attack.units)))
        activity.attacked += attack.units
        activity.phase = "charges" if attack.kind == "charge" else "assaults"
        defenders = names_of(war.field.at(attack.target))
        war.record(Declared(activity.side, attack.kind, attack.target, (*attack.units,), defenders))
        _enter(war, attack)


def _enter(war: War, attack: Attack) -> None:
    if earlier := _joined(war, attack):
        earlier.units += attack.units
        earlier.follow |= attack.follow
    else:
        war.activity.attacks.append(attack)


def _joined(war: War, attack: Attack) -> Attack | None:
    """The attack, already declared, of which this would become a part.

    All who assault an area do so together, but it may be charged again and again (S8).
    """
    declared = war.activity.attacks
    alike = (a for a in declared if a.target == attack.target and a.kind == attack.kind != "charge")
    return next(alike, None)


def call_off_the_weak(war: War) -> None:
    """Rule 6.6. It waits until all are declared, since any order may add attackers."""
    activity = war.activity
    weak = [(attack, short) for attack in activity.attacks if (short := shortfall(war, attack))]
    for attack, short in weak:
        activity.attacks.remove(attack)
        activity.attacked = [name for name in activity.attacked if name not in attack.units]
        war.record(CalledOff(activity.side, attack.kind, attack.target, (*attack.units,), short))
        light = [unit.name for unit in war.units(attack.units) if war.arm(unit).light]
        if light and attack.kind == "assault":
            activity.attacked += light
            _enter(war, Attack("shot", attack.target, light))


def shortfall(war: War, attack: Attack) -> Shortfall | None:
    """Why a declared attack would be called off, if nobody else joined it."""
    return limits.shortfall(war, attack.kind, posted(war, attack), attack.target)


def shortfall_with(war: War, attack: Attack) -> Shortfall | None:
    """The same of one that is not yet declared, together with any that it would join."""
    return limits.shortfall(war, attack.kind, _party(war, attack), attack.target)


def press(war: War) -> None:
    """The declared attacks go in, once the defender has had his say."""
    war.position.clashes = sorted(
        {*war.position.clashes, *(a.target for a in war.activity.attacks)}
    )
    war.push(Resolution())
    reactions.ask(war)


def prospects(war: War) -> list[odds.Prospect]:
    return [
        responses.foreseen(war, attack.kind, posted(war, attack), attack.target)
        for attack in war.activity.attacks
    ]


def prospect_with(war: War, attack: Attack) -> odds.Prospect:
    """Of an attack that is not yet declared, together with any that it would join."""
    return responses.foreseen(war, attack.kind, _party(war, attack), attack.target)


def _party(war: War, attack: Attack) -> list[Unit]:
    earlier = _joined(war, attack)
    return [*(posted(war, earlier) if earlier else ()), *posted(war, attack)]


class Resolution(Procedure):
    def brief(self, war: War) -> list[responses.Meeting]:
        return [
            responses.meeting(war, attack.kind, posted(war, attack), war.field.at(attack.target))
            for attack in war.activity.attacks
        ]

    def run(self, war: War) -> None:
        activity = war.activity
        for attack in activity.attacks:
            _resolve(war, attack)
        activity.attacks, activity.phase = [], "moves"


def _resolve(war: War, attack: Attack) -> None:
    side, target = war.activity.side, attack.target
    defenders = [unit for unit in war.field.at(target) if unit.side == enemy_of(side)]
    if not (attackers := war.units(attack.units)):
        return
    posts = [Stride(unit.name, unit.area) for unit in attackers]
    war.record(Closed(side, attack.kind, target, posts, names_of(defenders)))
    if defenders:
        reckoning = Reckoning(war, attackers, defenders)
        with leaders.in_peril(war):
            (charges.resolve if attack.kind == "charge" else assaults.resolve)(
                war, attack, attackers
            )
            reckoning.close("skirmish" if attack.kind == "shot" else attack.kind)
