"""Rule 5."""

import pytest

from bot.games.punic_wars.events import DiplomacyRolled, IllyrianWarEnded, RevenueCollected
from tests.games.punic_wars.positions import dawn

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
