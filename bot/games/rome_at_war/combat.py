"""Rule 6: throwing the dice, taking the hits, and checking morale."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.events import Belligerent, Engaged
from bot.engine.sides import Side
from bot.games.rome_at_war import odds
from bot.games.rome_at_war.events import (
    Bolted,
    Exchange,
    Fought,
    Hand,
    Loss,
    MoraleChecked,
    Nerve,
    Steeled,
    Throw,
    Volley,
)
from bot.games.rome_at_war.grid import COMPASS, Area, shifted
from bot.games.rome_at_war.pieces import Unit, largest, strength_of
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War


def alive(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.steps]


def volley(war: War, side: Side, hands: list[Hand], foes: Sequence[Unit]) -> Volley:
    throws = []
    for hand in hands:
        faces = war.dice.roll(f"{hand.name} strikes", odds.SIDES_OF_A_DIE, hand.dice)
        throws.append(Throw(hand, faces, sum(face >= hand.hits_on for face in faces)))
    return Volley(side, throws, inflict(war, foes, sum(throw.hits for throw in throws)))


def exchange(war: War, kind: Exchange, attackers: list[Unit], defenders: list[Unit]) -> None:
    """Both sides roll, and their losses are simultaneous."""
    manner: odds.Manner = "shot" if kind == "shot" else "assault"
    area, foes = defenders[0].area, chosen_foe(war, defenders, attackers)
    blows = odds.hands(war, attackers, defenders, manner)
    answer = odds.hands(war, defenders, foes, manner, [unit.area for unit in attackers])
    volleys = [volley(war, attackers[0].side, blows, defenders)]
    volleys += [volley(war, defenders[0].side, answer, foes)] if answer else []
    war.record(Fought(kind, area, volleys))


def chosen_foe(war: War, defenders: list[Unit], attackers: list[Unit]) -> list[Unit]:
    return odds.best_foe(war, defenders, attackers, war.activity.reactions.foe_of(defenders))


def inflict(war: War, units: Sequence[Unit], hits: int) -> list[Loss]:
    """Rule 6.3: heavy infantry takes the first hit, and then the largest unit each."""
    lost = Counter[Unit]()
    for hit in range(hits):
        if standing := alive(units):
            heavy = [unit for unit in standing if unit.facing and not hit]
            unit = largest(heavy or standing)
            unit.steps -= 1
            lost[unit] += 1
    for unit in lost:
        if not unit.steps:
            war.position.remove(unit)
    return [Loss(unit.name, steps, unit.steps) for unit, steps in lost.items()]


def try_nerve(war: War, units: Sequence[Unit], purpose: str, daring: int = 0) -> Nerve:
    face, parts = war.dice.d6(purpose).face, odds.morale(war, units)
    return Nerve(face, *parts, passed=face <= sum(parts) - daring, daring=daring)


def dare(war: War, kind: Onset, attackers: list[Unit], defenders: list[Unit]) -> bool:
    """Rule 6.7: whether the attack goes in."""
    if not odds.is_daring(war, kind, attackers, defenders):
        return True
    purpose = f"morale of the attack on {defenders[0].area}"
    nerve = try_nerve(war, attackers, purpose, war.rules.combat.daring)
    losses = [] if nerve.passed else inflict(war, [largest(attackers)], 1)
    war.record(Steeled(attackers[0].side, nerve, losses))
    return nerve.passed


def check_morale(war: War, area: Area) -> bool:
    """Rule 6.4: failing its first check costs an area a step. Any failure sets elephants off."""
    units, checked = war.field.at(area), war.activity.checked
    nerve = try_nerve(war, units, f"morale at {area}")
    losses = [] if nerve.passed or area in checked else inflict(war, units, 1)
    if war.edition >= 2 and area not in checked:
        checked.append(area)
    war.record(MoraleChecked(units[0].side, area, nerve, losses))
    for unit in units:
        if unit.kind == "elephants" and unit.steps and not nerve.passed:
            _bolt(war, unit)
    return nerve.passed


def _bolt(war: War, elephants: Unit) -> None:
    """Rule 6.5: they trample whoever is in the way, and go on if there is then room."""
    start, side = elephants.area, elephants.side
    direction = war.dice.draw(f"{elephants.name} bolts", list(COMPASS))
    to = shifted(start, COMPASS[direction])
    war.record(Bolted(side, elephants.name, direction, to))
    if not to:
        inflict(war, [elephants], elephants.steps)
    elif to in war.field.neighbours(side, start):
        if victims := war.field.at(to):
            own_dice = odds.hands(war, [elephants], victims, "assault")[:1]
            war.record(Fought("stampede", to, [volley(war, side, own_dice, victims)]))
        if war.has_room(to, elephants):
            war.position.put(elephants, to)
            war.mark(side, "retreat", start, to)


class Reckoning:
    """Watches one combat from its start, to sum it up for the chronicle."""

    def __init__(self, war: War, attackers: list[Unit], defenders: list[Unit]) -> None:
        self._war, self._since, self._area = war, len(war.events), defenders[0].area
        self._sides = [
            (units, self._leader(units), strength_of(units), sum(unit.steps for unit in units))
            for units in (attackers, defenders)
        ]

    def close(self, kind: str) -> None:
        fights = [event for event in self._war.events[self._since :] if isinstance(event, Fought)]
        volleys = [each for fight in fights if fight.kind != "stampede" for each in fight.volleys]
        summed = []
        for units, leader, strength, steps in self._sides:
            side = units[0].side
            throws = [throw for each in volleys if each.side == side for throw in each.throws]
            lost, hits = steps - sum(u.steps for u in units), sum(throw.hits for throw in throws)
            expected = round(100 * odds.expected(throw.hand for throw in throws))
            summed.append(Belligerent(side, leader, strength, lost, hits, expected))
        attacker, defender = summed
        winner = min(summed, key=lambda each: each.lost).side
        if volleys or defender.lost or attacker.lost:
            settled = attacker.lost != defender.lost
            self._war.record(Engaged(kind, self._area, attacker, defender, winner * settled))

    def _leader(self, units: list[Unit]) -> str:
        leaders = filter(None, map(self._war.leader_with, units))
        return next((leader.name for leader in leaders), units[0].formation)
