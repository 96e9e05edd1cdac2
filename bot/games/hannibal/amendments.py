"""Rule 1.6: corrections on which both players agree."""

from bot.engine.events import Amended
from bot.engine.game import Amendment
from bot.engine.names import find
from bot.engine.refusals import Illegal, Refusal
from bot.engine.sides import SIDES, Side
from bot.games.hannibal import control, parser
from bot.games.hannibal.troops import worst_first
from bot.games.hannibal.war import War

MOST_UNITS = 40


def amend(war: War, amendment: Amendment) -> None:
    if amendment.what == "strength":
        _strength(war, amendment)
    elif amendment.what == "position":
        _position(war, amendment)
    else:
        raise Refusal("cannot_amend")
    control.tidy(war)


def _strength(war: War, amendment: Amendment) -> None:
    """`12` counts land units, and `3 cavalry` one kind. Regulars are added, and the worst go."""
    subject = parser.place(war, amendment.subject)
    side, area = _owner(war, subject), war.area_of(subject)
    number, _, noun = amendment.value.partition(" ")
    kind = parser.KINDS.get(noun)
    if not (number.isdecimal() and int(number) <= MOST_UNITS) or (noun and not kind):
        raise Refusal("not_an_amount", least=0, most=MOST_UNITS)
    if kind == "fleet" and not war.map.sea[area]:
        raise Illegal("14.1", "no_sea_route", area=area)
    present = war.fleets(side, area) if kind == "fleet" else war.army(side, area)
    units = worst_first(unit for unit in present if kind in (None, unit.kind))
    war.destroy(units[: max(0, len(units) - int(number))])
    for _ in range(int(number) - len(units)):
        added = war.enlist(side, area, kind or "infantry", "regular")
        added.post = present[0].post if present else added.post
    war.record(
        Amended("strength", f"{subject} ({kind})" if kind else subject, len(units), int(number))
    )


def _position(war: War, amendment: Amendment) -> None:
    """A leader moves with the land units that stand with him."""
    leader = war.leader(find(amendment.subject, "leader", war.data.leader_names))
    was, now = leader.area, war.area_of(parser.place(war, amendment.value))
    if war.is_neutral(now):
        raise Illegal("5.5", "neutral", area=now)
    war.put([leader, *war.units(leader.side, was, leader.post)], now, "field")
    war.record(Amended("position", leader.name, was, now))


def _owner(war: War, subject: str) -> Side:
    """Of a leader's force, or an area's: its city's holder, or whoever alone is there."""
    if subject not in war.map.area:
        return war.leader(subject).side
    present = [side for side in SIDES if war.army(side, subject)]
    if len(present) == 1:
        return present[0]
    if holder := war.position.holder.get(subject):
        return holder
    raise Refusal("whose_force", area=subject)
