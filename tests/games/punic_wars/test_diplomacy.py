"""Rule 5."""

import pytest

from bot.games.punic_wars.events import DiplomacyRolled, IllyrianWarEnded, RevenueCollected
from tests.games.punic_wars.positions import dawn, edition

ROME_BLED, CARTHAGE_BLED = {"rome": 12}, {"carthage": 12}


@pytest.mark.parametrize(
    ("rome", "carthage", "total"), [(3, 0, 3), (9, 5, 4), (1, 9, 1), (0, 3, 3), (40, 0, 6)]
)
def test_each_four_points_of_excess_losses_shift_the_roll_up_to_three(rome, carthage, total):
    table = dawn(3, losses={"rome": rome, "carthage": carthage})
    assert table.last(DiplomacyRolled).roll.total == total
    assert table.war.position.losses == {"rome": 0, "carthage": 0}


def test_the_first_war_uses_table_one_and_the_others_table_two():
    results = [
        dawn(3, scenario=s).last(DiplomacyRolled).result for s in ("first", "second", "third")
    ]
    assert results == ["Sardinia revolts", "No effect", "No effect"]


def test_a_revolt_wears_down_both_sides_and_yields_nothing():
    table = dawn(1, 2, 4, carthage="8 in Numantia", rome="8 at 0609")
    assert (table.at("carthage", "Numantia"), table.at("rome", "0609")) == ((0, 4, 0), (6, 0, 0))
    assert table.last(RevenueCollected).collected == 34 - 8
    assert table.controller("Hispania") == "carthage"


def test_a_starred_result_happens_once():
    table = dawn(5, losses=ROME_BLED, spent_events=["Roman-Illyrian war"])
    assert not table.war.position.illyrian_war
    assert dawn(5, losses=ROME_BLED).war.position.spent_events == ["Roman-Illyrian war"]


def test_an_alliance_gives_the_revenue_of_syracusa():
    table = dawn(4, scenario="first", losses=ROME_BLED)
    assert table.last(RevenueCollected).collected == 28 + 4


def test_a_city_that_has_defected_makes_no_alliance():
    table = dawn(4, scenario="first", losses=ROME_BLED, free_syracusa=False)
    assert not table.last(DiplomacyRolled).takes_effect


def test_syracusa_defects_with_troops_and_a_ship_and_turns_the_enemy_out():
    table = dawn(4, rome="2 in Syracusa; 3 fleet at Syracusa", losses=ROME_BLED)
    assert table.at("carthage", "Syracusa") == (0, 4, 1)
    assert table.at("rome", "Syracusa") == (2, 0, 0)
    assert table.controller("Syracusa") == "carthage"


def test_numidians_defect_inside_their_settlement_or_outside_a_garrison():
    table = dawn(3, losses=CARTHAGE_BLED)
    assert (table.at("rome", "Cirta"), table.controller("Massylii")) == ((0, 4, 0), "rome")
    table = dawn(2, carthage="1 in Siga", losses=CARTHAGE_BLED)
    assert (table.at("rome", "Siga"), table.holder("Siga")) == ((4, 0, 0), "carthage")


def test_south_italy_defects_but_for_its_roman_garrisons():
    table = dawn(6, rome="1 in Tarentum", losses=ROME_BLED)
    regions = ("Samnium", "Lucania", "Bruttium", "Apulia")
    assert [table.controller(region) for region in regions] == [*["carthage"] * 3, "rome"]
    assert table.holder("Cannae") == "carthage"


def test_the_illyrian_war_costs_five_until_rome_controls_illyria():
    table = dawn(1, 1, turn="rome", rome="4 in Roma", illyrian_war=True)
    table.order("rome", "end campaign")
    assert table.last(RevenueCollected).collected == 48 - 5
    table = dawn(1, 1, turn="rome", rome="1 in Scodra", illyrian_war=True).order(
        "rome", "end campaign"
    )
    assert table.last(RevenueCollected).collected == 48 + 2
    assert table.all(IllyrianWarEnded)


SOUTH_ITALY = ("Samnium", "Apulia", "Lucania", "Bruttium")
WATCHED = "8 in Caralis; 8 in Aleria; 8 in Numantia; 8 in Tolosa"
HALVED = 2


def changes(scenario, total):
    """All that a roll changes, with a garrison in each region that can revolt."""

    def facts(face, shift):
        losses = {"rome": max(0, 4 * shift), "carthage": max(0, -4 * shift)}
        table = dawn(face, *[HALVED] * 4, scenario=scenario, carthage=WATCHED, losses=losses)
        war, position = table.war, table.war.position
        return table.last(DiplomacyRolled).result, {
            *(
                (force.side, war.map.name(force.hex), force.post, force.strength)
                for force in position.forces
            ),
            *((side, "holds", town) for town, side in position.holder.items()),
            *((side, "favoured in", region) for region, side in position.allegiance.items()),
            *(("revolt in", region) for region in position.revolts),
            *(("spent", text) for text in position.spent_events),
            ("free Syracusa", position.free_syracusa),
            ("Illyrian war", position.illyrian_war),
        }

    face = min(max(total, 1), 6)
    result, after = facts(face, total - face)
    _, calm = facts(1 if scenario == "first" else 3, 0)
    return result, after - calm


def revolt(region, town):
    return {("revolt in", region), ("carthage", town, "walls", 4)}


def syracusa_defects(side):
    forces = {(side, "Syracusa", "walls", 4), (side, "Syracusa", "sea", 1)}
    loyalty = {(side, "holds", "Syracusa"), (side, "favoured in", "Syracusa")}
    return forces | loyalty | {("free Syracusa", False)}


def numidians_defect(region, town):
    return {("rome", "favoured in", region), ("rome", "holds", town), ("rome", town, "walls", 4)}


def south_italy_defects():
    hexmap = edition().data.map
    towns = [town.name for region in SOUTH_ITALY for town in hexmap.settlements_in[region]]
    favour = {("carthage", "favoured in", region) for region in SOUTH_ITALY}
    return favour | {("carthage", "holds", town) for town in towns}


@pytest.mark.parametrize(
    ("scenario", "totals", "printed", "effect"),
    [
        ("first", [-2, -1], "Syracusa defects to Rome*", syracusa_defects("rome")),
        ("first", [0], "Syracusa allies with Rome*", {("rome", "holds", "Syracusa")}),
        ("first", [1, 2, 5, 6], "No effect", set()),
        ("first", [3], "Sardinia revolts", revolt("Sardinia", "Caralis")),
        ("first", [4], "Corsica revolts", revolt("Corsica", "Aleria")),
        ("first", [7], "Syracusa allies with Carthage*", {("carthage", "holds", "Syracusa")}),
        ("first", [8, 9], "Syracusa defects to Carthage*", syracusa_defects("carthage")),
        ("second", [-2, -1], "Massasylii defects*", numidians_defect("Massasylii", "Siga")),
        ("second", [0], "Massylii defects*", numidians_defect("Massylii", "Cirta")),
        ("second", [1, 6], "Hispania revolts", revolt("Hispania", "Numantia")),
        ("second", [2, 5], "Gallia revolts", revolt("Gallia", "Tolosa")),
        ("second", [3, 4], "No effect", set()),
        ("second", [7], "Syracusa defects*", syracusa_defects("carthage")),
        ("second", [8], "Roman-Illyrian war*", {("Illyrian war", True)}),
        ("second", [9], "South Italy defects*", south_italy_defects()),
    ],
)
def test_each_result_does_what_it_says_and_nothing_else(scenario, totals, printed, effect):
    text = printed.removesuffix("*")
    spent = {("spent", text)} if printed.endswith("*") else set()
    for total in totals:
        assert changes(scenario, total) == (text, effect | spent)
