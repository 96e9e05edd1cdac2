"""Rule 8: declaring charges, and resolving them."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.refusals import Illegal
from bot.engine.routes import Path, explore
from bot.games.rome_at_war import combat, command, limits, odds, orders, responses, retreats
from bot.games.rome_at_war.events import Cornered, CounterCharged, Fought, PursuitRolled
from bot.games.rome_at_war.grid import Area, distance, nearness
from bot.games.rome_at_war.pieces import Unit, largest, names_of, strength_of
from bot.games.rome_at_war.position import Attack
from bot.games.rome_at_war.war import War


def plan(war: War, order: orders.Charge) -> list[Attack]:
    """With no target, each unit charges the nearest enemy that it can."""
    target = war.area_of(order.target) if order.target else None
    stop = war.area_of(order.stop) if order.stop else None
    if war.activity.phase != "charges":
        raise Illegal("4.5", "charges_are_over")
    units = command.muster(war, order.who, lambda unit: _aim(war, unit, target, stop, []))
    attacks: dict[Area, Attack] = {}
    for unit in units:
        try:
            area, path = _aim(war, unit, target, stop, list(attacks.values()))
        except Illegal:
            if unit.name in order.who:
                raise
            continue  # Its comrades have taken all the room.
        attack = attacks.setdefault(area, Attack("charge", area, []))
        attack.units.append(unit.name)
        attack.paths[unit.name] = path
    if target or any(unit.name in order.who for unit in units):
        return list(attacks.values())
    return _obvious(war, list(attacks.values()))


def _obvious(war: War, planned: list[Attack]) -> list[Attack]:
    """Rule 9.2: a group with no target leaves out the charges that would be called off."""
    found = [a for a in planned if not limits.shortfall(war, "charge", posted(war, a), a.target)]
    if planned and not found:
        unit, target = war.units(planned[0].units)[0], planned[0].target
        raise Illegal("9.2", "too_weak", unit=unit.name, area=unit.area, target=target)
    return found


def posted(war: War, attack: Attack) -> list[Unit]:
    """Copies of the attackers, as they will stand when they strike."""
    stops = {name: path[-1] for name, path in attack.paths.items()}
    return [replace(u, area=stops.get(u.name, u.area)) for u in war.units(attack.units)]


def is_open_to(war: War, unit: Unit) -> bool:
    """Whether it could still charge anybody in this activation."""
    try:
        _aim(war, unit, None, None, [])
    except Illegal:
        return False
    return war.activity.phase == "charges"


def targets(war: War, unit: Unit) -> list[Area]:
    """The enemy's areas that are within its range, nearest first."""
    span = range(war.rules.combat.shortest_charge, war.arm(unit).charge_range + 1)
    held = (area for area, side in war.field.holder.items() if side != unit.side)
    near = [area for area in held if distance(unit.area, area) in span]
    return sorted(near, key=lambda area: nearness(unit.area, area))


def runs(war: War, unit: Unit, target: Area, planned: list[Attack]) -> list[Path]:
    """Rule 8.1: its ways to the target. One that ends on a flank comes first, then the nearest."""
    field, contact = war.field, war.field.contact(unit.side)
    if war.data.terrain[target].stops_charges:
        return []

    def onward(area: Area) -> Iterator[tuple[Area, int]]:
        left = distance(area, target)
        if left > 1 and (area == unit.area or area not in contact):
            for to in field.ways(unit.side, area):
                if distance(to, target) < left and to not in field.holder:
                    yield from [] if to in war.data.ground else [(to, 1)]

    def has_room(area: Area) -> bool:
        paths = (each for a in (*war.activity.attacks, *planned) for each in a.paths.items())
        return war.has_room(area, unit, *war.units(n for n, path in paths if path[-1] == area))

    def merit(path: Path) -> tuple[bool, int]:
        flanks = any(foe.is_flanked_from(path[-1]) for foe in field.at(target))
        return not flanks, nearness(unit.area, path[-1])[1] + nearness(path[-1], target)[1]

    ends = (path for _, path in explore(unit.area, onward) if distance(path[-1], target) == 1)
    found = [p for p in ends if target in field.foes(unit.side, p[-1]) and has_room(p[-1])]
    return sorted(found, key=merit)


def _aim(
    war: War, unit: Unit, target: Area | None, stop: Area | None, planned: list[Attack]
) -> tuple[Area, Path]:
    where = {"unit": unit.name, "area": unit.area}
    if not (most := war.arm(unit).charge_range):
        raise Illegal("8.1", "cannot_charge", **where)
    command.require_free_to_attack(war, unit)
    within = targets(war, unit)
    if target and war.field.holder.get(target, unit.side) == unit.side:
        raise Illegal("8.1", "no_enemy_there", area=target)
    if target and target not in within:
        raise Illegal("8.1", "out_of_charge_range", **where, target=target, most=most)
    for area in [target] if target else within:
        for path in runs(war, unit, area, planned):
            if stop in (None, path[-1]):
                return area, path
    raise Illegal("8.1", "no_clear_run", **where, target=target, stop=stop)


def launch(war: War) -> None:
    """Rule 8.2 (S1, S2): every charger moves before any charge is resolved."""
    for attack in war.activity.attacks:
        for unit in war.units(attack.units):
            war.position.put(unit, attack.paths[unit.name][-1])
            war.mark(unit.side, "charge", *attack.paths[unit.name])
        war.activity.moved += attack.units


def resolve(war: War, attack: Attack, chargers: list[Unit]) -> None:
    """Rule 8.3."""
    target, defenders = attack.target, war.field.at(attack.target)
    strengths = {unit: unit.strength for unit in defenders}
    steps = {unit: unit.steps for unit in (*chargers, *defenders)}
    if not combat.dare(war, "charge", chargers, defenders):
        _fall_back(war, attack, chargers)
        return
    steady = combat.check_morale(war, target)
    chargers, defenders = combat.alive(chargers), war.field.at(target)
    if chargers and defenders and _counter_charged(war, chargers, defenders, steady=steady):
        combat.exchange(war, "counter-charge", chargers, war.field.at(target))  # S7
        return
    if chargers and (defenders := war.field.at(target)):
        _strike_home(war, chargers, defenders)
        lost = [sum(steps[unit] - unit.steps for unit in each) for each in (defenders, chargers)]
        shaken = 2 * strength_of(defenders) < sum(strengths[unit] for unit in defenders)
        if shaken and lost[0] >= lost[1] and combat.alive(chargers) and combat.alive(defenders):
            _drive_back(war, combat.alive(chargers), combat.alive(defenders))
    if war.field.holder.get(target, war.activity.side) != war.activity.side:
        _fall_back(war, attack, chargers)
    elif not war.field.at(target):
        retreats.step_to(war, "follow", dict.fromkeys(chargers, target))  # S15


def _fall_back(war: War, attack: Attack, chargers: list[Unit]) -> None:
    retreats.step_to(war, "fall back", {unit: attack.paths[unit.name][-2] for unit in chargers})


def _counter_charged(
    war: War, chargers: list[Unit], defenders: list[Unit], *, steady: bool
) -> bool:
    """S3: some defenders may withdraw while others counter-charge."""
    decided = responses.decided(war, "charge", chargers, defenders)
    leaving = [unit for unit in defenders if decided[unit] == "withdraw" and steady]
    retreats.give_ground(war, "withdraw", leaving, chargers)
    if not (eager := [unit for unit in defenders if decided[unit] == "counter-charge"]):
        return False
    area = eager[0].area
    nerve = combat.try_nerve(war, war.field.at(area), f"counter-charge from {area}")  # S5
    war.record(CounterCharged(eager[0].side, names_of(eager), nerve))
    return nerve.passed


def _strike_home(war: War, chargers: list[Unit], defenders: list[Unit]) -> None:
    area, foes = defenders[0].area, combat.chosen_foe(war, defenders, chargers)
    answer = odds.hands(war, defenders, foes, "stand", [unit.area for unit in chargers])
    volleys = [combat.volley(war, defenders[0].side, answer, foes)]
    if blows := odds.hands(war, combat.alive(chargers), defenders, "charge"):
        volleys.append(combat.volley(war, chargers[0].side, blows, defenders))
    war.record(Fought("charge", area, volleys))


def _drive_back(war: War, chargers: list[Unit], defenders: list[Unit]) -> None:
    """Rule 8.4."""
    area, side = defenders[0].area, chargers[0].side
    fled = retreats.give_ground(war, "retreat", defenders, chargers)
    if cornered := war.field.at(area):
        war.record(Cornered(cornered[0].side, area, combat.inflict(war, cornered, 1)))
    pursuers = retreats.step_to(war, "follow", dict.fromkeys(chargers, area))  # S6
    if pursuers and fled:
        face, morale = war.dice.d6(f"pursuit from {area}").face, largest(pursuers).morale
        war.record(PursuitRolled(side, face, morale))
        if face <= morale:
            quarry = [unit for unit in fled if unit.area == fled[0].area]
            blows = odds.hands(war, pursuers, quarry, "charge")
            war.record(Fought("pursuit", fled[0].area, [combat.volley(war, side, blows, quarry)]))
