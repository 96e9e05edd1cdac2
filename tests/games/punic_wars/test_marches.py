"""Rule 7."""

import pytest

from bot.games.punic_wars.events import AttritionRolled, Marched
from tests.games.punic_wars.positions import position


@pytest.mark.parametrize(
    ("start", "goal", "cost"), [("Roma", "2707", 1), ("2707", "2806", 3), ("Rhegium", "Messana", 2)]
)
def test_clear_costs_one_a_mountain_three_and_a_ferry_two(start, goal, cost):
    table = position(f"Hannibal 1 at {start}").order("carthage", f"move to {goal}")
    assert table.war.leader("Hannibal").moves == 24 - cost


def test_hannibal_can_reach_cisalpina_in_a_year_and_rolls_for_the_alps():
    table = position("Hannibal 20 at Nova Carthago").order("carthage", "move to 2104", [1])
    assert table.last(AttritionRolled).roll.total == 1 + 3
    assert table.at("carthage", "2104") == (15, 0, 0)


def test_a_leader_rolls_for_the_alps_once_a_year():
    table = position("Hannibal 20 at Massilia").order(
        "carthage", "move to Genua; move to 1905", [6]
    )
    assert len(table.all(AttritionRolled)) == 1


def test_a_march_that_is_too_long_is_refused_with_how_far_he_can_get():
    table = position("Hannibal 20 at Nova Carthago")
    refusal = table.refused("carthage", "move to Roma")
    assert refusal.rule == "7.3"
    table.order("carthage", f"move to {refusal.facts['farthest']}", [6])
    assert table.war.leader("Hannibal").moves < 3


def test_an_island_cannot_be_marched_to():
    refusal = position("Hannibal 5 at Roma").refused("carthage", "move to Caralis")
    assert "`sail Hannibal to Caralis`" in refusal.text


def test_the_route_avoids_the_enemy_unless_via_says_otherwise():
    table = position("Hannibal 9 at Tarraco", "3 at Saguntum").order("carthage", "move to Valentia")
    assert table.place_of("Hannibal") == "Valentia"
    table.order("carthage", "move to Tarraco via Saguntum")
    assert table.place_of("Hannibal") == "Saguntum"


def test_a_march_that_is_stopped_short_hands_back_the_rest_of_the_message():
    table = position("Hannibal 9 at Nova Carthago", "3 at Saguntum")
    table.order("carthage", "move to Narbo via Valentia, Saguntum, Tarraco; attack; done")
    assert table.place_of("Hannibal") == "Saguntum"
    assert [dropped.lines for dropped in table.dropped] == [["attack", "done"]]


def test_a_column_five_times_as_strong_marches_past():
    table = position("Hannibal 15 at Valentia", "3 at Saguntum")
    assert table.order("carthage", "move to Tarraco via Saguntum").place_of("Hannibal") == "Tarraco"


def test_a_column_that_was_stopped_leaves_the_way_it_came():
    table = position("Hannibal 9 at Valentia", "3 at Saguntum")
    table.order("carthage", "move to Saguntum; move to Tarraco")
    assert table.last(Marched).path[:2] == ("Saguntum", "Valentia")


def test_garrisons_and_fleets_stop_nobody():
    table = position("Hannibal 1 at Valentia", "9 in Saguntum; 9 fleet at Saguntum")
    assert table.order("carthage", "move to Tarraco via Saguntum").place_of("Hannibal") == "Tarraco"


def test_troops_are_picked_up_and_dropped_on_the_way():
    table = position("Hannibal 9 at Nova Carthago; 4 in Saguntum")
    table.order(
        "carthage", "move with 6 to Saguntum; pick up 3; move to Tarraco; drop 2; drop 1 outside"
    )
    table.order("carthage", "move to Ilerda")
    places = ("Nova Carthago", "Saguntum", "Tarraco", "Ilerda")
    assert [table.at("carthage", x) for x in places] == [(3, 0, 0), (0, 1, 0), (1, 2, 0), (6, 0, 0)]


def test_points_serve_under_one_leader_a_year():
    table = position("Hannibal 9 at Nova Carthago; Hanno 2 at Saguntum")
    table.order("carthage", "move Hannibal to Saguntum")
    refusal = table.refused("carthage", "move Hanno with 5 to Tarraco")
    assert (refusal.rule, refusal.facts["most"], refusal.facts["others"]) == ("7.2", 2, 9)


def test_an_order_with_no_leader_is_for_the_one_last_ordered():
    table = position("Hannibal 9 at Nova Carthago; Hanno 2 at Saguntum")
    assert "Hannibal or Hanno" in table.refused("carthage", "move to Tarraco").text
    table.order("carthage", "move Hanno to Tarraco; move to Ilerda")
    assert table.place_of("Hanno") == "Ilerda"


@pytest.mark.parametrize("outside", [1, 9])
def test_an_army_of_any_size_shuts_a_garrison_in(outside):
    table = position("Hannibal 9 in Saguntum", f"{outside} at Saguntum")
    assert table.refused("carthage", "move to Tarraco").rule == "9.5"
    assert not any(option.startswith("move") for option in table.options)
