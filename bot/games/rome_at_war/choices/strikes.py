"""Rules 8 and 9: whom some pieces can attack, at what odds, and who could join them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.games.rome_at_war import assaults, attacks, charges, command, odds, orders
from bot.games.rome_at_war.orders import Who
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Attack
from bot.games.rome_at_war.war import War

_Planned = tuple[orders.Offensive, list[Attack]]


def open_to(war: War, who: Who, *, charges_only: bool) -> Iterator[Choice]:
    """A group's obvious attacks (9.2), and then each target, the best trade first."""
    units = [unit for name in who for unit in war.troops(name)]
    if len(units) > 1:
        yield from obvious(war, who, charges_only=charges_only)
    wanted = dict.fromkeys(order for unit in units for order in _aims(war, who, unit))
    found = _legal(war, (o for o in wanted if isinstance(o, orders.Charge) or not charges_only))
    weighed = [(_hits(war, planned), order, planned) for order, planned in found]
    for _, order, planned in sorted(weighed, key=lambda each: each[0][1] - each[0][0]):
        foes = names_of(war.field.at(planned[0].target))
        facts = {"verb": order.verb, "target": order.target, "foes": foes}
        yield _choice(war, order, planned, "attack", facts)


def obvious(war: War, who: Who, *, charges_only: bool) -> Iterator[Choice]:
    """Orders that name no target, so that each unit takes its own."""
    kinds = [orders.Charge] if charges_only else [orders.Charge, orders.Assault, orders.Shoot]
    for order, planned in _legal(war, (kind(who) for kind in kinds)):
        facts = {"verb": order.verb, "attacks": len(planned)}
        yield _choice(war, order, planned, "obvious_attacks", facts)


def _aims(war: War, who: Who, unit: Unit) -> Iterator[orders.Offensive]:
    yield from (orders.Charge(who, area) for area in charges.targets(war, unit))
    for area in assaults.targets(war, unit):
        yield from (orders.Assault(who, area), orders.Shoot(who, area))


def _variants(war: War, order: orders.Offensive, attack: Attack) -> Iterator[Choice]:
    for (wider, planned), name in _reinforced(war, order):
        yield _choice(war, wider, planned, "joined_by", {"unit": name})
    if isinstance(order, orders.Assault) and not order.follow:
        for following, planned in _legal(war, [replace(order, follow=True)]):
            yield _choice(war, following, planned, "and_follow", {})
    if isinstance(order, orders.Charge) and order.target and not order.stop:
        chargers = war.units(attack.units)
        stops = {path[-1] for u in chargers for path in charges.runs(war, u, attack.target, [])}
        wanted = (replace(order, stop=stop) for stop in sorted(stops))
        for aimed, planned in _legal(war, wanted if len(stops) > 1 else ()):
            stop = planned[0].paths[planned[0].units[0]][-1]
            yield _choice(war, aimed, planned, "charge_from", {"stop": stop}, stop)


def _reinforced(war: War, order: orders.Offensive) -> Iterator[tuple[_Planned, str]]:
    """The order with one more unit. Units are named in the army's order, however they are added."""
    if not order.target or order.who[0] not in war.field.units:
        return
    army = names_of(war.army(war.activity.side))
    others = (unit for leader in command.available(war) for unit in war.troops(leader))
    for unit in (unit for unit in others if unit.name not in order.who):
        who = tuple(name for name in army if name in (*order.who, unit.name))
        if any(aim.target == order.target for aim in _aims(war, who, unit)):
            yield from ((found, unit.name) for found in _legal(war, [replace(order, who=who)]))


def _choice(
    war: War,
    order: orders.Offensive,
    planned: list[Attack],
    says: str,
    facts: Mapping[str, object],
    place: str = "",
) -> Choice:
    ours, theirs = _hits(war, planned)
    return Choice(
        str(order),
        says,
        {**facts, "ours": ours, "theirs": theirs, "risk": _risk(war, planned)},
        complete=True,
        then=partial(_variants, war, order, planned[0]),
        heading="" if order.who == (orders.ALL,) else "attack",
        place=place or order.target or "",
    )


def _risk(war: War, planned: list[Attack]) -> str:
    """Whether any is hopeless (6.6) or, failing that, must check its own morale (6.7)."""
    if any(attacks.shortfall_with(war, attack) for attack in planned):
        return "hopeless"
    checks = (attacks.prospect_with(war, attack).nerve is not None for attack in planned)
    return "daring" if any(checks) else ""


def _hits(war: War, planned: list[Attack]) -> tuple[float, float]:
    """What each side scores on average, counting those already declared on the same targets."""
    prospects = [attacks.prospect_with(war, attack) for attack in planned]
    return (
        sum(odds.expected(each.attackers) for each in prospects),
        sum(odds.expected(each.defenders) for each in prospects),
    )


def _legal(war: War, wanted: Iterable[orders.Offensive]) -> Iterator[_Planned]:
    for order in wanted:
        try:
            yield order, attacks.plan(war, order)
        except Illegal:
            continue
