"""Rules 4.2 and 4.5: which units an order reaches, and which formations it activates."""

from collections.abc import Callable, Iterable

from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.sides import Side
from bot.games.rome_at_war.orders import ALL, Who
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

Check = Callable[[Unit], object]
"""Raises `Illegal` for a unit that cannot obey."""

_WRONG_ARM = ("cannot_charge", "has_no_missiles", "has_no_facing")
_OUT_OF_REACH = ("not_adjacent", "out_of_charge_range", "not_attacked")


def members(war: War, side: Side, name: str) -> list[Unit]:
    if name == ALL:
        return war.army(side)
    if war.data.sides.get(name, side) != side:
        raise Illegal("1.2", "not_yours", name=name)
    if name in war.data.members:
        if not (units := war.troops(name)):
            raise Illegal("1.2", "not_on_field", name=name)
        return units
    area = war.area_of(name)
    if war.field.holder.get(area) != side:
        raise Illegal("1.2", "nobody_there", area=area)
    return war.field.at(area)


def able(war: War, side: Side, who: Who, check: Check = lambda unit: None) -> list[Unit]:
    """A unit that is named must be able to obey. In a group, those that cannot are left out."""
    units, refusals = [], []
    for name in who or (ALL,):
        for unit in members(war, side, name):
            try:
                check(unit)
            except Illegal as refusal:
                if unit.name == name:
                    raise
                refusals.append(refusal)
            else:
                units.append(unit)
    if not units:
        raise min(refusals, key=_remoteness, default=Illegal("1.2", "not_on_field", name=ALL))
    return list(dict.fromkeys(units))


def _remoteness(refusal: Illegal) -> tuple[bool, bool, bool]:
    """A group is refused in the name of the unit that came nearest to obeying."""
    return refusal.rule == "4.2", refusal.reason in _WRONG_ARM, refusal.reason in _OUT_OF_REACH


def muster(war: War, who: Who, check: Check) -> list[Unit]:
    """The active side's units that an order reaches. `all` keeps within the allowance if it can."""
    activity = war.activity

    def ready(unit: Unit) -> None:
        require_eligible(war, unit.formation)
        check(unit)

    units = able(war, activity.side, who, ready)
    formations = {unit.formation for unit in units}
    if ALL in (who or (ALL,)) and len(formations.union(activity.active)) > activity.allowance:
        units = [unit for unit in units if unit.formation in activity.active] or units
    require_allowance(war, (unit.formation for unit in units))
    return units


def available(war: War) -> list[str]:
    """The formations that could still be given an order."""
    activity = war.activity
    return activity.eligible if len(activity.active) < activity.allowance else activity.active


def require_eligible(war: War, formation: str) -> None:
    activity = war.activity
    if formation in war.position.acted:
        raise Illegal("4.2", "has_acted", formation=formation)
    if formation not in activity.eligible:
        raise Illegal("4.2", "not_eligible", formation=formation, eligible=activity.eligible)
    if formation not in available(war):
        require_allowance(war, [formation])


def require_allowance(war: War, formations: Iterable[str]) -> None:
    activity = war.activity
    wanted = list(dict.fromkeys([*activity.active, *formations]))
    if len(wanted) > activity.allowance:
        raise Unaffordable(
            "4.2", "too_many_formations", wanted=wanted, allowance=activity.allowance
        )


def activate(war: War, formations: Iterable[str]) -> None:
    """The first order to any of its pieces activates a formation."""
    activity = war.activity
    if not activity.active:
        # Until now the map has gone on showing the last activation.
        war.position.arrows, war.position.clashes = [], []
    activity.active = list(dict.fromkeys([*activity.active, *formations]))


def require_free_to_attack(war: War, unit: Unit) -> None:
    if unit.name in war.activity.attacked:
        raise Illegal("4.5", "has_attacked", unit=unit.name, area=unit.area)
    if unit.name in war.activity.stragglers:
        raise Illegal("4.6", "cannot_attack_astray", **astray(unit))


def astray(unit: Unit) -> dict[str, object]:
    return {"unit": unit.name, "area": unit.area, "leader": unit.formation}
