"""Rules 1.2 and 1.3: messages of several orders, and words that depend on the position."""

import pytest

from bot.games.punic_wars.events import Fought
from tests.games.punic_wars.positions import opening, position

HOLDS, FALLS = 1, 6


def before_capua():
    return position("Hannibal 20 at Beneventum", "1 in Capua")


def test_what_counts_on_a_citys_fall_is_handed_back_if_it_holds():
    table = before_capua()
    table.order("carthage", "Hannibal to Capua; assault; drop 2; Hannibal to Arretium", [HOLDS])
    assert [(drop.why, len(drop.lines)) for drop in table.dropped] == [("thwarted", 2)]
    assert table.place_of("Hannibal") == "Capua"


def test_it_all_runs_if_the_city_falls():
    table = before_capua()
    table.order("carthage", "Hannibal to Capua; assault; drop 2; Hannibal to Arretium", [FALLS])
    assert (table.at("carthage", "Capua"), table.place_of("Hannibal")) == ((0, 2, 0), "Arretium")


@pytest.mark.parametrize("words", ["assault until it falls", "assault; again", "assault; assault"])
@pytest.mark.parametrize("dice", [[FALLS], [HOLDS, FALLS]])
def test_an_assault_is_repeated_only_while_the_city_holds(words, dice):
    table = before_capua().order("carthage", f"Hannibal to Capua; {words}; drop 2", dice)
    assert (len(table.all(Fought)), table.at("carthage", "Capua")[1]) == (len(dice), 2)
    assert not table.dropped


def test_again_continues_the_last_fight():
    table = before_capua()
    assert "has made none" in table.refused("carthage", "again").text
    table.order("carthage", "Hannibal to Capua; assault", [HOLDS]).order("carthage", "again", [6])
    assert table.holder("Capua") == "carthage"


def test_a_march_and_an_attack_that_cost_too_much_are_refused_before_the_alps_are_rolled():
    refusal = opening("second", 3).refused("carthage", "Hannibal to Pisae; attack")
    assert (refusal.reason, refusal.line[0]) == ("no_moves_left", 2)


def test_a_garrison_is_left_by_whoever_is_there():
    table = position("Hannibal 9 at Gades; Hanno 5 at Utica")
    table.order("carthage", "garrison Utica with 2; leave 3 in Gades")
    assert (table.at("carthage", "Utica"), table.at("carthage", "Gades")) == ((3, 2, 0), (6, 3, 0))
    assert table.refused("carthage", "leave 1 in Zama").reason == "no_leader"


def test_those_whom_a_march_leaves_go_inside():
    table = position("Hanno 5 at Utica").order("carthage", "Hanno to Zama leaving 2")
    assert (table.at("carthage", "Utica"), table.at("carthage", "Zama")) == ((0, 2, 0), (3, 0, 0))


def test_besiege_marches_the_only_leader_who_can_and_then_tells_how_the_siege_stands():
    table = position("Hannibal 9 at Beneventum; Hanno 5 at Utica", "1 in Capua")
    assert table.order("carthage", "besiege Capua").place_of("Hannibal") == "Capua"
    table.order("carthage", "Hanno to Zama").order("carthage", "besiege Capua")
    assert "The 9 outside Capua besiege the 5 within" in table.text
    assert "Utica is yours" in table.refused("carthage", "besiege Utica").text


def test_the_fleet_is_sent_from_a_port_by_the_leader_there():
    table = position("Hanno 4 at Carthago; 2 fleet at Carthago; Mago 3 at Gades")
    table.order("carthage", "send the fleet from Carthago to Utica", [6])
    assert (table.at("carthage", "Utica"), table.place_of("Hanno")) == ((0, 0, 2), "Utica")


@pytest.mark.parametrize("words", ["Utica", "to Utica", "Hanno back to Utica", "retreat to Utica"])
@pytest.mark.parametrize(("at", "then"), [("Carthago", (3, 0, 0)), ("Utica", (0, 3, 0))])
def test_a_place_answers_where_to_retreat(words, at, then):
    table = position(f"Hanno 6 at {at}", f"Scipio 12 at {at}", turn="rome")
    table.order("rome", "attack").order("carthage", "stand", [3])
    assert table.asked == ("carthage", "Retreat")
    assert table.order("carthage", words).at("carthage", "Utica") == then


def test_a_question_names_the_enemys_leader_for_standing_orders():
    table = position("Hannibal 9 at Capua; Mago 0 at Capua", "Varro 6 at Capua")
    table.order("carthage", "attack with Hannibal")
    assert table.war.question.situation(table.war).leaders == ("Varro", "Hannibal")
    table = position("Hanno 4 at Carthago; 2 fleet at Carthago", "4 fleet at Lilybaeum")
    table.order("carthage", "sail to Lilybaeum")
    assert table.war.question.situation(table.war).leaders == ("Hanno",)
