"""What an army could expect to gain by falling on one hex, if the enemy answers as best he can."""

from msgspec.structs import replace

from bot.games.punic_wars.computer import odds
from bot.games.punic_wars.computer.ahead import fortresses
from bot.games.punic_wars.computer.ahead.fortresses import Fortress, Gain
from bot.games.punic_wars.computer.ahead.sites import OURS, THEIRS, Site
from bot.games.punic_wars.computer.ahead.stakes import Stakes

_RALLY = 1.25
"""The enemy would bring more than usual against the capital of the side that is choosing."""
_PURSUIT = 1.25
"""A beaten army can often be attacked a second time."""
_NOTHING = Gain()


class Target:
    """An enemy's army, or a settlement that is not ours."""

    def __init__(self, site: Site, stakes: Stakes, enemy: Stakes) -> None:
        self.site, self.hex, self._stakes, self._enemy = site, site.hex, stakes, enemy
        is_hostile = site.holder != OURS and site.hex in stakes.data.prizes
        self._fortress = stakes.fortress(site, enemy) if is_hostile else None
        self.siege, self._relief = _siege(site, self._fortress), 0.0
        """What our army there gains by staying, and what the enemy's would."""
        if site.holder == OURS:
            theirs = site.reversed()
            self._relief = _siege(theirs, enemy.fortress(theirs, stakes))
        is_choosers_capital = site.hex == enemy.capital.hex and enemy.side == stakes.war.side
        self._rally = _RALLY if is_choosers_capital else 1
        self._battles: dict[tuple[int, int], tuple[Gain, bool]] = {}

    def gain(self, arriving: int, rating: int) -> Gain:
        points = round(arriving * self._rally) + self.site.ours.field
        if self.site.theirs.field:
            return self._battle(points, rating)[0]
        return self._at_the_walls(points, rating)

    def is_avoided(self, points: int, rating: int) -> bool:
        """Whether the enemy's army would do better to go inside or withdraw, than to stand."""
        return self._battle(points, rating)[1]

    def can_shelter(self) -> bool:
        site = self.site
        is_barred = site.hex in self._stakes.war.position.invested
        return site.holder == THEIRS and not (is_barred and site.ours.field > site.theirs.field)

    def escape(self, rating: int) -> float:
        """Rule 8.2: the chance that a withdrawal succeeds."""
        theirs, needs = self.site.theirs.rating, self._stakes.data.costs.combat.withdraw_on
        return min(6, max(0, 7 - needs + theirs - rating)) / 6 if theirs else 0

    def _battle(self, points: int, rating: int) -> tuple[Gain, bool]:
        if (points, rating) not in self._battles:
            self._battles[points, rating] = self._weigh_battle(points, rating)
        return self._battles[points, rating]

    def _weigh_battle(self, points: int, rating: int) -> tuple[Gain, bool]:
        stakes, site, theirs = self._stakes, self.site, self.site.theirs
        shift = rating - theirs.rating + stakes.ground(site.hex)
        fighting = points + site.ours.inside
        fight = odds.battle(stakes.data, fighting, theirs.field, shift)
        if not fight.wins:
            return _NOTHING, False
        blood = fight.kills * self._enemy.soldier(site.hex) - fight.loses * stakes.soldier(site.hex)
        blood += stakes.sway(site.hex, fighting, theirs.field, shift, attacking=True)
        if theirs.rating > 1:
            faces = odds.results(stakes.data, fighting, theirs.field, 1, shift)
            destroyed = sum(killed == theirs.field for _, _, killed in faces) / len(faces)
            blood += destroyed * stakes.general(theirs.rating)
        if self.can_shelter():
            beaten = self._at_the_walls(points, rating, gone=round(fight.kills))
            stand, avoid = beaten.times(fight.wins, blood), self._at_the_walls(points, rating)
        else:
            field = self._at_the_walls(points, rating, gone=theirs.field).times(1, self._relief)
            blood, escape = blood * _PURSUIT, self.escape(rating)
            stand = field.times(fight.wins, blood)
            avoid = field.times(escape + (1 - escape) * fight.wins, (1 - escape) * blood)
        return (avoid, True) if avoid.likely < stand.likely else (stand, False)

    def _at_the_walls(self, points: int, rating: int, gone: int = 0) -> Gain:
        """Once so many of the enemy's points are dead, or driven away."""
        fortress = self._fortress
        if not fortress or points < fortress.garrison - gone + self.site.militia:
            return _NOTHING
        if gone:
            garrison = fortress.garrison - gone
            besieged_by = self._stakes.besiegers(self.hex, garrison + self.site.militia)
            fortress = replace(fortress, garrison=garrison, besieged_by=besieged_by)
        return fortresses.approach(fortress, points, rating, self.siege)


def _siege(site: Site, fortress: Fortress | None) -> float:
    """Rule 9.3: a larger army of the holder's, in the field, lifts it."""
    if not fortress or site.ours.field < max(1, site.theirs.field):
        return 0
    return fortresses.siege(fortress, site.ours.field, site.ours.rating, is_laid=True)
