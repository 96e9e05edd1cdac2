"""Rules 4, 14 and 15."""

import pytest

from bot.engine.events import Report
from bot.games.punic_wars import control
from bot.games.punic_wars.events import Won
from tests.games.punic_wars.positions import edition, opening, position

ISLANDS = dict.fromkeys(
    ("Lilybaeum", "Messana", "Panormus", "Agrigentum", "Caralis", "Olbia"), "rome"
)


def end_of_year(**arguments):
    return position(turn="rome", **arguments).order("rome", "done", [3] * 3)


def test_a_whole_year_is_two_messages_and_each_half_ends_with_a_report():
    table = opening("second", 3).order(
        "carthage", "move Hannibal to Narbo; raise 2 in Hispania; done"
    )
    table.order("rome", "place consul 1 at Roma; move consul 1 with 2 to Capua; done", [1, 1, 3])
    assert [report.view.title for report in table.all(Report)] == [
        "218 BC · Carthage",
        "218 BC · Rome",
    ]
    assert (table.war.position.year, table.place_of("Scipio")) == (217, "Capua")
    assert table.war.leader("Hannibal").moves == 24


@pytest.mark.parametrize("scenario", ["first", "second", "third"])
def test_each_capital_begins_with_at_least_four_points(scenario):
    table = opening(scenario, 5)
    assert min(table.at("rome", "Roma")[1], table.at("carthage", "Carthago")[1]) >= 4


def test_carthage_begins_the_second_war_with_a_revenue_of_34():
    assert control.revenue(opening("second", 3).war, "carthage") == 34


def test_taking_the_capital_wins_at_once():
    table = position("Hannibal 36 at Roma").order("carthage", "assault; done", [6])
    assert (table.war.winner, table.last(Won).by) == ("carthage", "capital")


@pytest.mark.parametrize(("more", "winner"), [("", None), ("; 1 in Siga", "rome")])
def test_a_revenue_of_80_wins_the_second_war(more, winner):
    conquests = (
        "4 in Numantia; 4 in Tolosa; 2 in Nova Carthago; 2 in Placentia; 1 in Gades; 1 in Narbo; "
        "1 in Scodra"
    )
    assert position(rome=conquests + more).order("carthage", "done", [1, 1]).war.winner == winner


def test_the_islands_must_be_held_alone_for_two_years_running():
    assert end_of_year(scenario="first", holder=ISLANDS).war.position.years_on_islands == {
        "rome": 1
    }
    second_year = {"scenario": "first", "holder": ISLANDS, "years_on_islands": {"rome": 1}}
    assert end_of_year(**second_year).last(Won).by == "islands"
    assert end_of_year(carthage="1 at 3014", **second_year).war.position.years_on_islands == {}


@pytest.mark.parametrize(("rome", "winner"), [("", "carthage"), ("1 in Scodra", "rome")])
def test_after_the_last_year_the_greater_growth_wins_and_carthage_a_tie(rome, winner):
    assert end_of_year(rome=rome, year=201, revolts=["Illyria"]).war.winner == winner


def test_carthage_wins_the_third_war_by_holding_out():
    assert end_of_year(scenario="third", year=146).last(Won).by == "holding out"


def test_an_open_ended_war_goes_on_until_a_peace_is_judged():
    table = end_of_year(rome="1 in Scodra", year=201, options=["open-ended"])
    assert (table.war.winner, table.war.position.year) == (None, 200)
    edition().game.make_peace(table.war, drawn=False)
    assert table.war.winner == "rome"
