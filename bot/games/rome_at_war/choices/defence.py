"""Rule 7: the choices of a side that is attacked."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.engine.choices import Choice
from bot.engine.sides import Side, enemy_of
from bot.games.rome_at_war import odds, orders, responses, retreats
from bot.games.rome_at_war.choices import pieces
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Attack, Onset, Response
from bot.games.rome_at_war.war import War


def first(war: War, side: Side, stances: Iterable[orders.Defend]) -> Iterator[Choice]:
    """What the whole army does, and then each unit that could be made an exception."""
    for order in stances:
        yield Choice(str(order), "stance", {"stance": order.stance}, complete=True)
    attacked = [unit for attack in war.activity.attacks for unit in war.field.at(attack.target)]
    for unit in dict.fromkeys(attacked):
        if any(_meetings(war, unit)):
            yield pieces.of_unit(unit, partial(_meetings, war, unit), heading="attacked")
    foes = war.army(enemy_of(side))
    for unit in war.army(side) if war.activity.phase == "charges" else ():
        if unit not in attacked and any(retreats.outruns(war, unit, [foe]) for foe in foes):
            yield pieces.of_unit(unit, partial(_precautions, unit), heading="later")


def _meetings(war: War, unit: Unit) -> Iterator[Choice]:
    """An area may be charged several times, and one order serves for them all."""
    found: dict[str, Choice] = {}
    for attack in war.activity.attacks:
        if attack.target == unit.area and attack.kind != "shot":
            for choice in _ways_to_meet(war, unit, attack):
                found.setdefault(choice.draft, choice)
    return iter(found.values())


def _ways_to_meet(war: War, unit: Unit, attack: Attack) -> Iterator[Choice]:
    who, attackers, defenders = (unit.name,), war.units(attack.units), war.field.at(unit.area)
    advised = responses.advised(war, attack.kind, attackers, defenders)[unit]
    open_to = responses.open_to(war, unit, attack.kind, attackers)
    for response in sorted(open_to, key=lambda each: each != advised) if open_to[1:] else ():
        if response == "withdraw":
            for area in retreats.refuges(war, unit, attackers):
                order = orders.React(who, response=response, to=area)
                yield Choice(str(order), "withdraw", {"to": area}, True, place=area)
        else:
            kind: Onset = "assault" if response == "counter-charge" else attack.kind
            facts = {"response": response, **_hits(odds.prospect(war, kind, attackers, defenders))}
            yield Choice(str(orders.React(who, response=response)), "meet", facts, True)
    if unit.facing and attack.kind == "assault":
        turns = responses.turns_open(war, unit, attackers)
        for facing in [*turns, unit.facing] if turns else ():
            turning = {"facing": facing, "turns": facing != unit.facing}
            yield Choice(str(orders.Face(who, facing=facing)), "face", turning, True)
    areas = sorted({each.area for each in attackers})
    for area in areas if areas[1:] else ():
        foes = {"area": area, "foes": names_of(u for u in attackers if u.area == area)}
        yield Choice(str(orders.Fight(who, target=area)), "fight", foes, True, place=area)


def _precautions(unit: Unit) -> Iterator[Choice]:
    """Rule 7.1: the answer to the charges also meets the assaults that follow them."""
    ways: tuple[Response, ...] = ("withdraw", "stand")
    for response in ways:
        order = orders.React((unit.name,), response=response)
        yield Choice(str(order), "if_assaulted", {"response": response}, complete=True)


def _hits(prospect: odds.Prospect) -> dict[str, float]:
    return {"ours": odds.expected(prospect.defenders), "theirs": odds.expected(prospect.attackers)}
