"""Rule 14."""

from bot.games.hannibal.events import Drowned, RoundFought, Trapped
from tests.games.hannibal.camp import position

CAUGHT = [6, 1]


def crossing(carthage, rome):
    table = position(f"Mago {carthage} at Carthage", f"{rome} at Lilybaeum")
    return table.order("carthage", "sail to Lilybaeum")


def test_a_fleet_carries_three_and_handling_them_costs_two_points():
    table = position("Mago 4, 1 fleet at Carthage")
    assert table.refused("carthage", "sail to Utica").reason == "overloaded"
    table.order("carthage", "sail with 3 to Utica")
    assert (table.at("carthage", "Utica"), table.leader("Mago").points) == ((3, 0, 1), 4)


def test_troops_fight_in_the_first_round_and_drown_with_their_ship():
    table = crossing("6, 2 fleets", "2 fleets")
    sinking, second_round = [6, 1, 1, 1, 1, 1, 1], [6, 1, 1, 3, 1, 1]
    table.order("rome", "intercept", [*CAUGHT, *sinking, *second_round, 6, 6])
    assert [len(each.center[1].faces) for each in table.all(RoundFought)] == [4, 1]
    assert [batch.number for batch in table.last(Drowned).units] == [3]
    assert (table.at("carthage", "Carthage"), table.leader("Mago").points) == ((3, 0, 1), 0)


def test_a_voyage_that_wins_with_no_ship_left_goes_no_further():
    table = crossing("1, 1 fleet", "1 fleet")
    table.order("rome", "intercept", [*CAUGHT, 6, 6, 1, 1, 1, 6, 6])
    assert not table.units("carthage")
    assert (table.leader("Mago").area, table.asked) == ("Carthage", ("carthage", "Campaign"))


def test_an_opposed_landing_attacks_at_once_and_is_destroyed_if_beaten():
    table = position("Hanno 3, 1 fleet at Carthage", "Varro 2 at Lilybaeum")
    table.order("carthage", "sail to Lilybaeum; deploy break 1", [6, 6, 6])
    table.order("rome", "stand; deploy", [1, 1, 1, 6, 1, 1, 6, 6])
    assert table.last(Trapped).force.side == "carthage"
    assert table.at("carthage", "Lilybaeum") == (0, 0, 1)


def test_a_fleet_is_safe_in_its_own_port_until_that_is_blockaded():
    rome = "1 fleet at Genua"
    safe = position("3 fleets at Genua", rome)
    assert safe.refused("carthage", "attack fleet").reason == "no_fleet_to_attack"
    blockaded = position("Hannibal 4, 3 fleets at Genua", rome)
    assert blockaded.order("carthage", "attack fleet").all(RoundFought)
