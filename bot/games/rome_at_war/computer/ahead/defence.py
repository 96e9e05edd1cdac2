"""How the strong computer meets an attack: as the referee advises, but readier to withdraw.

The referee compares average hits (7.1). That leaves out a counter-charge that fails its second
morale check, and the risk to a leader.
"""

from bot.engine.players import Advice
from bot.engine.sides import enemy_of
from bot.games.rome_at_war import orders, responses
from bot.games.rome_at_war.computer.ahead import trades
from bot.games.rome_at_war.computer.ahead.forces import Muster
from bot.games.rome_at_war.position import Attack
from bot.games.rome_at_war.war import War


def meet(war: War) -> Advice:
    leaving: dict[str, str] = {}
    for attack in war.activity.attacks:
        attackers, defenders = war.units(attack.units), war.field.at(attack.target)
        advised = responses.decided(war, attack.kind, attackers, defenders)
        free = all("withdraw" in responses.open_to(war, u, attack.kind, attackers) for u in advised)
        if free and set(advised.values()) != {"withdraw"} and _costs_more_to_stay(war, attack):
            leaving |= {unit.name: attack.target for unit in defenders}
    if not leaving:
        return Advice([orders.Defend()], "best_trade")
    message = [orders.React(tuple(leaving), response="withdraw"), orders.Defend()]
    return Advice(message, "slip_away", {"areas": sorted(set(leaving.values()))})


def _costs_more_to_stay(war: War, attack: Attack) -> bool:
    muster, side = Muster(war), war.activity.side
    ours, theirs = muster.as_it_stands(enemy_of(side)), muster.as_it_stands(side)
    stack, is_charge = ours.stacks[attack.target], attack.kind == "charge"
    party = tuple(
        muster.blow(unit, theirs.stacks[unit.area], stack, False, is_charge)[0]
        for unit in war.units(attack.units)
    )

    def loss(defence: trades.Defence) -> float:
        if is_charge:
            return trades.charge(defence, party, 0).gain
        return trades.assault(defence, party, False, 0).gain

    return loss(stack.defence._replace(speed=(0, False))) > loss(stack.defence)
