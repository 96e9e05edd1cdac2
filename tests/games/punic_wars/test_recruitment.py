"""Rule 13."""

from tests.games.punic_wars.positions import position


def test_an_army_point_costs_two_and_a_fleet_point_three():
    table = position().order("carthage", "raise 4 in Hispania; build 2 fleets at Utica; raise 1")
    places = [table.at("carthage", place) for place in ("Numantia", "Utica", "Carthago")]
    assert places == [(0, 4, 0), (0, 0, 2), (0, 1, 0)]
    assert table.war.position.treasury["carthage"] == 50 - 8 - 6 - 2


def test_a_region_gives_its_value_in_army_and_fleet_together():
    table = position().order("carthage", "raise 1 in Saguntum; build 1 fleet at Valentia")
    refusal = table.refused("carthage", "raise 1 in Valentia")
    assert (
        "Valentia recruits from Saguntum, which gives 2 points a year and has none" in refusal.text
    )


def test_only_a_controlled_region_gives_recruits():
    refusal = position("3 in Tolosa").refused("carthage", "raise 1 in Gallia")
    assert "keep 4 army points in the region" in refusal.text
    assert (
        position("4 in Tolosa").order("carthage", "raise 8 in Gaul").at("carthage", "Tolosa")[1]
        == 12
    )


def test_ships_are_built_in_a_port():
    assert position().refused("carthage", "build 1 fleet at Numantia").rule == "13.3"


def test_recruits_must_be_afforded_and_all_means_as_many_as_can_be():
    table = position(treasury={"carthage": 7})
    assert "4 × 2 = 8" in table.refused("carthage", "raise 4 in Carthago").text
    assert table.order("carthage", "raise all in Carthago").at("carthage", "Carthago") == (0, 3, 0)


def test_a_side_that_can_recruit_nothing_is_not_asked_and_is_told_why():
    table = position(treasury={"carthage": 1}).order("carthage", "end campaign", [1, 1])
    assert "Carthage can recruit nothing" in table.text
    assert table.war.side == "rome"
