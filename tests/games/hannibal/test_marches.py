"""Rules 8, 9 and 15, and orders as players write them."""

import pytest

from bot.engine.refusals import Ambiguous, NotUnderstood
from bot.games.hannibal.events import Escaped
from tests.games.hannibal.camp import position


def spain():
    return position("Hannibal 6, 2 cavalry, 2 fleets at New Carthage", "Scipio 4 at Pisae")


def test_hannibal_crosses_the_alps_in_a_year_and_elephants_fare_worse():
    table = position("Hannibal 2, 1 elephant at New Carthage")
    table.order("carthage", "move to Cisalpine Gaul", [1, 2, 2])
    assert [(u.kind, u.area) for u in table.units("carthage")] == [("infantry", "Cisalpine Gaul")]
    assert table.leader("Hannibal").points == 0


def test_a_march_beyond_his_points_is_refused_with_the_sums():
    assert "costs 10 AP, and he has 9" in spain().refused("carthage", "move to Mutina").text


def test_units_follow_one_leader_a_turn():
    table = position("Hannibal 4 at Gades; Hanno at Corduba")
    table.order("carthage", "move Hannibal to Corduba; move Hanno to Castulo")
    assert table.at("carthage", "Corduba") == (4, 0, 0)


def test_a_march_stopped_at_its_second_area_goes_no_further_unasked():
    table = position("Hannibal 8 at Pisae", "4 at Rome")
    table.order("carthage", "move to Neapolis via Rome; done").order("rome", "stand")
    assert (table.leader("Hannibal").area, table.asked) == ("Rome", ("carthage", "Campaign"))
    assert [dropped.lines for dropped in table.dropped] == [["done"]]
    assert table.refused("carthage", "move to Capua").reason == "engaged"


def test_a_garrison_that_goes_inside_lets_the_march_go_on():
    table = position("Hannibal 8 at Pisae", "4 at Rome")
    table.order("carthage", "move to Neapolis via Rome").order("rome", "shelter")
    assert (table.leader("Hannibal").area, table.at("rome", "Rome")) == ("Neapolis", (4, 0, 0))


def test_one_answer_at_the_gates_serves_for_the_attack():
    table = position("Hannibal 8 at Samnium", "Fabius 4 at Capua")
    table.order("carthage", "move to Capua; attack").order("rome", "retreat to Rome leaving 1")
    assert (table.at("rome", "Rome"), table.at("rome", "Capua")) == ((3, 0, 0), (0, 1, 0))


@pytest.mark.parametrize(("die", "escapes"), [(4, True), (3, False)])
def test_a_retreat_before_combat_needs_an_equal_total(die, escapes):
    table = position("Hannibal 8, 1 cavalry at Samnium", "Scipio 4 at Samnium")
    table.order("carthage", "attack").order("rome", "retreat to Capua", [die, 1])
    assert table.leader("Scipio").area == ("Capua" if escapes else "Samnium")


def test_a_leader_found_alone_escapes():
    table = position("Hannibal 8 at Cannae", "Varro at Samnium").order(
        "carthage", "move to Samnium"
    )
    assert table.last(Escaped).to == table.leader("Varro").area == "Capua"


@pytest.mark.parametrize(("area", "left"), [("Capua", 8), ("Samnium", 10)])
def test_units_past_eight_go_hungry_in_an_area_not_controlled(area, left):
    table = position(f"Hannibal 10 at {area}").order("carthage", "done", [1, 1])
    assert len(table.units("carthage")) == left


@pytest.mark.parametrize(
    "typed",
    [
        "move Hannibal to “Saguntum”",
        "move Hannibal to “Saguntum",
        "MARCH hannibal TO Sagun",
        "Hannibal to Saguntum.",
        "```\nmove Hannibal to Saguntum\n```",
        "- move Hannibal with all to Saguntum",
        "move Hannibal to Castulo; move to Saguntum via Nova Carthago",
    ],
)
def test_ways_of_writing_a_march(typed):
    assert spain().order("carthage", typed).at("carthage", "Saguntum") == (8, 0, 0)


def test_an_ambiguous_name_gets_the_candidates():
    refusal = spain().refused("carthage", "move Hannibal to Ma")
    assert isinstance(refusal, Ambiguous)
    assert all(name in refusal.text for name in ("Massilia", "Macedon"))


def test_a_misspelling_gets_a_suggestion():
    assert "Saguntum" in spain().refused("carthage", "move Hannibal to Sagumtum").text


@pytest.mark.parametrize(
    "typed",
    [
        "move Hannibal to Saguntum attack",
        "move Hannibal to Saguntum move Hannibal to Tarraco",
        "move Hannibal to Saguntum to Tarraco",
        "move Hannibal with -3 to Saguntum",
        "move Hannibal with 4",
    ],
)
def test_a_garbled_line_is_refused_whole(typed):
    assert isinstance(spain().refused("carthage", typed), NotUnderstood)


@pytest.mark.parametrize(
    "order",
    [
        "move Hannibal with 2 veteran infantry, half cavalry to Rhone via Narbo",
        "move Hannibal alone to Gades",
        "move Hannibal to Gades leaving 2 allied",
        "move 3 from Rome to Capua",
        "sail Hannibal with 5, 2 fleets to Iol",
        "assault Capua with Hannibal 3 times",
        "attack fleet at Utica",
        "recruit 2 infantry at Gades, New Carthage",
        "keep Fabius, Nero",
        "place Varro at Capua",
        "intercept from Lilybaeum",
        "retreat to Rome leaving 2",
        "deploy left 2 cavalry and 1 infantry, center rest, reserve 1 national, break 8",
    ],
)
def test_an_order_prints_as_it_was_read(order):
    table = spain()
    assert str(table.edition.game.parse(table.war, "carthage", order)) == order
