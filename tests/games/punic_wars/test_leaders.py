"""Rule 6."""

from collections import Counter

import pytest

from bot.games.punic_wars.events import Escaped
from tests.games.punic_wars.positions import dawn, edition, position

SERVING = "Cornelius 6 at Pisae; Fabius 2 at Capua; 9 at Ariminum"


def romans(table):
    return {leader.name: table.place_of(leader.name) for leader in table.war.leaders("rome")}


@pytest.mark.parametrize("scenario", ["first", "second", "third"])
def test_romes_pool_has_one_three_one_two_and_many_ones(scenario):
    ratings = Counter(edition(scenario).data.scenario.powers["rome"].leaders.values())
    assert (ratings[3], ratings[2]) == (1, 1)
    assert ratings[1] >= 6


def test_rome_keeps_one_leader_and_draws_two_consuls():
    table = dawn(turn="rome", rome=SERVING)
    assert table.options == ["keep Fabius", "keep Cornelius", "keep none"]
    table.order("rome", "keep Cornelius; place consul 1 at Roma; place consul 2 at Capua", [1, 1])
    assert romans(table) == {"Cornelius": "Pisae", "Scipio": "Roma", "Fabius": "Capua"}


def test_by_default_the_best_is_kept_and_consuls_join_the_largest_armies_with_no_leader():
    table = dawn(turn="rome", rome=SERVING).order("rome", "end campaign", [1, 1])
    assert romans(table) == {"Fabius": "Capua", "Scipio": "Ariminum", "Cornelius": "Pisae"}


def test_to_give_a_leader_an_order_is_to_keep_him():
    table = dawn(turn="rome", rome=SERVING).order("rome", "move Cornelius to Roma", [5, 5])
    assert romans(table)["Cornelius"] == "Roma"
    assert "Fabius" not in romans(table)


def test_a_consul_appears_only_at_roma_or_with_an_army():
    table = dawn(turn="rome", rome=SERVING).order("rome", "keep none", [1, 1])
    assert table.refused("rome", "place Scipio at Tarentum").rule == "6.2"


@pytest.mark.parametrize(("face", "lives"), [(2, False), (3, True)])
def test_a_leader_whose_force_is_destroyed_dies_on_one_or_two(face, lives):
    table = position("Hannibal 20 at 2707", "Fabius 2 at 2707; 1 at Arretium")
    table.order("carthage", "attack", [1, 6, face])
    assert ("Fabius" in romans(table)) == lives
    assert ("Fabius" in table.war.position.fallen) != lives


def test_the_dead_leave_the_pool():
    table = dawn(1, 1, turn="rome", fallen=["Scipio", "Fabius"])
    assert set(romans(table)) == {"Cornelius", "Sempronius"}


def test_carthage_replaces_a_lost_leader_with_a_one_at_her_largest_unled_army():
    table = dawn(3, carthage="Hanno 9 at Gades; 5 at Tarraco", fallen=["Hannibal"], replacements=1)
    (_, replacement) = table.war.leaders("carthage")
    assert (replacement.rating, table.place_of(replacement.name)) == (1, "Tarraco")


def test_a_leader_alone_escapes_an_army_and_cannot_enter_its_hex():
    table = position("Hannibal 5 at Pisae", "Fabius 0 at 2707; 3 at Capua")
    table.order("carthage", "move to 2707")
    assert table.last(Escaped).place == "Roma"
    assert table.refused("carthage", "move alone to Capua").reason == "road_barred"


def test_the_enemys_leaders_and_those_not_serving_take_no_orders():
    table = position("Hannibal 5 at Pisae", "Fabius 3 at Capua")
    assert table.refused("carthage", "move Fabius to Roma").reason == "enemy_leader"
    assert "You have Hannibal" in table.refused("carthage", "move Mago to Roma").text
