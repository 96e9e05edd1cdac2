"""The position cut down to numbers, so that hundreds of variations of it are cheap to make."""

from typing import NamedTuple

from msgspec import Struct

from bot.games.punic_wars.computer.survey import Forces, Survey
from bot.games.punic_wars.hexmap import Hex

OURS, NOBODYS, THEIRS = 1, 0, -1


class Presence(NamedTuple):
    """One side's points in a hex, and the rating of its best leader there."""

    field: int = 0
    inside: int = 0
    ships: int = 0
    rating: int = 0

    @property
    def ashore(self) -> int:
        return self.field + self.inside

    def plus(self, field: int = 0, inside: int = 0, ships: int = 0) -> "Presence":
        return Presence(self.field + field, self.inside + inside, self.ships + ships, self.rating)

    def under(self, rating: int) -> "Presence":
        return Presence(self.field, self.inside, self.ships, rating)

    def sheltered(self) -> "Presence":
        return self.plus(field=-self.field, inside=self.field)


class Site(Struct, frozen=True, cache_hash=True, gc=False):
    """A hex, as one side sees it."""

    hex: Hex
    holder: int = NOBODYS
    militia: int = 0
    ours: Presence = Presence()
    theirs: Presence = Presence()

    def with_ours(self, ours: Presence) -> "Site":
        return Site(self.hex, self.holder, self.militia, ours, self.theirs)

    def with_theirs(self, theirs: Presence) -> "Site":
        return Site(self.hex, self.holder, self.militia, self.ours, theirs)

    def reversed(self) -> "Site":
        """As the enemy sees it."""
        return Site(self.hex, -self.holder, self.militia, self.theirs, self.ours)


Sites = dict[Hex, Site]


def sites_of(survey: Survey) -> Sites:
    """Every settlement that can be taken, and every other hex that has a force or a leader."""
    holders, sites = survey.war.position.holder, {}
    hexes = [*survey.data.prizes]
    for forces in (survey.ours, survey.theirs):
        hexes += [*forces.ashore, *forces.sea, *forces.rating]
    for hex in dict.fromkeys(hexes):
        holder, militia = NOBODYS, 0
        if town := survey.data.prizes.get(hex):
            militia = survey.militia(town)
            if town.name in holders:
                holder = OURS if survey.holds(town) else THEIRS
        presences = _presence(survey.ours, hex), _presence(survey.theirs, hex)
        sites[hex] = Site(hex, holder, militia, *presences)
    return sites


def _presence(forces: Forces, hex: Hex) -> Presence:
    kinds = forces.field, forces.walls, forces.sea, forces.rating
    return Presence(*(kind.get(hex, 0) for kind in kinds))
