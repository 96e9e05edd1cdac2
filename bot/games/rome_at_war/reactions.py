"""Rule 7.1: the one question that the defender is asked in an activation."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine import choices as tapping
from bot.engine.events import Picture
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Situation
from bot.games.rome_at_war import command, movement, odds, orders, responses, retreats
from bot.games.rome_at_war.choices import defence
from bot.games.rome_at_war.grid import Area, Facing, Way, turned
from bot.games.rome_at_war.pieces import Unit, strength_of
from bot.games.rome_at_war.position import Attack, Response
from bot.games.rome_at_war.view import view
from bot.games.rome_at_war.war import Question, War


class Choice(Struct, frozen=True):
    unit: str
    responses: list[Response]
    response: Response
    """What it will do on `defend`."""
    turns: list[Facing]


class Threat(Struct, frozen=True):
    prospect: odds.Prospect
    choices: list[Choice]
    foes: list[Area]
    meeting: responses.Meeting

    @property
    def offers_a_choice(self) -> bool:
        return len(self.foes) > 1 or any(c.responses[1:] or c.turns for c in self.choices)


def threats(war: War) -> Iterator[Threat]:
    for attack in war.activity.attacks:
        attackers, defenders = war.units(attack.units), war.field.at(attack.target)
        choices = [
            Choice(
                unit.name,
                responses.open_to(war, unit, attack.kind, attackers),
                response,
                responses.turns_open(war, unit, attackers) if attack.kind == "assault" else [],
            )
            for unit, response in responses.decided(war, attack.kind, attackers, defenders).items()
        ]
        foes = sorted({unit.area for unit in attackers if attack.kind != "shot"})
        prospect = odds.prospect(war, attack.kind, attackers, defenders)
        meeting = responses.meeting(war, attack.kind, attackers, defenders)
        yield Threat(prospect, choices, foes, meeting)


def ask(war: War) -> None:
    """Only if he has something to choose, and has not yet been asked."""
    activity = war.activity
    if not activity.reactions.given and any(each.offers_a_choice for each in threats(war)):
        war.record(Picture(view(war)))
        war.push(Reaction(enemy_of(activity.side)))


class Reaction(Question):
    takes = (orders.Defend, orders.Done, orders.React, orders.Fight, orders.Face)
    rule = "7.1"

    def brief(self, war: War) -> list[Threat]:
        return list(threats(war))

    def options(self, war: War) -> Iterator[Order]:
        faced, reactions = self.brief(war), war.activity.reactions
        choices = [choice for threat in faced for choice in threat.choices]
        stances = dict.fromkeys(response for choice in choices for response in choice.responses)
        yield orders.Defend()
        yield from map(orders.Defend, stances if len(stances) > 1 else ())
        for choice in choices:
            if choice.responses[1:] and choice.unit not in reactions.responses:
                yield from (orders.React((choice.unit,), response=r) for r in choice.responses)
            if choice.unit not in reactions.facings:
                yield from (orders.Face((choice.unit,), facing=way) for way in choice.turns)
        for threat in faced:
            unit = threat.choices[0].unit
            if threat.foes[1:] and unit not in reactions.foes:
                yield from (orders.Fight((unit,), target=area) for area in threat.foes)

    def choices(self, war: War) -> Iterator[tapping.Choice]:
        stances = (order for order in self.options(war) if isinstance(order, orders.Defend))
        return defence.first(war, self.side, stances)

    def default(self, war: War) -> Order:
        return orders.Defend()

    def buttons(self, options: list[Order]) -> list[Order]:
        return [order for order in options if isinstance(order, orders.Defend)]

    def forced(self, war: War) -> bool:
        return False

    def situation(self, war: War) -> Situation:
        attacks = war.activity.attacks
        ours = {unit for attack in attacks for unit in war.field.at(attack.target)}
        answers = {
            "cautious": orders.Defend(),
            "bold": orders.Defend("counter-charge" if attacks[0].kind == "charge" else "stand"),
            "stand": orders.Defend("stand"),
            "withdraw": orders.Defend("withdraw" if _any_may_withdraw(war) else "stand"),
        }
        if attacks[0].kind == "charge":
            answers["counter-charge"] = orders.Defend("counter-charge")
            answers["never counter-charge"] = orders.Defend("stand")
        theirs = [unit for attack in attacks for unit in war.units(attack.units)]
        names = {unit.name for unit in (*ours, *theirs)}
        return Situation(
            answers,
            strength_of(ours),
            strength_of(theirs),
            leaders=tuple(n for n, units in war.data.members.items() if names.intersection(units)),
            places=tuple(attack.target for attack in attacks),
        )

    def answer(self, war: War, order: Order) -> None:
        reactions = war.activity.reactions
        match order:
            case orders.React():
                self._respond(war, order)
            case orders.Fight():
                area = war.area_of(order.target)
                units = command.able(war, self.side, order.who, lambda u: _can_fight(war, u, area))
                reactions.foes |= {unit.name: area for unit in units}
            case orders.Face():
                way = order.facing
                units = command.able(war, self.side, order.who, lambda u: _can_turn(war, u, way))
                reactions.facings |= {u.name: turned(u.facing, way) for u in units if u.facing}
            case orders.Defend("withdraw") if not _any_may_withdraw(war):
                raise Illegal("7.2", "none_can_withdraw")
            case _:
                reactions.given = True
                reactions.stance = order.stance if isinstance(order, orders.Defend) else None
                war.pop()

    def _respond(self, war: War, order: orders.React) -> None:
        reactions, to = war.activity.reactions, order.to and war.area_of(order.to)
        for unit in command.able(war, self.side, order.who, lambda u: _can(war, u, order, to)):
            reactions.responses[unit.name] = order.response
            reactions.refuges |= {unit.name: to} if to else {}


def _any_may_withdraw(war: War) -> bool:
    """Now, or from an assault that follows the charges."""
    return war.activity.phase == "charges" or any(
        "withdraw" in responses.open_to(war, unit, attack.kind, war.units(attack.units))
        for attack in war.activity.attacks
        for unit in war.field.at(attack.target)
    )


def _attacks_on(war: War, unit: Unit) -> list[Attack]:
    return [a for a in war.activity.attacks if a.target == unit.area and a.kind != "shot"]


def _can(war: War, unit: Unit, order: orders.React, to: Area | None) -> None:
    """While charges are being met, a unit may be told how to meet an assault still to come."""
    attacks, where = _attacks_on(war, unit), {"unit": unit.name, "area": unit.area}
    if order.response == "counter-charge":
        if not (war.arm(unit).charge_range and any(a.kind == "charge" for a in attacks)):
            raise Illegal("7.4", "cannot_counter_charge", **where)
    elif not attacks and war.activity.phase != "charges":
        raise Illegal("7.1", "not_attacked", **where)
    elif attacks and order.response == "withdraw":
        rivals = [war.units(attack.units) for attack in attacks]
        if not (outrun := [each for each in rivals if retreats.outruns(war, unit, each)]):
            raise Illegal("7.2", "too_slow", **where)
        areas = [area for each in outrun for area in retreats.refuges(war, unit, each)]
        if not areas or (to and to not in areas):
            raise Illegal("7.2", "no_refuge", **where, to=to, areas=sorted(set(areas)))


def _can_fight(war: War, unit: Unit, area: Area) -> None:
    if not any(each.area == area for a in _attacks_on(war, unit) for each in war.units(a.units)):
        raise Illegal("7.5", "not_attacked_from", unit=unit.name, area=unit.area, foe=area)


def _can_turn(war: War, unit: Unit, wish: Way) -> None:
    movement.require_facing(unit)
    assaults = [attack for attack in _attacks_on(war, unit) if attack.kind == "assault"]
    ways = [way for a in assaults for way in responses.turns_open(war, unit, war.units(a.units))]
    if unit.facing_after(wish) not in (*ways, unit.facing):
        raise Illegal("7.3", "cannot_turn", unit=unit.name, area=unit.area, ways=ways)
