"""Rules 1.2 and 1.3: orders as players type them, and slips that must cost nothing."""

import pytest

from bot.engine.runner import read
from bot.games.hannibal.events import Deployed
from tests.games.hannibal.camp import dawn, position

SERVING = "Scipio 4 at Pisae; Nero 4 at Capua; Varro 4 at Cannae"


def election(year=215, rome=SERVING):
    return dawn(rome=rome, turn="rome", year=year)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("besiege Capua", "move to Capua"),
        ("march on Rome without 2", "move to Rome leaving 2"),
        ("move utica to carthage", "move from Utica to Carthage"),
        ("leave 2 in Arretium", "drop 2 at Arretium"),
        ("garrison Arretium with 2", "drop 2 at Arretium"),
        ("Hannibal leaves 1 cavalry", "drop 1 cavalry with Hannibal"),
        (
            "Hannibal to Rome, leaving 2 in Samnium",
            "move Hannibal from Samnium to Rome leaving 2",
        ),
        ("Hannibal back to Carthago", "move Hannibal to Carthage"),
        ("on to Capua", "move to Capua"),
        ("assault until it falls", "assault until it falls"),
        ("storm Capua till the city falls", "assault Capua until it falls"),
        ("raise 1 Utica", "recruit 1 at Utica"),
        ("send the fleet from Pisae to Lilybaeum", "sail all fleets from Pisae to Lilybaeum"),
        ("storm it again", "assault"),
        ("fall back to Tarraco", "retreat to Tarraco"),
        ("retreat Tarraco", "retreat to Tarraco"),
        ("Hannibal intercepts", "intercept with Hannibal"),
        ("intercept Varro", "intercept"),
        ("deploy all middle", "deploy center all"),
        ("deploy 2 cav left and rest center", "deploy left 2 cavalry, center rest"),
        ("flanks 3 horse, center rest", "deploy left 2 cavalry, center rest, right 1 cavalry"),
    ],
)
def test_other_words_for_an_order(typed, meant):
    table = position("Hannibal 8 at Samnium", "Varro 8 at Rome")
    assert str(table.edition.game.parse(table.war, "carthage", typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "deploy cavalry on the flanks, infantry in the center",
        "deploy left 2 cavalry\nright 1 cavalry\ncenter rest",
    ],
)
def test_ways_of_writing_a_deployment(typed):
    def deployed(line):
        table = position("Hannibal 6, 3 cavalry at Cannae", "Varro 8 at Cannae")
        return table.fight(line).all(Deployed)

    assert deployed(typed) == deployed("deploy left 2 cavalry, right 1 cavalry, center rest")


def test_one_verb_serves_a_list_of_recruits():
    table = dawn(3, 3, 3)
    lines = read(table.edition.game, table.war, "carthage", "Recruit 1 cav and two infantry")
    assert [str(line.order) for line in lines] == ["recruit 1 cavalry", "recruit 2 infantry"]


def test_two_deployments_of_one_sector_are_not_joined():
    table = position("Hannibal 6 at Cannae", "Varro 8 at Cannae")
    refusal = table.refused("carthage", "attack; deploy center 5; deploy center rest")
    assert refusal.reason == "one_secret_at_a_time"


@pytest.mark.parametrize("typed", ["keep Nero; keep Varro", "Nero Varro"])
def test_both_leaders_that_are_named_are_kept(typed):
    table = election().order("rome", typed, [4, 4])
    assert {"Nero", "Varro"} < {leader.name for leader in table.war.leaders("rome")}


def test_keeping_a_leader_who_has_just_come_wastes_no_place():
    table = election(217, f"{SERVING}; Fabius at Rome")
    assert table.refused("rome", "keep Fabius, Nero").reason == "stays_anyway"


@pytest.mark.parametrize("typed", ["Cannae", "Manlius to Cannae", "put Manlius in Cannae"])
def test_ways_of_placing_a_consul(typed):
    table = election().order("rome", "keep Nero, Varro", [4, 4]).order("rome", typed)
    assert table.leader("Manlius").area == "Cannae"


@pytest.mark.parametrize("stray", ["let pass", "stand", "done"])
def test_a_stray_answer_passes_over_no_question(stray):
    assert election().refused("rome", stray).reason == "not_now"
    assert dawn(3, 3, 3).refused("carthage", stray).reason == "not_now"


@pytest.mark.parametrize(("typed", "dice"), [("no", 0), ("yes", 2)])
def test_yes_or_no_answers_whether_to_intercept(typed, dice):
    table = position("Hannibal 8 at Samnium", "Varro 8 at Capua")
    table.order("carthage", "move to Rome").order("rome", typed)
    assert len(table.war.dice.rolls) == dice
