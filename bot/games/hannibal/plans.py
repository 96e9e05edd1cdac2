"""Rule 10.4: battle plans, each of which beats one of the others."""

from collections.abc import Sized

from bot.games.hannibal.data import PLANS, Battle, Plan
from bot.games.hannibal.events import Intent, PlansOpened
from bot.games.hannibal.melee import Host
from bot.games.hannibal.war import War

BEATS: dict[Plan, Plan] = {"envelop": "charge", "charge": "hold", "hold": "envelop"}
_BOLDNESS: dict[Plan | None, int] = {"envelop": 1, "hold": -1}


def offered(rules: Battle, *armies: Sized) -> tuple[Plan, ...]:
    """There are none in the first edition, nor in a battle with a lone unit."""
    return PLANS if rules.plan_rounds and all(len(army) > 1 for army in armies) else ()


def beats(ours: Plan | None, theirs: Plan | None) -> bool:
    return ours is not None and BEATS[ours] == theirs


def stakes(rules: Battle, *chosen: Plan | None) -> int:
    """What the two plans add to the hits of the pursuit, whoever wins."""
    return rules.plan_stakes * sum(_BOLDNESS.get(plan, 0) for plan in chosen)


def reveal(war: War, attacker: Host, defender: Host) -> None:
    """A side that named no plan rolls for one now, too late for the enemy to answer it."""
    if not offered(rules := war.rules.battle, attacker.standing, defender.standing):
        return
    intents = []
    for host in (attacker, defender):
        face = None
        if not host.plan:
            (face,) = war.dice.roll(f"{host.side} plan", 6)
            host.plan = PLANS[(face - 1) // 2]
        intents.append(Intent(host.side, host.plan, face))
    pairs = (attacker, defender), (defender, attacker)
    better = next((ours.side for ours, theirs in pairs if beats(ours.plan, theirs.plan)), None)
    war.record(PlansOpened(intents, better, stakes(rules, attacker.plan, defender.plan)))
