"""Rule 10."""

import pytest

from bot.games.punic_wars.events import AttritionRolled, Drowned, Fought, InterceptionRolled, Sailed
from tests.games.punic_wars.positions import position

CONVOY = "Hanno 10 at Carthago; 4 fleet at Carthago"


def sighted(rome="4 fleet at Lilybaeum"):
    return position(CONVOY, rome).order("carthage", "sail to Lilybaeum")


def test_a_fleet_point_carries_two():
    table = position(CONVOY)
    assert table.refused("carthage", "sail with 9 to Lilybaeum").reason == "no_room"
    table.order("carthage", "sail to Lilybaeum", [6])
    assert (table.at("carthage", "Lilybaeum"), table.at("carthage", "Carthago")) == (
        (8, 0, 4),
        (2, 0, 0),
    )


@pytest.mark.parametrize(("aboard", "handling"), [("with 2 and 1 fleet", 4), ("alone", 0)])
def test_three_hexes_cost_one_and_embarking_and_landing_two_each(aboard, handling):
    sailed = position(CONVOY).order("carthage", f"sail {aboard} to Siga", [6]).last(Sailed)
    assert sailed.cost == -(-(len(sailed.path) - 1) // 3) + handling


def test_a_voyage_needs_ships_and_ends_on_a_coast():
    assert position("Hanno 2 at Carthago").refused("carthage", "sail to Siga").rule == "10.1"
    assert position(CONVOY).refused("carthage", "sail to Numantia").reason == "not_a_coast"


@pytest.mark.parametrize(
    ("course", "peril"),
    [("Lilybaeum", 3), ("Olbia via 2413, 2411", 0), ("Roma via 2513, 2710", -1)],
)
def test_a_voyage_adds_the_rating_and_its_peril(course, peril):
    table = position(CONVOY).order("carthage", f"sail to {course}", [6])
    assert table.last(AttritionRolled).roll.total == 6 + 1 + peril


def test_troops_who_no_longer_fit_drown_so_spare_ships_help():
    table = position(CONVOY).order("carthage", "sail to Lilybaeum", [1])
    assert (table.at("carthage", "Lilybaeum"), table.last(Drowned).points) == ((6, 0, 3), 2)
    assert not position(CONVOY).order("carthage", "sail with 6 to Lilybaeum", [1]).all(Drowned)


@pytest.mark.parametrize(
    ("blockade", "landed"), [("", (0, 8, 4)), ("; 1 fleet at Utica", (8, 0, 4))]
)
def test_troops_land_inside_an_invested_port_unless_it_is_blockaded(blockade, landed):
    table = position(CONVOY, f"9 at Utica{blockade}").order("carthage", "sail to Utica", [6])
    assert table.at("carthage", "Utica") == landed


def test_troops_who_land_beside_the_enemy_cannot_march_on():
    table = position(CONVOY, "4 at Lilybaeum").order("carthage", "sail to Lilybaeum", [6])
    assert table.refused("carthage", "move to Panormus").reason == "on_the_beach"


@pytest.mark.parametrize("fleet", ["9 fleet at Roma", "1 fleet at Lilybaeum"])
def test_a_fleet_that_is_too_far_or_too_weak_is_not_asked(fleet):
    table = position(CONVOY, fleet).order("carthage", "sail to Lilybaeum", [6])
    assert table.asked == ("carthage", "Campaign")


def test_the_course_keeps_clear_of_a_fleet_that_could_intercept():
    table = position(CONVOY, "9 fleet at Lilybaeum").order("carthage", "sail to Syracusa", [6])
    assert (table.asked, table.place_of("Hanno")) == (("carthage", "Campaign"), "Syracusa")


@pytest.mark.parametrize(
    ("admiral", "face", "caught"), [("", 3, False), ("", 4, True), ("Fabius ", 2, True)]
)
def test_interception_needs_four_with_the_rating(admiral, face, caught):
    table = sighted(f"{admiral}4 fleet at Lilybaeum").order("rome", "intercept", [face, 4, 6])
    assert table.last(InterceptionRolled).succeeds == bool(table.all(Fought)) == caught


def test_a_beaten_convoy_drowns_troops_and_runs_for_a_friendly_port():
    table = sighted("8 fleet at Lilybaeum").order("rome", "intercept", [6, 6, 6])
    port = table.place_of("Hanno")
    assert (table.last(Drowned).points, table.holder(port)) == (4, "carthage")
    assert table.at("rome", "Lilybaeum") == (0, 0, 7)


def test_a_fleet_beaten_in_its_own_hex_goes_to_another_port():
    table = position("Hannibal 4 fleet at Lilybaeum", "4 fleet at Lilybaeum")
    table.order("carthage", "attack fleet", [2])
    assert table.at("rome", "Panormus") == (0, 0, 3)


def test_a_fleet_leaves_a_port_that_falls():
    table = position("Hannibal 20 at Lilybaeum", "4 fleet at Lilybaeum")
    assert table.order("carthage", "assault", [6]).at("rome", "Panormus") == (0, 0, 4)


def test_a_leader_whose_fleet_is_sunk_meets_his_fate():
    table = sighted("36 fleet at Lilybaeum").order("rome", "intercept", [6, 6, 1])
    assert (table.war.position.fallen, table.war.position.losses["carthage"]) == (["Hanno"], 12)


def test_a_march_that_is_too_far_suggests_the_fleet():
    table = position(rome="Nero 4 at Lilybaeum; 2 fleet at Lilybaeum", turn="rome")
    assert "`sail Nero to Carthago`" in table.refused("rome", "move Nero to Carthago").text
