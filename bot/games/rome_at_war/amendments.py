"""Rule 1.6: corrections on which both players agree."""

from bot.engine.events import Amended
from bot.engine.game import Amendment
from bot.engine.refusals import Refusal
from bot.games.rome_at_war import command, parser, victory
from bot.games.rome_at_war.pieces import Unit, largest
from bot.games.rome_at_war.war import War


def amend(war: War, amendment: Amendment) -> None:
    """A unit's strength is given in steps. A leader's position is the unit that he joins."""
    if amendment.what not in ("strength", "position"):
        raise Refusal("cannot_amend")
    if war.position.activity and war.activity.attacks:
        raise Refusal("amend_between_orders")
    name = parser.place(war.data, amendment.subject.split())
    was = war.area_of(name)
    leader = war.leader(name)
    if amendment.what == "strength":
        _set_steps(war, _unit(war, name), amendment.value)
        return
    to = war.area_of(parser.place(war.data, amendment.value.split()))
    if leader and not leader.fallen:
        leader.area, leader.escort = to, largest(command.members(war, leader.side, to)).name
    else:
        war.require_room(to, unit := _unit(war, name))
        war.position.put(unit, to)
    war.record(Amended("position", name, was, to))


def _unit(war: War, name: str) -> Unit:
    if name not in war.field.units:
        raise Refusal("not_one_unit", name=name)
    return war.field.units[name]


def _set_steps(war: War, unit: Unit, value: str) -> None:
    number = value.removesuffix("s").removesuffix(" step")
    if number not in map(str, range(1, unit.full_steps + 1)):
        raise Refusal("not_an_amount", least=1, most=unit.full_steps)
    war.record(Amended("strength", unit.name, unit.steps, int(number)))
    unit.steps = int(number)
    victory.check(war)
