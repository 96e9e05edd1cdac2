"""Every legal order can be reached by choices, and no choice is refused."""

import pytest

from bot.engine.choices import path_to
from tests.games import choosing
from tests.games.punic_wars.positions import edition, opening, position


def after(table, draft=""):
    """The choices that follow a draft, by their own drafts."""
    choices = table.war.question.choices(table.war)
    if draft:
        last = path_to(choices, draft)[-1]
        assert last.draft == draft
        choices = last.then()
    return {choice.draft: choice for choice in choices}


def label(table, choice):
    return choosing.label(table.edition, choice)


@pytest.mark.parametrize(("scenario", "messages"), [("first", 80), ("second", 80), ("third", None)])
def test_a_player_who_chooses_at_random_is_never_refused(scenario, messages):
    assert choosing.play_by_choices(edition(scenario), 1, messages).events


@pytest.mark.parametrize("scenario", ["first", "second", "third"])
def test_the_computers_orders_can_be_built(scenario):
    paths = choosing.build_computers_orders(edition(scenario), 1, messages=15)
    assert max(map(len, paths)) == 3


def test_a_campaign_begins_with_who():
    assert list(after(opening("second", 3))) == [
        *("Hannibal", "Hanno", "Hasdrubal", "Mago"),
        *("end campaign", "done", "raise", "build", "disband", "envoys"),
    ]


def test_a_march_is_labelled_with_what_it_will_cost_and_meet():
    table = opening("second", 3)
    march = after(table, "Hannibal")["move Hannibal to Massilia"]
    assert (march.group, march.piece) == ("Massilia", "Hannibal")
    assert march.place == table.war.map.locate("Massilia")
    text = label(table, march)
    moves = table.order("carthage", march.draft).war.leader("Hannibal").moves
    assert text == f"Massilia · {24 - moves} MP · 5 inside"


def test_an_attack_comes_first_with_its_odds():
    table = position("Hannibal 40 at Capua", "1 in Capua")
    first = next(iter(after(table, "Hannibal").values()))
    assert label(table, first) == "Assault · 2:1 · falls 3 in 6"


def test_a_march_has_every_other_number_as_a_variant():
    table = position("Hannibal 2 at Capua; 1 in Roma")
    assert list(after(table, "move Hannibal to Roma")) == [
        f"move Hannibal with {points} to Roma" for points in (1, 0)
    ]


def test_a_road_that_only_more_troops_can_force_asks_how_many():
    table = position("Mago 6 at Gades", "1 at Tarraco")
    table.order("carthage", "move Mago to Tarraco; drop 2 outside")
    table.war.leader("Mago").way_back = table.war.leader("Mago").hex
    assert not after(table, "Mago")["move Mago to Narbo"].complete
    assert list(after(table, "move Mago to Narbo")) == [
        f"move Mago with {points} to Narbo" for points in (6, 5)
    ]


def test_ships_can_go_empty_where_troops_cannot_be_landed():
    table = position("Hanno 4 at Carthago; 2 fleet at Carthago")
    table.war.leader("Hanno").moves = 3
    voyages = [choice for choice in after(table, "Hanno").values() if choice.says == "voyage"]
    assert "sail Hanno with 0 to Lilybaeum" in [voyage.draft for voyage in voyages]
    assert all("empty" in label(table, voyage) for voyage in voyages)


def test_recruits_are_chosen_by_place_and_then_by_number():
    table = position("Hanno 3 at Carthago", treasury={"carthage": 8})
    assert "raise in Utica" in after(table, "raise")
    table.order("carthage", "end campaign")
    assert [label(table, choice) for choice in after(table, "raise in Utica").values()] == [
        "Raise 3 · costs 6, leaves 0",
        "Raise 2 · costs 4, leaves 2",
        "Raise 1 · costs 2, leaves 4",
    ]


def test_an_assault_can_be_repeated_while_the_odds_last():
    table = position("Hannibal 40 at Capua", "1 in Capua")
    repeated = after(table, "assault Capua with Hannibal")
    assert [label(table, choice) for choice in repeated.values()][:2] == [
        "Until it falls",
        "Until it falls, while at 2:1 or more",
    ]
    order = list(repeated)[1]
    assert choosing.build(table.edition, table.war, "carthage", order)[-1].draft == order


def test_a_march_that_an_enemy_would_stop_says_where():
    table = position("Mago 2 at Grumentum", "6 at Rhegium")
    halted = [choice for choice in after(table, "Mago").values() if choice.says == "halted"]
    assert label(table, halted[0]) == "Messana · stopped at Rhegium"
    assert table.order("carthage", halted[0].draft).war.leader("Mago").hex == halted[0].place
