"""Rules 6.6 and 6.7: the charges and assaults that are too weak to be made.

Every charge or assault forces a morale check, so without these limits it would pay to make as many
small ones as possible. The first edition has neither.
"""

from collections.abc import Sequence

from bot.games.rome_at_war import odds, responses
from bot.games.rome_at_war.events import Shortfall
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit, strength_of
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War


def shortfall(war: War, kind: Onset, attackers: Sequence[Unit], target: Area) -> Shortfall | None:
    """Why these attackers, standing where they will strike, are too few. None if they are not."""
    if war.edition < 2 or kind == "shot":
        return None
    defenders = war.field.at(target)
    if target in war.activity.charged and not may_attack_again(war, attackers, target):
        return Shortfall("6.7", strength_of(attackers), strength_of(defenders))
    if kind == "assault":
        defenders = responses.faced_about(war, defenders, attackers)
    prospect = odds.prospect(war, kind, attackers, defenders)
    ours, theirs = odds.sixths(prospect.attackers), odds.sixths(prospect.defenders)
    is_hopeless = 100 * ours <= war.rules.combat.hopeless_percent * theirs
    return Shortfall("6.6", ours, theirs) if is_hopeless else None


def may_attack_again(war: War, attackers: Sequence[Unit], target: Area) -> bool:
    """Rule 6.7: whether they may attack, by themselves, an area that has already been charged."""
    return war.edition < 2 or strength_of(attackers) > strength_of(war.field.at(target))
