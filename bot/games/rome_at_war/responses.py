"""Rule 7: what defenders can do about an attack, and what the referee advises."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.games.rome_at_war import odds, retreats
from bot.games.rome_at_war.grid import FACINGS, Area, Facing, is_ahead
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Onset, Response
from bot.games.rome_at_war.war import War


class Meeting(Struct, frozen=True):
    """How an attack will be met, as the defender's orders stand, if his morale holds."""

    prospect: odds.Prospect
    """Against those who stay or, if none does, against all."""
    turns: dict[str, Facing]
    refuges: dict[str, Area | None]
    counter_chargers: tuple[str, ...]
    foe: Area | None
    """The area that they fight, if they are attacked from several."""
    contested: bool
    """Whether any defender stays to fight."""


def open_to(war: War, unit: Unit, kind: Onset, attackers: Sequence[Unit]) -> list[Response]:
    responses: list[Response] = ["stand"]
    if kind != "shot" and retreats.outruns(war, unit, attackers):
        responses += ["withdraw"] if retreats.refuges(war, unit, attackers) else []
    if kind == "charge" and war.arm(unit).charge_range:
        responses.append("counter-charge")
    return responses


def advised(
    war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit]
) -> dict[Unit, Response]:
    """Rule 7.1: fight in the way that trades best, and withdraw if even that trades badly."""
    choices = {unit: open_to(war, unit, kind, attackers) for unit in defenders}
    ranked: list[Response] = ["stand"]
    if any(len(responses) > 1 for responses in choices.values()):
        trade = _trade(odds.prospect(war, kind, attackers, defenders))
        if any("counter-charge" in responses for responses in choices.values()):
            melee = _trade(odds.prospect(war, "assault", attackers, defenders))
            if melee > trade:
                trade, ranked = melee, ["counter-charge", *ranked]
        if trade < 0:
            ranked = ["withdraw", *ranked]
    return {unit: next(r for r in ranked if r in choices[unit]) for unit in defenders}


def decided(
    war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit]
) -> dict[Unit, Response]:
    """As the defender has ordered. A unit that cannot do so stands."""
    reactions, responses = war.activity.reactions, advised(war, kind, attackers, defenders)
    for unit in defenders:
        if wish := reactions.responses.get(unit.name, reactions.stance):
            responses[unit] = wish if wish in open_to(war, unit, kind, attackers) else "stand"
    return responses


def turns_open(war: War, unit: Unit, attackers: Sequence[Unit]) -> list[Facing]:
    """Rule 7.3: the ways it may turn to face an assault, that which faces most strength first."""
    if not unit.facing or not all(map(unit.is_flanked_from, war.field.foes(unit.side, unit.area))):
        return []
    faced = {
        facing: sum(each.strength for each in attackers if is_ahead(unit.area, facing, each.area))
        for facing in FACINGS
    }
    return sorted(filter(faced.__getitem__, FACINGS), key=faced.__getitem__, reverse=True)


def faced_about(war: War, defenders: Sequence[Unit], attackers: Sequence[Unit]) -> list[Unit]:
    """Rule 7.3: the defenders as an assault would find them, if they turn as they do by default."""

    def turned(unit: Unit) -> Unit:
        if unit.facing and all(unit.is_flanked_from(each.area) for each in attackers):
            for facing in turns_open(war, unit, attackers):
                return replace(unit, facing=facing)
        return unit

    return list(map(turned, defenders))


def foreseen(war: War, kind: Onset, attackers: Sequence[Unit], target: Area) -> odds.Prospect:
    """An attack whose defenders stand, once those who may turn to face it have done so."""
    defenders = war.field.at(target)
    if kind == "assault":
        defenders = faced_about(war, defenders, attackers)
    return odds.prospect(war, kind, attackers, defenders)


def turn_decided(war: War, unit: Unit, attackers: Sequence[Unit]) -> Facing | None:
    """Rule 7.3: as the defender has ordered, or else the best. None if it does not turn."""
    ways, wish = turns_open(war, unit, attackers), war.activity.reactions.facings.get(unit.name)
    if not ways or wish == unit.facing:
        return None
    return wish if wish in ways else ways[0]


def meeting(war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> Meeting:
    turning = defenders if kind == "assault" else ()
    turns = {u.name: way for u in turning if (way := turn_decided(war, u, attackers))}
    defenders = [replace(unit, facing=turns.get(unit.name, unit.facing)) for unit in defenders]
    responses = decided(war, kind, attackers, defenders)
    leaving = [unit for unit in defenders if responses[unit] == "withdraw"]
    refuges = {u.name: retreats.refuge(war, u, attackers) for u in leaving}
    eager = names_of(unit for unit in defenders if responses[unit] == "counter-charge")
    staying = [unit for unit in defenders if unit not in leaving]
    fighting, foe = staying or defenders, war.activity.reactions.foe_of(staying or defenders)
    prospect = odds.prospect(war, "assault" if eager else kind, attackers, fighting, foe)
    checks = odds.prospect(war, kind, attackers, defenders)  # They come before any withdrawal.
    prospect = replace(prospect, kind=kind, morale=checks.morale, nerve=checks.nerve)
    several = staying and prospect.defenders and len({unit.area for unit in attackers}) > 1
    return Meeting(
        prospect, turns, refuges, eager, prospect.foe if several else None, bool(staying)
    )


def _trade(prospect: odds.Prospect) -> float:
    return round(odds.expected(prospect.defenders) - odds.expected(prospect.attackers), 6)
