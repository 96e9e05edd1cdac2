from heapq import heappop, heappush
from importlib.resources import files
from math import dist

import msgspec
import pytest

from bot.games.punic_wars.board import board, centre
from bot.games.punic_wars.hexmap import HexMap, distance, neighbours

MAP = msgspec.toml.decode((files("bot") / "data/punic-wars/map.toml").read_bytes(), type=HexMap)
PORTS = [settlement.name for settlement in MAP.settlements if settlement.hex in MAP.coast]


def costs(start, links, cost):
    """The least cost of reaching each hex. A step whose cost is None is barred."""
    reached, frontier = {}, [(0, MAP.locate(start))]
    while frontier:
        spent, here = heappop(frontier)
        if here not in reached:
            reached[here] = spent
            for there in links[here]:
                if (step := cost(here, there)) is not None:
                    heappush(frontier, (spent + step, there))
    return {MAP.name(hex): spent for hex, spent in reached.items()}


def marching(here, there):
    return 2 if MAP.is_ferry(here, there) else 3 if there in MAP.mountains else 1


def regions_on_foot_from(start):
    reached = costs(start, MAP.by_land, lambda a, b: None if MAP.is_ferry(a, b) else 1)
    return {MAP.region_of[MAP.locate(place)].name for place in reached}


def test_regions_have_their_printed_values():
    by_value = {
        10: "Latium",
        8: "Hispania, Gallia, Carthago",
        6: "Sicilia",
        4: "Nova Carthago, Massilia, Etruria, Campania, Syracusa, Sardinia, Cisalpina",
        2: "Gades, Tartessus, Saguntum, Tarraconensis, Narbonensis, Baleares, Massylii, "
        "Massasylii, Umbria, Samnium, Apulia, Lucania, Bruttium, Corsica, Illyria",
    }
    assert {region.name: region.value for region in MAP.regions} == {
        name: value for value, names in by_value.items() for name in names.split(", ")
    }
    assert sum(region.value for region in MAP.regions) == 98


def test_a_hex_is_in_one_region_or_at_sea_and_holds_one_settlement():
    assert len(MAP.region_of) == sum(len(region.hexes) for region in MAP.regions)
    assert not MAP.sea & MAP.region_of.keys()
    assert MAP.alps <= MAP.mountains
    assert MAP.coast | MAP.mountains | MAP.settlement_at.keys() <= MAP.region_of.keys()
    assert len(MAP.settlement_at) == len(MAP.settlements)


def test_each_chief_settlement_is_in_its_region():
    assert all(MAP.locate(region.chief) in region.hexes for region in MAP.regions)


def test_each_settlement_is_in_the_hex_of_its_real_site():
    for settlement in MAP.settlements:
        site = board(MAP).projection(settlement.lon, settlement.lat)
        around = [settlement.hex, *neighbours(settlement.hex)]
        assert min(around, key=lambda hex: dist(centre(hex), site)) == settlement.hex


def test_the_major_cities():
    major = {settlement.name for settlement in MAP.settlements if settlement.size == "major city"}
    assert major == {"Roma", "Carthago", "Syracusa"}


def test_no_alias_names_two_things():
    aliases = [alias for named in MAP.regions + MAP.settlements for alias in named.aliases]
    assert len(set(aliases)) == len(aliases)
    assert not set(aliases) & {*MAP.region_named, *MAP.settlement_named}
    assert {"Balerae Insulae", "Tarracensis", "Illerda"} <= set(aliases)


def test_hexsides_lie_between_neighbours():
    for here, there in MAP.ferries + MAP.all_sea_hexsides + MAP.all_land_hexsides:
        assert there in neighbours(here)
        assert distance(here, there) == 1


@pytest.mark.parametrize(
    ("start", "regions"),
    [
        ("Messana", {"Sicilia", "Syracusa"}),
        ("Caralis", {"Sardinia"}),
        ("Aleria", {"Corsica"}),
        ("Palma", {"Baleares"}),
        ("Carthago", {"Carthago", "Massylii", "Massasylii"}),
    ],
)
def test_only_a_ferry_or_a_fleet_leaves_an_island_or_africa(start, regions):
    assert regions_on_foot_from(start) == regions


def test_ferries_join_all_the_land_but_the_islands_in_the_west():
    reached = {
        MAP.locate(place)
        for start in ("Roma", "Caralis")
        for place in costs(start, MAP.by_land, marching)
    }
    assert MAP.region_of.keys() - reached == set(MAP.region_named["Baleares"].hexes)
    assert costs("Rhegium", MAP.by_land, marching)["Messana"] == 2


def test_the_alps_bar_every_road_from_gaul_to_italy():
    reached = costs("Tolosa", MAP.by_land, lambda _, there: None if there in MAP.alps else 1)
    assert "Massilia" in reached
    assert not {"Genua", "Placentia", "Roma", "Scodra"} & reached.keys()


def test_hannibal_can_reach_the_po_in_a_year():
    assert costs("Nova Carthago", MAP.by_land, marching)["Placentia"] <= 22


def test_a_fleet_can_reach_every_coast_and_sea():
    assert {"Roma", "Pisae", "Carthago", "Utica", "Messana", "Massilia"} <= set(PORTS)
    assert len(costs("Roma", MAP.by_sea, lambda *_: 1)) == len(MAP.coast | MAP.sea)


@pytest.mark.parametrize(
    ("start", "end", "open_sea"),
    [("Lilybaeum", "Carthago", 2), ("Roma", "Tarraco", 2), ("Roma", "Syracusa", 2)],
)
def test_short_crossings_and_coasting_voyages_stay_near_land(start, end, open_sea):
    assert costs(start, MAP.by_sea, lambda _, there: there in MAP.sea)[end] <= open_sea


def test_fleets_pass_the_straits():
    assert costs("Messana", MAP.by_sea, lambda *_: 1)["Syracusa"] == 2
    assert costs("Panormus", MAP.by_sea, lambda *_: 1)["Rhegium"] == 4
    assert costs("Tingis", MAP.by_sea, lambda *_: 1)["Gades"] == 2


def test_no_fleet_cuts_across_italy_or_sicily():
    straits = {MAP.locate("Messana"), MAP.locate("Rhegium")}
    west_of_sicily = {f"{column:02}{row}" for column in range(22, 28) for row in (13, 14)}
    barred = straits | west_of_sicily | {hex for hex in MAP.by_sea if hex.startswith("22")}
    reached = costs("Roma", MAP.by_sea, lambda _, there: None if there in barred else 1)
    assert "Panormus" in reached
    assert not {"Agrigentum", "Syracusa", "Croton", "Tarentum", "Ariminum"} & reached.keys()
    assert costs("Tarentum", MAP.by_sea, lambda *_: 1)["Cannae"] > 3
