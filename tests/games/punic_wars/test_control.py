"""Rule 3."""

from bot.games.punic_wars.events import Captured
from tests.games.punic_wars.positions import dawn, position


def test_a_town_that_nobody_holds_falls_to_an_army_that_stops_there():
    table = position("Hannibal 6 at Emporiae").order("carthage", "move Hannibal to Narbo")
    assert table.holder("Narbo") == "carthage"


def test_marching_through_takes_nothing_and_nor_does_a_leader_alone():
    table = position("Hannibal 6 at Emporiae")
    table.order("carthage", "move to 1505 via Narbo; move alone to Tolosa")
    assert not table.all(Captured)


def test_a_town_that_is_held_has_a_militia_and_must_be_assaulted():
    table = position("Hannibal 9 at Pisae").order("carthage", "move to Arretium")
    assert table.holder("Arretium") == "rome"
    assert "assault Arretium with Hannibal" in table.options


def test_a_captured_town_has_its_militia_at_once_and_cannot_be_walked_into():
    table = position("Hannibal 9 at Arretium", "Fabius 2 at Roma")
    table.order("carthage", "assault; move to Ariminum; done", [6])
    table.order("rome", "move Fabius to Arretium", [1, 1])
    assert table.holder("Arretium") == "carthage"


def test_militia_come_back_unless_besieged():
    table = dawn(3, rome="6 at Gades", militia={"Gades": 0, "Carthago": 1, "Nova Carthago": 0})
    assert table.war.position.militia["Carthago"] == 3 + 2
    assert table.war.position.militia["Nova Carthago"] == 2 + 2
    assert (
        dawn(3, rome="6 at Carthago", militia={"Carthago": 1}).war.position.militia["Carthago"] == 1
    )


def test_a_foreign_region_takes_its_chief_settlement_and_half_its_value_in_troops():
    assert position("3 in Tolosa").controller("Gallia") is None
    assert position("3 in Tolosa; 1 at 1205").controller("Gallia") == "carthage"
    assert position("8 at 1205").controller("Gallia") is None


def test_a_friendly_region_is_lost_only_with_its_chief_settlement():
    assert position("9 in Pisae").controller("Etruria") == "rome"
    assert position("1 in Arretium").controller("Etruria") is None
    assert position("2 in Arretium").controller("Etruria") == "carthage"


def test_an_ally_controls_syracusa_with_no_troops_but_cannot_recruit_there():
    table = position(turn="rome")
    assert table.controller("Syracusa") == "rome"
    assert table.refused("rome", "raise 1 in Syracusa").rule == "3.5"


def test_neutral_syracusa_joins_the_enemy_of_whoever_assaults_it():
    table = position(rome="Claudius 24 at Syracusa", turn="rome", scenario="first")
    table.order("rome", "assault", [3])
    assert "6 × 4 for walls" in table.text
    assert table.controller("Syracusa") == "carthage"


def test_stormed_syracusa_is_an_ally_no_longer():
    table = position("Hannibal 72 at Syracusa").order("carthage", "assault", [6])
    assert table.holder("Syracusa") == "carthage"
    assert not table.war.position.free_syracusa


def test_an_aloof_region_cannot_be_taken():
    table = position(rome="Claudius 9 at Pisae", turn="rome", scenario="first")
    assert table.order("rome", "move to Placentia").holder("Placentia") is None
    assert table.refused("rome", "assault").rule == "3.6"
