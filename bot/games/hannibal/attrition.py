"""Rule 15: attrition."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.sides import Side
from bot.games.hannibal import control, forces
from bot.games.hannibal.events import AttritionRolled, Force, Peril
from bot.games.hannibal.position import Unit
from bot.games.hannibal.troops import batches, worst_first
from bot.games.hannibal.war import Party, Procedure, War


class Risk(Struct, frozen=True):
    peril: Peril
    units: int


class Hardship(Procedure):
    """A party has crossed the Alps, or the open sea."""

    party: Party
    peril: Peril

    def brief(self, war: War) -> Risk:
        return Risk(self.peril, len(self._exposed(war)))

    def run(self, war: War) -> None:
        if units := self._exposed(war):
            leader = forces.leader_of(war, self.party)
            force = forces.described(units[0].side, leader, units[0].area, units)
            suffer(war, force, units, self.peril)

    def _exposed(self, war: War) -> list[Unit]:
        return [unit for unit in war.members(self.party) if unit.kind != "fleet"]


class Forage(Procedure):
    """Rule 15.2: a land that is not its own feeds only so many of a side's units."""

    def run(self, war: War) -> None:
        for area, hungry in unfed(war, war.side).items():
            suffer(war, forces.force_at(war, war.side, area), hungry, "forage")


def unfed(war: War, side: Side) -> dict[str, list[Unit]]:
    fed, abroad = war.rules.attrition.forage, war.fielded(side) - control.controlled(war, side)
    armies = {area: worst_first(war.army(side, area)) for area in sorted(abroad)}
    return {area: army[: len(army) - fed] for area, army in armies.items() if len(army) > fed}


def suffer(war: War, force: Force, units: Sequence[Unit], peril: Peril, militia: int = 0) -> int:
    """One die for each unit, the worst first, and then for each militia. Gives the militia lost."""
    rules, units = war.rules.attrition, worst_first(units)
    lost_on = rules.blockade_lost_on if peril == "blockade" else rules.lost_on
    faces = war.dice.roll("attrition", 6, len(units) + militia)
    lost = [
        unit
        for unit, face in zip(units, faces, strict=False)
        if face <= lost_on or (unit.kind == "elephants" and face <= rules.elephants_lost_on)
    ]
    militia_lost = sum(face <= lost_on for face in faces[len(units) :])
    war.destroy(lost)
    war.record(AttritionRolled(force, peril, faces, batches(lost), militia_lost))
    return militia_lost
