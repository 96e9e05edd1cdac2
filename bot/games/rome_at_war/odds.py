"""Rules 6.1, 6.2 and 6.4: the dice that each side would throw, and the morale it would need."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from bot.games.rome_at_war.events import Hand
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit, largest, largest_first, strength_of
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War

SIDES_OF_A_DIE = 6
Manner = Literal["assault", "shot", "charge", "stand"]
"""How a unit fights. To `stand` is to receive a charge."""


class Prospect(Struct, frozen=True):
    """An attack, if its defenders stand as they are."""

    kind: Onset
    target: Area
    attackers: list[Hand]
    defenders: list[Hand]
    morale: int
    foe: Area
    """The attackers' area that the defenders fight."""
    nerve: int | None = None
    """The highest roll on which the attackers go in, if they must check their morale too (6.7)."""


def hands(
    war: War,
    units: Sequence[Unit],
    foes: Sequence[Unit],
    manner: Manner,
    attacked_from: Iterable[Area] = (),
) -> list[Hand]:
    """The dice of some units against one area, with those of the leaders beside them."""
    found, led = [], set()
    for unit in largest_first(units):
        if manner == "shot" and not war.arm(unit).light:
            continue
        found.append(hand := _hand(war, unit, foes, manner, attacked_from))
        leader = None if unit.area in led else war.leader_with(unit)
        if leader and leader.ratings.tactical:
            found.append(Hand(leader.name, leader.ratings.tactical, hand.hits_on))
            led.add(unit.area)
    return found


def _hand(
    war: War, unit: Unit, foes: Sequence[Unit], manner: Manner, attacked_from: Iterable[Area]
) -> Hand:
    arm, dice, reasons = war.arm(unit), unit.strength, []
    if manner == "charge" and arm.charge_multiplier > 1:
        dice, reasons = dice * arm.charge_multiplier, ["charging"]
    elif manner == "shot" or (manner == "stand" and arm.light):
        dice, reasons = max(1, dice // 2), ["shooting" if manner == "shot" else "light"]
    elif any(map(unit.is_flanked_from, attacked_from)):  # S10, S11
        dice, reasons = max(1, dice // 2), ["flanked"]
    combat = war.rules.combat
    if bonus := edge(war, unit, foes):
        return Hand(unit.name, dice, combat.hits_on - combat.bonus, (*reasons, bonus))
    return Hand(unit.name, dice, combat.hits_on, tuple(reasons))


def edge(war: War, unit: Unit, foes: Sequence[Unit]) -> str | None:
    """Rule 6.1: what earns the bonus, which is given once at most."""
    for foe in foes:
        if foe.is_flanked_from(unit.area):
            return "flank"
        if unit.kind == "elephants" and foe.is_cavalry:
            return "against cavalry"
        if foe.kind == "elephants" and war.arm(unit).light:
            return "against elephants"
    return None


def chance(hand: Hand) -> float:
    """That one of its dice hits."""
    return min(1, max(0, SIDES_OF_A_DIE + 1 - hand.hits_on) / SIDES_OF_A_DIE)


def expected(all_hands: Iterable[Hand]) -> float:
    return sum(hand.dice * chance(hand) for hand in all_hands)


def sixths(all_hands: Iterable[Hand]) -> int:
    """The average hits in sixths, which is a whole number and so compares exactly."""
    return round(SIDES_OF_A_DIE * expected(all_hands))


def morale(war: War, units: Sequence[Unit]) -> tuple[int, int, int]:
    """Rule 6.4: what the largest unit, a leader and the ground each give to a morale check."""
    unit = largest(units)
    leader = war.leader_with(unit)
    tactical = leader.ratings.tactical if leader else 0
    return unit.morale, tactical, war.data.terrain[unit.area].morale


def is_daring(war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> bool:
    """Rule 6.7: whether it has neither the greater strength nor a flank."""
    if war.edition < 2 or kind == "shot" or strength_of(attackers) > strength_of(defenders):
        return False
    return not any(foe.is_flanked_from(unit.area) for foe in defenders for unit in attackers)


def nerve(war: War, attackers: Sequence[Unit]) -> int:
    """Rule 6.7: the highest roll on which a daring attack goes in."""
    return max(0, sum(morale(war, attackers)) - war.rules.combat.daring)


def best_foe(
    war: War, defenders: Sequence[Unit], attackers: Sequence[Unit], chosen: Area | None = None
) -> list[Unit]:
    """Rule 7.5: the attackers in one area. By default, those most easily hit, then the weakest."""
    stacks: dict[Area, list[Unit]] = {}
    for unit in attackers:
        stacks.setdefault(unit.area, []).append(unit)
    if chosen in stacks or len(stacks) == 1:
        return stacks.get(chosen or "") or list(attackers)

    def appeal(stack: list[Unit]) -> tuple[bool, int]:
        exposed = any(edge(war, unit, stack) for unit in defenders)
        return exposed, -sum(unit.steps for unit in stack)

    return max(stacks.values(), key=appeal)


def prospect(
    war: War,
    kind: Onset,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    chosen: Area | None = None,
) -> Prospect:
    foes = best_foe(war, defenders, attackers, chosen)
    answer: Manner = "stand" if kind == "charge" else kind
    return Prospect(
        kind,
        defenders[0].area,
        hands(war, attackers, defenders, kind),
        hands(war, defenders, foes, answer, [unit.area for unit in attackers]),
        sum(morale(war, defenders)),
        foes[0].area,
        nerve(war, attackers) if is_daring(war, kind, attackers, defenders) else None,
    )
