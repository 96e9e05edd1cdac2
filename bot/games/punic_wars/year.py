"""Rule 4: the sequence of a year."""

from bot.engine.events import Report
from bot.engine.sides import CARTHAGE, ROME, Side, enemy_of
from bot.games.punic_wars import control, diplomacy, victory
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.events import HalfYearBegan
from bot.games.punic_wars.leaders import Election, Proconsul, Replacement
from bot.games.punic_wars.position import FRESH, HalfYear, Leader
from bot.games.punic_wars.recruitment import Recruitment
from bot.games.punic_wars.sieges import Sieges
from bot.games.punic_wars.supply import Revenue, Supply
from bot.games.punic_wars.view import view
from bot.games.punic_wars.war import Procedure, War


class HalfYearBegins(Procedure):
    side: Side

    def run(self, war: War) -> None:
        position, side, moves = war.position, self.side, war.costs.movement.allowance
        position.half = HalfYear(side)
        position.leaders = [
            Leader(x.name, x.side, x.rating, x.hex, x.post, moves) for x in position.leaders
        ]
        for force in position.forces:
            force.points = {FRESH: force.strength}
        control.muster_militia(war, side)
        control.note_investments(war)
        war.record(HalfYearBegan(position.year, side))
        opening = (
            (*diplomacy.phase(war), Replacement())
            if side == CARTHAGE
            else (Proconsul(side), Election())
        )
        # The stack is stored, so a first-edition game must not gain a step.
        bill = (diplomacy.EnvoysBill(),) if war.edition >= 2 else ()
        war.push(*opening, Revenue(), *bill, Campaign(side), *closing_phases(side))


def closing_phases(side: Side) -> tuple[Procedure | Recruitment, ...]:
    return Supply(), Sieges(), Recruitment(side), HalfYearEnds()


class HalfYearEnds(Procedure):
    def run(self, war: War) -> None:
        victory.check_half_year(war)
        if war.side == ROME and not war.winner:
            victory.check_year(war)
        if war.winner:
            return
        war.record(Report(view(war)))
        if war.side == ROME:
            war.position.year -= 1
        war.push(HalfYearBegins(enemy_of(war.side)))
