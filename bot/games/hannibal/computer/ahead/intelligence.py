"""The survey, with all that the enemy could bring to bear in his next turn."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from bot.engine.sides import ROME, SIDES, Side
from bot.games.hannibal import control, forces
from bot.games.hannibal.computer import generalship
from bot.games.hannibal.computer.ahead import weights
from bot.games.hannibal.computer.survey import CAPITAL, Survey
from bot.games.hannibal.odds import Might
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.war import War

_LAST_WORD_UNIT = 0.02
"""Units count for nothing once the war is over, but are not thrown away for nothing."""
_NEW_FACTOR, _NEW_POINTS = 1, 6
"""Of a leader who is yet to be drawn."""
_LEAST_COMMAND = 2
_SHIPPED = 2 / 3
"""The share of an army that its side's fleets must carry, for it to be a threat by sea."""


class Column(NamedTuple):
    """An army that has a turn to spend."""

    camp: str
    might: Might
    points: int
    by_sea: bool


class Intelligence(Survey):
    def __init__(self, war: War, side: Side) -> None:
        super().__init__(war, side)
        self.weights = weights.with_years_left(war.position.year - war.data.scenario.last_year)
        self.unit = _LAST_WORD_UNIT if self.last_word else self.weights.unit
        opening = war.position.opening_limit
        self._scale = {each: sum(opening.values()) / 2 / opening[each] for each in SIDES}

    def prize(self, city: str) -> float:
        """Rule 16.3 goes by shares, so a point is worth more to the side that began with fewer."""
        war = self.war
        if city == war.capital(war.position.holder[city]):
            return CAPITAL
        return sum(control.worth(war, side, city) * self._scale[side] for side in SIDES)

    def column(self, side: Side, camp: str, might: Might, points: int) -> Column:
        room = self.war.rules.sea.capacity * sum(map(len, self.fleets[side].values()))
        return Column(camp, might, points, by_sea=room >= _SHIPPED * might.units)

    def columns(self, leaders: Iterable[Leader]) -> list[Column]:
        """Our own, as they stand. Of the leaders in one area, the first takes all."""
        columns: dict[str, Column] = {}
        for x in leaders:
            if x.area not in columns and (units := generalship.spared(self, x)):
                columns[x.area] = self.column(self.side, x.area, self.might(units, x), x.points)
        return list(columns.values())

    def spare(self, area: str, leader: Leader) -> list[Unit]:
        """Our units there that he could lead off this turn, less what the capital needs."""
        free = forces.at_hand(self.army(self.side, area), leader)
        return free[self.garrison_wanted :] if area == self.war.capital(self.side) else free

    @cached_property
    def threats(self) -> list[Column]:
        """The enemy's, the largest first. He will have recruited, and may have new leaders."""
        war, enemy, command = self.war, self.enemy, self.war.rules.command
        drawn = command.consuls if enemy == ROME else len(war.leaders(enemy)) < command.generals
        threats = []
        for camp in sorted(self.foes, key=lambda camp: -self.foes[camp].units):
            might, points = self.foes[camp], self.hunters.get(camp, 0)
            if not points and drawn and might.units >= _LEAST_COMMAND:
                might, points, drawn = might._replace(factor=_NEW_FACTOR), _NEW_POINTS, drawn - 1
            if war.holds(enemy, camp):
                might = might.plus(self.might([Unit(0, enemy, "infantry", "recruit", camp)]))
            if points and not self.last_word:
                threats.append(self.column(enemy, camp, might, points))
        return threats

    @cached_property
    def _besiegers(self) -> list[tuple[Might, int]]:
        """All the armies that can reach the capital may storm it together."""
        capital, most = self.war.capital(self.side), self.war.rules.sieges.assaults
        together, assaults = Might(), 0
        for threat in self.threats:
            away = self.distances.between(by_sea=threat.by_sea)[threat.camp][capital]
            if threat.points > away:
                together, assaults = together.plus(threat.might), assaults + threat.points - away
        return [(together, min(most, assaults))] if assaults else []
