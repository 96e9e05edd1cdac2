"""Rule 9."""

import pytest

from bot.games.punic_wars.events import AttritionRolled, Fought, Surrendered
from tests.games.punic_wars.positions import dawn, position


@pytest.mark.parametrize(("place", "against"), [("Arretium", 15), ("Capua", 24), ("Roma", 28)])
def test_walls_multiply_garrison_and_militia(place, against):
    table = position(f"Hannibal 30 at {place}", f"2 in {place}").order("carthage", "assault", [1])
    defender = table.last(Fought).matchup.defender
    assert defender.points * defender.walls == against


def test_an_assault_needs_even_odds():
    refusal = position("Hannibal 23 at Capua", "2 in Capua").refused("carthage", "assault")
    assert (refusal.rule, refusal.facts["least"]) == ("9.1", "1:1")


def test_ratings_count_in_an_assault():
    table = position("Hannibal 24 at Capua", "Fabius 2 in Capua").order("carthage", "assault", [1])
    assert table.last(Fought).roll.total == 1 + 3 - 2


def test_militia_die_last_and_nobody_retreats():
    table = position("Hannibal 24 at Capua", "2 in Capua").order("carthage", "assault", [4])
    assert (table.at("rome", "Capua"), table.war.position.militia["Capua"]) == ((0, 0, 0), 1)
    assert (table.holder("Capua"), table.war.position.losses["rome"]) == ("rome", 2)
    assert table.order("carthage", "assault", [6]).holder("Capua") == "carthage"


def test_a_settlement_is_assaulted_twice_a_year_at_most():
    table = position("Hannibal 20 at Roma", "")
    table.war.position.half.assaults = ["Roma"]
    table.order("carthage", "assault", [3])
    assert table.refused("carthage", "assault").reason == "assaulted_enough"


def test_an_army_outside_must_be_beaten_first():
    table = position("Hannibal 20 at Capua", "1 at Capua")
    assert table.refused("carthage", "assault").reason == "enemy_in_the_field"


@pytest.mark.parametrize(
    ("place", "least"), [("Tarraco", 5), ("Nova Carthago", 9), ("Carthago", 15)]
)
def test_a_siege_takes_more_troops_the_greater_the_place_and_stops_recruiting(place, least):
    position(f"5 in {place}", f"{least - 1} at {place}").order("carthage", f"raise 1 in {place}")
    table = position(f"5 in {place}", f"{least} at {place}").order("carthage", "end campaign", [6])
    assert table.last(AttritionRolled).cause == "siege"
    if place == "Carthago":  # A capital recruits while its side has other regions.
        assert table.order("carthage", "raise 1 in Carthago").at("carthage", place) == (0, 6, 0)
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
    assert (rolled.points, rolled.roll.total) == (7 + 3, total)


def test_a_settlement_falls_when_its_last_defender_starves():
    table = position("1 in Numantia", "5 at Numantia", militia={"Numantia": 0})
    table.order("carthage", "end campaign", [3])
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
        table = position(f"1 in Gades; Hanno {relief} at Gades", "5 at Gades")
        return table.order("carthage", "drop 1 outside").text

    assert "Gades is besieged by 5" in warning(5)
    assert "too few to besiege" in warning(6)


@pytest.mark.parametrize(("garrison", "can"), [(0, False), (2, False), (15, True)])
def test_a_sally_is_suggested_only_where_one_could_be_made(garrison, can):
    inside = f"; {garrison} in Carthago" if garrison else ""
    table = position(f"Hanno 2 at Gades{inside}", "30 at Carthago").order("carthage", "drop 1")
    assert "will starve unless" in table.text
    assert ("`sally`" in table.text) == can


def test_an_army_too_small_for_any_siege_is_told_so():
    table = position("Hannibal 4 at Beneventum", "3 in Beneventum").settle()
    assert "Any siege needs 5" in table.text
    assert "even a siege needs 5" in table.refused("carthage", "assault").text


def test_recruits_that_cannot_be_had_do_not_end_the_campaign_and_starve_the_city():
    table = position("Hanno 4 in Carthago", "20 at Carthago", treasury={"carthage": 4})
    assert table.refused("carthage", "raise 1 in Gades").reason == "cannot_afford"
    assert table.asked == ("carthage", "Campaign")


def test_only_a_loyal_settlement_has_more_militia():
    militia = dawn(3, carthage="1 in Arretium; 1 in Tarraco").war.position.militia
    assert (militia["Arretium"], militia["Tarraco"]) == (1, 1 + 2)


def test_the_worst_die_takes_a_quarter_of_a_blockaded_capital():
    table = position("11 in Carthago", "30 at Carthago; 3 fleet at Carthago")
    assert table.order("carthage", "end campaign", [1]).last(AttritionRolled).loss.percent == 25


def test_a_besieged_capital_with_no_other_region_recruits_only_in_its_other_towns():
    table = position("5 in Carthago", "20 at Carthago", scenario="third")
    table.order("carthage", "raise 1 in Carthago", [6])
    assert table.at("carthage", "Utica") == (0, 1, 0)


@pytest.mark.parametrize(
    ("carthage", "rome", "place", "holder"),
    [
        ("", 9, "Tarraco", "rome"),
        ("", 8, "Tarraco", "carthage"),
        ("", 16, "Nova Carthago", "rome"),
        ("1 in Tarraco", 20, "Tarraco", "carthage"),
        ("Hanno 1 at Tarraco", 20, "Tarraco", "carthage"),
        ("", 40, "Carthago", "carthage"),
    ],
)
def test_militia_alone_surrender_to_an_army_that_could_assault_them(carthage, rome, place, holder):
    table = position(carthage, f"{rome} at {place}").order("carthage", "end campaign", [6])
    assert table.holder(place) == holder
    assert bool(table.all(Surrendered)) == (holder == "rome") != bool(table.all(AttritionRolled))


def test_both_sides_are_warned_of_a_surrender():
    besieger = position("Hannibal 9 at Arretium").order("carthage", "besiege Arretium")
    assert "it will surrender in the defender’s half of the year" in besieger.text
    owner = position("Hanno 2 at Gades", "9 at Tarraco").order("carthage", "drop 1")
    assert "Tarraco is besieged by 9, and has no garrison. It will surrender" in owner.text


def relief(points):
    table = position(f"Hasdrubal {points} at Ilerda; 1 in Tarraco", "Varro 9 at Tarraco")
    return table.order("carthage", "move to Tarraco")


def test_a_smaller_relief_force_cannot_walk_past_the_besiegers():
    table = relief(8)
    assert table.refused("carthage", "enter").rule == "9.4"
    assert table.order("carthage", "drop 3").at("carthage", "Tarraco") == (8, 1, 0)
    assert relief(9).order("carthage", "enter").at("carthage", "Tarraco") == (0, 10, 0)


def test_nor_can_it_go_inside_when_beaten():
    table = relief(6).order("carthage", "attack").order("rome", "stand", [2])
    assert table.asked == ("carthage", "Retreat")
    assert table.refused("carthage", "enter").reason == "gates_barred"


def test_nor_when_attacked_though_an_army_that_was_there_first_can():
    table = position("Hasdrubal 6 at Tarraco", "Fabius 9 at Ilerda", turn="rome")
    assert "enter Tarraco" in table.order("rome", "move to Tarraco; attack").options
    table = position("Hasdrubal 6 at Tarraco", "Fabius 9 at Tarraco", "rome", invested=["1208"])
    assert table.order("rome", "attack").refused("carthage", "enter").reason == "gates_barred"


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 3), (3, 3)])
def test_colonists_add_a_militiaman_with_each_conquest_up_to_three(before, after):
    table = position("Hannibal 9 at Arretium", colonists={"Arretium": before})
    assert table.order("carthage", "assault", [6]).war.position.militia["Arretium"] == 1 + after


def test_a_besieger_is_told_how_many_an_assault_needs():
    table = position("Hannibal 20 at Roma", "2 in Roma").order("carthage", "besiege Roma")
    assert "besiege the 7 within. An assault needs 28." in table.text
