"""The best that armies could do with a turn, each striking once or twice."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from bot.games.hannibal.computer.ahead import blows
from bot.games.hannibal.computer.ahead.blows import Target
from bot.games.hannibal.computer.ahead.intelligence import Column
from bot.games.hannibal.computer.appraisal import Gain
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.odds import Might

_BY_SEA = 0.4
"""What is left of a gain that needs a voyage, with its storms and patrols."""
_STAYS = 0.5
"""How often a besieger stays to starve a city."""


class Raid(NamedTuple):
    value: float = 0
    areas: tuple[str, ...] = ()


class Raider:
    """An army of some strength against a side's targets. It reckons as if no road were barred."""

    def __init__(self, survey: Survey, might: Might, targets: Mapping[str, Target]) -> None:
        self.survey, self.might, self._targets = survey, might, targets
        rules = survey.war.rules
        self._most_useful = (rules.sieges.assaults + 1) * rules.actions.assault
        self._blows: dict[tuple[str, int], Gain] = {}
        self._seconds: dict[tuple[str, int], list[Raid]] = {}

    def against(self, target: Target, points: int) -> Gain:
        assaults = points // self.survey.war.rules.actions.assault
        return blows.blow(self.survey, self.might, target, assaults)

    def blow(self, area: str, points: int) -> Gain:
        key = area, min(points, self._most_useful)
        if key not in self._blows:
            self._blows[key] = self.against(self._targets[area], points)
        return self._blows[key]

    def in_reach(
        self, start: str, points: int, *, by_sea: bool = False
    ) -> Iterator[tuple[str, Gain, int]]:
        """Each target that is worth a blow, what that gains, and the points that it leaves."""
        distances = self.survey.distances
        for away, area in distances.nearest(start, by_sea=by_sea):
            if away >= points:
                return
            if area in self._targets and (gain := self.blow(area, points - away)).value > 0:
                if away < distances.land[start][area]:
                    gain = gain._replace(value=gain.value * _BY_SEA)
                yield area, gain, points - away - gain.points

    def seconds(self, first: str, points: int) -> list[Raid]:
        """All that could follow a blow there, the best first, and last of all nothing."""
        if (first, points) not in self._seconds:
            found = self.in_reach(first, points)
            raids = (Raid(gain.value, (area,)) for area, gain, _ in found if area != first)
            self._seconds[first, points] = [*sorted(raids, reverse=True), Raid()]
        return self._seconds[first, points]

    def best(self, start: str, points: int, spoken_for: Set[str] = frozenset()) -> float:
        values = (
            gain.value + _first_free(self.seconds(area, left), spoken_for).value
            for area, gain, left in self.in_reach(start, points)
            if area not in spoken_for
        )
        return max(values, default=0)


class _Options:
    """Every raid that one column could make."""

    def __init__(self, survey: Survey, column: Column, targets: Mapping[str, Target]) -> None:
        self.column, self._raider = column, Raider(survey, column.might, targets)
        self._away = survey.distances.between(by_sea=column.by_sea)[column.camp]
        self._firsts = list(self._raider.in_reach(column.camp, column.points, by_sea=column.by_sea))
        raids = (
            Raid(gain.value + second.value, (area, *second.areas))
            for area, gain, left in self._firsts
            for second in self._raider.seconds(area, left)
        )
        self.raids = sorted(raids, reverse=True)

    def best_through(self, area: str, target: Target, spoken_for: Set[str]) -> Raid:
        """Of the raids that fall on this area, were this target in it."""
        raider, column = self._raider, self.column
        if (points := column.points - self._away[area]) <= 0:
            return Raid()
        land, gain = raider.survey.distances.land[area], raider.against(target, points)
        starved = _STAYS * (1 - gain.chance) * blows.hunger(raider.survey, column.might, target)
        if (value := gain.value + starved) <= 0:
            return Raid()
        value *= _BY_SEA if self._away[area] < land[column.camp] else 1
        second = _first_free(raider.seconds(area, points - gain.points), spoken_for)
        best = Raid(value + second.value, (area, *second.areas))
        for first, gained, left in self._firsts:
            if left > land[first] and first not in spoken_for and gained.value + value > best.value:
                later = raider.against(target, left - land[first])
                best = max(best, Raid(gained.value + later.value, (first, area)))
        return best


class Raids:
    """What some columns would do. Each chooses in turn, and no two take the same target."""

    def __init__(
        self, survey: Survey, columns: list[Column], targets: Mapping[str, Target]
    ) -> None:
        self._options = [_Options(survey, column, targets) for column in columns]
        self.gains: list[float] = []
        """Each column's."""
        spoken_for: set[str] = set()
        for options in self._options:
            raid = _first_free(options.raids, spoken_for)
            self.gains.append(raid.value)
            spoken_for.update(raid.areas)
        self.total = sum(self.gains)

    def more_with(self, area: str, target: Target) -> float:
        """How much more they would gain, were this target in the area in place of what is."""
        total, spoken_for, struck = 0.0, {area}, False
        for options in self._options:
            raid = _first_free(options.raids, spoken_for)
            if not struck:
                raid = max(raid, options.best_through(area, target, spoken_for))
            total += raid.value
            struck |= area in raid.areas
            spoken_for.update(raid.areas)
        return total - self.total


def _first_free(raids: list[Raid], spoken_for: Set[str]) -> Raid:
    return next((raid for raid in raids if spoken_for.isdisjoint(raid.areas)), Raid())
