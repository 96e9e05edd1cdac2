"""Rule 2: the hexes, regions and settlements of the map.

A hex is named by its column and row, `CCRR`, from `0101` in the north-west. Hexes are
flat-topped, and even columns stand half a hex lower.
"""

from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

Hex = str
Hexside = tuple[Hex, Hex]
Size = Literal["town", "city", "major city"]


class Grid(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the hexes lie on the earth, in an equirectangular projection."""

    columns: int
    rows: int
    km: float
    west: float
    north: float
    standard_parallel: float


class Settlement(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hex: Hex
    size: Size
    lon: float
    lat: float
    aliases: tuple[str, ...] = ()


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    value: Annotated[int, Meta(ge=1, le=99)]
    chief: str
    hexes: tuple[Hex, ...]
    aliases: tuple[str, ...] = ()


class Water(Struct, frozen=True, forbid_unknown_fields=True):
    """A sea's name, which is only lettered on the board."""

    name: str
    hex: Hex


class HexMap(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    grid: Grid
    regions: tuple[Region, ...]
    settlements: tuple[Settlement, ...]
    coast: frozenset[Hex]
    """Land hexes that a fleet may enter."""
    sea: frozenset[Hex]
    """Open sea. A hex that is neither this nor in a region is out of play."""
    mountains: frozenset[Hex]
    alps: frozenset[Hex]
    """The mountains that cause attrition."""
    all_sea_hexsides: tuple[Hexside, ...]
    """Water between two land hexes: no army crosses."""
    all_land_hexsides: tuple[Hexside, ...]
    """Land between two hexes that fleets may enter: no fleet crosses."""
    ferries: tuple[Hexside, ...]
    waters: tuple[Water, ...] = ()

    @cached_property
    def region_of(self) -> dict[Hex, Region]:
        return {hex: region for region in self.regions for hex in region.hexes}

    @cached_property
    def region_named(self) -> dict[str, Region]:
        return {region.name: region for region in self.regions}

    @cached_property
    def settlement_at(self) -> dict[Hex, Settlement]:
        return {settlement.hex: settlement for settlement in self.settlements}

    @cached_property
    def settlement_named(self) -> dict[str, Settlement]:
        return {settlement.name: settlement for settlement in self.settlements}

    @cached_property
    def settlements_in(self) -> dict[str, list[Settlement]]:
        """By the region's name, its chief settlement first."""
        return {
            region.name: sorted(
                (town for town in self.settlements if town.hex in region.hexes),
                key=lambda town: town.name != region.chief,
            )
            for region in self.regions
        }

    @cached_property
    def by_land(self) -> dict[Hex, list[Hex]]:
        """The hexes that an army can step to, ferries included."""
        return _links(frozenset(self.region_of), self.all_sea_hexsides)

    @cached_property
    def by_sea(self) -> dict[Hex, list[Hex]]:
        """The hexes that a fleet can step to."""
        return _links(self.coast | self.sea, self.all_land_hexsides)

    def is_ferry(self, here: Hex, there: Hex) -> bool:
        return (here, there) in self.ferries or (there, here) in self.ferries

    def name(self, hex: Hex) -> str:
        """What players call a hex: its settlement, or else its number."""
        return self.settlement_at[hex].name if hex in self.settlement_at else hex

    def locate(self, place: str) -> Hex:
        """The inverse of `name`."""
        return self.settlement_named[place].hex if place in self.settlement_named else place

    def nearest_settlement(self, hex: Hex) -> Settlement:
        return min(self.settlements, key=lambda settlement: distance(hex, settlement.hex))


def distance(a: Hex, b: Hex) -> int:
    """Hexes from one to the other, as the crow flies."""
    (aq, ar), (bq, br) = _axial(a), _axial(b)
    return (abs(aq - bq) + abs(ar - br) + abs(aq + ar - bq - br)) // 2


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """The six hexes around one, clockwise from the north, whether on the map or not."""
    column, row = int(hex[:2]), int(hex[2:])
    low = 1 - column % 2
    steps = ((0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1))
    return tuple(f"{column + across:02}{row + down:02}" for across, down in steps)


@cache
def _axial(hex: Hex) -> tuple[int, int]:
    column, row = int(hex[:2]), int(hex[2:])
    return column, row - (column + 1) // 2


def _links(hexes: frozenset[Hex], barred: tuple[Hexside, ...]) -> dict[Hex, list[Hex]]:
    bars = {frozenset(hexside) for hexside in barred}
    return {
        here: [there for there in neighbours(here) if there in hexes and {here, there} not in bars]
        for here in sorted(hexes)
    }
