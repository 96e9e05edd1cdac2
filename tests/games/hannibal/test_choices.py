"""Every legal order can be reached by tapping, and nothing that is offered is refused."""

import pytest

from bot.engine.choices import path_to
from tests.games.choosing import build, build_computers_orders, label, play_by_choices
from tests.games.hannibal.camp import BOX, position


def after(table, draft=""):
    """What may follow a draft: each further draft, with its label."""
    choices = table.war.question.choices(table.war)
    if draft:
        choices = path_to(choices, draft)[-1].then()
    return {choice.draft: label(table.edition, choice) for choice in choices}


def test_a_player_who_chooses_at_random_is_never_refused():
    assert play_by_choices(BOX.edition("invasion"), seed=1, messages=80).position.year < 218


def test_the_computers_orders_can_be_built():
    assert len(build_computers_orders(BOX.edition("invasion"), seed=2, messages=30)) >= 30


def test_a_leader_is_offered_the_enemy_first_with_cost_and_odds():
    table = position("Hannibal 9 at Capua", "Varro 8 at Cannae")
    assert list(after(table)) == ["Hannibal", "done", "envoys"]
    offered = list(after(table, "Hannibal").items())
    assert offered[0] == ("assault Capua with Hannibal 3 times", "Assault Capua 3 times · 93%")
    assert offered[3][0] == "move Hannibal to Cannae"
    assert offered[3][1].startswith("Cannae · 2 AP · 8 foes, ")
    assert after(table, "move Hannibal") == after(table, "Hannibal")


def test_an_army_that_does_not_fit_its_ships_is_asked_how_many_sail():
    table = position(rome="Scipio 8, 2 fleets at Pisae", turn="rome")
    assert next(iter(after(table, "sail Scipio to Genua"))) == "sail Scipio with 6 to Genua"


def test_a_leader_under_roman_impetuosity_is_offered_only_his_duty():
    table = position("Mago 4 at Cannae", "Varro 8 at Capua", turn="rome", omen="impetuosity")
    assert "done" not in after(table)
    assert list(after(table, "Varro")) == ["move Varro to Cannae"]


@pytest.mark.parametrize(
    "order",
    [
        "move Hannibal with 5 to Rome via Asculum, Ariminum, Arretium",
        "move Hannibal to Tarentum leaving all elephants",
        "move Hannibal alone to Lucania",
        "move Hannibal to Tarentum leaving 3 infantry, 1 elephant",
        "leave 3 in Cannae",
        "move 2 from Utica to Zama",
        "sail 1 fleet from Carthage to Gades",
        "sail from Carthage to Utica via Lilybaeum",
        "sail Hanno with 2, 1 fleet to Utica",
    ],
)
def test_orders_that_the_computer_seldom_gives_can_be_built(order):
    carthage = "Hannibal 8, 1 elephant at Cannae; 3 at Utica; Hanno 4, 2 fleets at Carthage"
    table = position(carthage)
    assert build(table.edition, table.war, "carthage", order)


def test_any_mixture_of_grades_can_be_left():
    table = position("Hannibal 3 at Cannae")
    veteran, recruit, _ = table.war.army("carthage", "Cannae")
    veteran.grade, recruit.grade = "veteran", "recruit"
    march = "move Hannibal to Lucania leaving"
    assert after(table, march)[f"{march} 1 veteran infantry"] == "Leave 1 veteran infantry"
    assert f"{march} 1 veteran infantry, 1 recruit infantry" in after(
        table, f"{march} 1 veteran infantry"
    )


def test_a_leader_can_pick_up_some_of_those_whom_he_finds():
    table = position("Hannibal 4 at Gades; 3 at Corduba")
    assert "pick up with Hannibal" not in after(table, "Hannibal")
    table.order("carthage", "move Hannibal to Corduba")
    assert (
        after(table, "pick up with Hannibal")["pick up 1 with Hannibal"] == "Pick up 1, to lead 5"
    )


def test_a_march_through_a_neutral_says_so():
    table = position("Hannibal 4 at Apollonia")
    ways = after(table, "move Hannibal to Naupactus")
    assert ways["move Hannibal to Naupactus via Pella"].endswith("invades")
    table = position("Hannibal 4 at Tarraco")
    del table.war.position.holder["Emporiae"]
    beyond = [label for label in after(table, "Hannibal").values() if "invades Emporiae" in label]
    assert beyond
    assert build(table.edition, table.war, "carthage", "move Hannibal to Rhone via Emporiae")
