"""Rule 6.6: the charges and assaults that are too weak to be made. The first edition has none."""

from collections.abc import Sequence

from bot.games.rome_at_war import odds, responses
from bot.games.rome_at_war.events import Shortfall
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War


def shortfall(war: War, kind: Onset, attackers: Sequence[Unit], target: Area) -> Shortfall | None:
    """None unless the attack is hopeless. The attackers stand where they will strike."""
    if war.edition < 2 or kind == "shot":
        return None
    prospect = responses.foreseen(war, kind, attackers, target)
    ours, theirs = odds.sixths(prospect.attackers), odds.sixths(prospect.defenders)
    is_hopeless = 100 * ours <= war.rules.combat.hopeless_percent * theirs
    return Shortfall(ours, theirs) if is_hopeless else None
