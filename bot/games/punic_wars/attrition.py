"""Rule 11: attrition."""

from msgspec import Struct

from bot.dice.rolls import Modifier, net, telling
from bot.engine.sides import Side
from bot.games.punic_wars import aftermath
from bot.games.punic_wars.events import AttritionRolled, Cause
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import Post
from bot.games.punic_wars.tables import Loss
from bot.games.punic_wars.war import Procedure, War


class Hazard(Struct, frozen=True):
    """An attrition roll that is still to be made, and the loss on each face."""

    cause: Cause
    points: int
    modifiers: tuple[Modifier, ...]
    losses: list[Loss]
    aboard: int = 0
    """Troops, who drown if they no longer fit."""


def hazard(war: War, cause: Cause, points: int, modifiers: tuple[Modifier, ...]) -> Hazard:
    losses = [_loss(war, face + net(modifiers), points) for face in range(1, 7)]
    return Hazard(cause, points, telling(modifiers), losses)


def roll(war: War, risk: Hazard, side: Side, hex: Hex, post: Post, leader: str | None) -> int:
    """The points lost."""
    place = war.map.name(hex)
    check = war.dice.d6(f"attrition ({risk.cause}) at {place}", *risk.modifiers)
    loss = _loss(war, check.total, risk.points)
    war.record(AttritionRolled(side, risk.cause, place, post, leader, risk.points, check, loss))
    return loss.points


class Attrition(Procedure):
    """For a whole force or, with a leader, for the column that marched with him."""

    side: Side
    hex: Hex
    post: Post
    cause: Cause
    modifiers: tuple[Modifier, ...] = ()
    leader: str | None = None

    def brief(self, war: War) -> Hazard:
        whole = war.strength(self.side, self.hex, self.post)
        points = (war.leader(self.leader).column or 0) if self.leader else whole
        return hazard(war, self.cause, points, self.modifiers)

    def run(self, war: War) -> None:
        risk = self.brief(war)
        if not risk.points:
            return
        lost = roll(war, risk, self.side, self.hex, self.post, self.leader)
        aftermath.lose(war, self.side, self.hex, self.post, lost, self.leader)
        if self.leader:
            war.leader(self.leader).column = risk.points - lost
        aftermath.meet_fate(war, aftermath.stranded(war, self.side, self.hex, self.post))
        aftermath.follow(war)


def _loss(war: War, total: int, points: int) -> Loss:
    tables = war.data.tables
    return tables.loss(tables.attrition.read(total), points)
