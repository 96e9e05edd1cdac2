"""Rule 9: declaring assaults and shots, and resolving them."""

from bot.engine.refusals import Illegal
from bot.games.rome_at_war import combat, command, limits, orders, responses, retreats
from bot.games.rome_at_war.events import Turned
from bot.games.rome_at_war.grid import Area, nearness
from bot.games.rome_at_war.pieces import Unit, names_of, strength_of
from bot.games.rome_at_war.position import Attack
from bot.games.rome_at_war.war import War


def plan(war: War, order: orders.Assault | orders.Shoot) -> list[Attack]:
    target = war.area_of(order.target) if order.target else None
    shooting = isinstance(order, orders.Shoot)

    def check(unit: Unit) -> None:
        if shooting and not war.arm(unit).light:
            raise Illegal("9.3", "has_no_missiles", unit=unit.name, area=unit.area)
        _require_target(war, unit, target)
        command.require_free_to_attack(war, unit)

    if target and war.field.holder.get(target, war.activity.side) == war.activity.side:
        raise Illegal("9.1", "no_enemy_there", area=target)
    aimed: dict[Area, list[Unit]] = {}
    for unit in command.muster(war, order.who, check):
        aimed.setdefault(target or targets(war, unit)[0], []).append(unit)
    attacks = []
    for area, units in aimed.items():
        if shooting or (not target and _outmatched(war, units, area, order.who)):
            names = [unit.name for unit in units if war.arm(unit).light]
            attacks += [Attack("shot", area, names)] if names else []
        else:
            follow = isinstance(order, orders.Assault) and order.follow
            attacks.append(Attack("assault", area, [unit.name for unit in units], follow))
    if not attacks:
        area, units = next(iter(aimed.items()))
        facts = {"unit": units[0].name, "area": units[0].area, "target": area}
        if limits.shortfall(war, "assault", units, area):
            raise Illegal("9.2", "too_weak", **facts)
        raise Illegal("9.2", "outmatched", party=names_of(units), **facts)
    return attacks


def targets(war: War, unit: Unit) -> list[Area]:
    """Rule 9.2: what it could attack. A flank comes first, then straight across, then the weak."""
    field = war.field

    def merit(area: Area) -> tuple[bool, tuple[int, int], int]:
        flanks = any(foe.is_flanked_from(unit.area) for foe in field.at(area))
        return not flanks, nearness(unit.area, area), strength_of(field.at(area))

    foes = field.foes(unit.side, unit.area)
    return sorted((area for area in foes if not unit.is_flanked_from(area)), key=merit)  # S9


def _require_target(war: War, unit: Unit, target: Area | None) -> None:
    where = {"unit": unit.name, "area": unit.area, "target": target}
    foes = [area for area in war.field.foes(unit.side, unit.area) if target in (None, area)]
    if not foes:
        raise Illegal("9.1", "not_adjacent", **where)
    if all(map(unit.is_flanked_from, foes)):
        raise Illegal("9.1", "not_in_front", **where, facing=unit.facing)


def _outmatched(war: War, units: list[Unit], area: Area, named: orders.Who) -> bool:
    """Rule 9.2: whether an assault by these units alone is too weak to be an obvious one."""
    joined = any(a.target == area and a.kind == "assault" for a in war.activity.attacks)
    if joined or any(unit.name in named for unit in units):
        return False
    foes = war.field.at(area)
    if war.edition >= 2:
        foes = responses.faced_about(war, foes, units)
    if any(foe.is_flanked_from(unit.area) for foe in foes for unit in units):
        return bool(limits.shortfall(war, "assault", units, area))
    ours, theirs = strength_of(units), strength_of(foes)
    return ours < theirs if war.edition >= 2 else 2 * ours <= theirs


def resolve(war: War, attack: Attack, attackers: list[Unit]) -> None:
    target = attack.target
    if attack.kind == "shot":
        combat.exchange(war, "shot", attackers, war.field.at(target))
        return
    for unit in war.field.at(target):
        _turn_to_face(war, unit, attackers)
    if not combat.dare(war, "assault", attackers, war.field.at(target)):
        return
    if combat.check_morale(war, target):
        decided = responses.decided(war, "assault", attackers, war.field.at(target))
        leaving = [unit for unit, response in decided.items() if response == "withdraw"]
        retreats.give_ground(war, "withdraw", leaving, attackers)
    if combat.alive(attackers) and war.field.at(target):
        combat.exchange(war, "assault", combat.alive(attackers), war.field.at(target))
    if attack.follow and not war.field.at(target):  # S15
        retreats.step_to(war, "follow", dict.fromkeys(attackers, target))


def _turn_to_face(war: War, unit: Unit, attackers: list[Unit]) -> None:
    """Rule 7.3."""
    if facing := responses.turn_decided(war, unit, attackers):
        unit.facing = facing
        war.record(Turned(unit.side, unit.name, facing))
