"""Rule 9."""

import pytest

from bot.games.punic_wars.events import AttritionRolled, Fought
from tests.games.punic_wars.positions import position


@pytest.mark.parametrize(("place", "against"), [("Arretium", 6), ("Capua", 12), ("Roma", 20)])
def test_walls_multiply_garrison_and_militia(place, against):
    table = position(f"Hannibal 20 at {place}", f"2 in {place}").order("carthage", "assault", [1])
    defender = table.last(Fought).matchup.defender
    assert defender.points * defender.walls == against


def test_an_assault_needs_even_odds():
    refusal = position("Hannibal 11 at Capua", "2 in Capua").refused("carthage", "assault")
    assert (refusal.rule, refusal.facts["least"]) == ("9.1", "1:1")


def test_ratings_count_in_an_assault():
    table = position("Hannibal 20 at Capua", "Fabius 2 in Capua").order("carthage", "assault", [1])
    assert table.last(Fought).roll.total == 1 + 3 - 2


def test_militia_die_last_and_nobody_retreats():
    table = position("Hannibal 12 at Capua", "2 in Capua").order("carthage", "assault", [4])
    assert (table.at("rome", "Capua"), table.war.position.militia["Capua"]) == ((0, 0, 0), 1)
    assert (table.holder("Capua"), table.war.position.losses["rome"]) == ("rome", 2)
    assert table.order("carthage", "assault", [1]).holder("Capua") == "carthage"


def test_a_settlement_is_assaulted_twice_a_year_at_most():
    table = position("Hannibal 20 at Roma", "")
    table.war.position.half.assaults = ["Roma"]
    table.order("carthage", "assault", [3])
    assert table.refused("carthage", "assault").reason == "assaulted_enough"


def test_an_army_outside_must_be_beaten_first():
    table = position("Hannibal 20 at Capua", "1 at Capua")
    assert table.refused("carthage", "assault").reason == "enemy_in_the_field"


@pytest.mark.parametrize(
    ("place", "least"), [("Tarraco", 3), ("Nova Carthago", 7), ("Carthago", 12)]
)
def test_a_siege_takes_more_troops_the_greater_the_place_and_stops_recruiting(place, least):
    position(f"5 in {place}", f"{least - 1} at {place}").order("carthage", f"raise 1 in {place}")
    table = position(f"5 in {place}", f"{least} at {place}").order("carthage", "end campaign", [6])
    assert table.last(AttritionRolled).cause == "siege"
    if place == "Carthago":  # The region has other towns.
        assert table.order("carthage", "raise 1 in Carthago").at("carthage", "Utica") == (0, 1, 0)
    else:
        assert table.refused("carthage", f"raise 1 in {place}").rule == "13.3"


@pytest.mark.parametrize(
    ("place", "blockade", "total"),
    [("Tarraco", "", 5), ("Tarraco", "; 1 fleet at Tarraco", 3), ("Numantia", "", 3)],
)
def test_an_open_port_adds_two_against_hunger(place, blockade, total):
    table = position(f"7 in {place}", f"8 at {place}{blockade}").order(
        "carthage", "end campaign", [3]
    )
    rolled = table.last(AttritionRolled)
    assert (rolled.points, rolled.roll.total) == (7 + 1, total)


def test_a_settlement_falls_when_its_last_defender_starves():
    table = position("", "2 at Numantia").order("carthage", "end campaign", [3])
    assert table.holder("Numantia") == "rome"


def test_a_garrison_with_no_leader_sallies_once_and_ends_inside():
    table = position("6 in Tarraco", "6 at Tarraco").order("carthage", "sally", [1])
    assert table.at("carthage", "Tarraco") == (0, 3, 0)
    assert table.refused("carthage", "sally").reason == "sallied_already"


def test_a_garrison_joins_a_relieving_army_which_takes_the_losses():
    table = position("Hanno 4 at Ilerda; 6 in Tarraco", "5 at Tarraco")
    table.order("carthage", "move to Tarraco; attack", [3])
    assert table.last(Fought).matchup.attacker.points == 10
    assert (table.at("carthage", "Tarraco"), table.at("rome", "Tarraco")) == ((3, 6, 0), (0, 0, 0))


def test_a_larger_friendly_army_in_the_field_lifts_a_siege():
    def warning(relief):
        table = position(f"1 in Gades; Hanno {relief} at Gades", "4 at Gades")
        return table.order("carthage", "drop 1 outside").text

    assert "Gades is besieged by 4" in warning(4)
    assert "too few to besiege" in warning(5)


def test_recruits_that_cannot_be_had_do_not_end_the_campaign_and_starve_the_city():
    table = position("Hanno 4 in Carthago", "20 at Carthago", treasury={"carthage": 4})
    assert table.refused("carthage", "raise 1 in Gades").reason == "cannot_afford"
    assert table.asked == ("carthage", "Campaign")
