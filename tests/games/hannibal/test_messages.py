"""Rule 1.3: several orders in one message, and what becomes of the rest when one falls short."""

import pytest

from bot.dice.readings import FIRST_READING
from bot.dice.rolls import DieNeeded
from bot.engine.runner import Runner, read
from bot.games.hannibal.events import Assaulted
from tests.games.choosing import seeded_dice
from tests.games.hannibal.camp import dawn, position

MISSES = [1] * 80
FALLS = [6] * 12 + [1] * 14


def before_capua():
    return position("Hannibal 12 at Capua")


def before_a_weak_capua():
    return position("Hannibal 12 at Capua", militia_lost={"Capua": 2})


@pytest.mark.parametrize(
    ("journey", "fight"),
    [("Hannibal to Cisalpine Gaul", "attack"), ("sail Mago to Lilybaeum", "assault")],
)
def test_a_journey_and_a_fight_that_cost_too_much_are_refused_before_any_die(journey, fight):
    table = position("Hannibal 14 at Rhone; Mago 9, 3 fleets at Carthage", "2 at Cisalpine Gaul")
    table.leader("Hannibal").points = table.leader("Mago").points = 4
    table.dice = [6]
    refusal = table.refused("carthage", f"{journey}; {fight}")
    assert (refusal.reason, refusal.line, table.dice) == ("too_few_points", (2, fight), [6])


def test_a_line_that_good_dice_would_pay_for_is_not_refused():
    table = before_a_weak_capua()
    table.leader("Hannibal").points = 4
    table.order("carthage", "assault 3 times; move to Samnium", FALLS)
    assert table.leader("Hannibal").area == "Samnium"


def test_the_rest_is_handed_back_if_the_city_holds():
    table = before_capua().order("carthage", "assault; drop 2; Hannibal to Arretium", MISSES)
    assert [(drop.why, drop.lines) for drop in table.dropped] == [
        ("thwarted", ["drop 2", "move Hannibal to Arretium"])
    ]


def test_in_an_old_ledger_the_rest_ran_though_the_city_held():
    table = before_capua()
    war = table.war
    war.reading, war.dice = FIRST_READING, seeded_dice(1)
    Runner(table.edition.game, war).submit("carthage", "assault; Hannibal to Samnium")
    assert (table.holder("Capua"), table.leader("Hannibal").area) == ("rome", "Samnium")


def test_the_turn_still_ends_if_the_city_holds():
    assert before_capua().order("carthage", "assault; done", MISSES).war.side == "rome"


@pytest.mark.parametrize("typed", ["assault until it falls", "assault; again; again; again"])
def test_assaults_go_on_for_as_long_as_the_rules_allow(typed):
    table = before_capua().order("carthage", typed, MISSES)
    assert (len(table.all(Assaulted)), table.dropped) == (3, [])


@pytest.mark.parametrize("typed", ["assault until it falls", "assault; again; again"])
def test_assaults_stop_when_the_city_falls_and_the_rest_is_played(typed):
    table = before_a_weak_capua()
    table.order(
        "carthage",
        f"{typed}; leave 2; on to Samnium",
        MISSES[:14] + FALLS,
    )
    assert (len(table.all(Assaulted)), table.holder("Capua")) == (2, "carthage")
    assert (table.at("carthage", "Capua"), table.dropped) == ((2, 0, 0), [])


def test_again_in_a_new_message_repeats_the_assault():
    table = before_capua()
    assert table.refused("carthage", "again").reason == "nothing_to_repeat"
    table.order("carthage", "assault", MISSES).order("carthage", "again")
    assert len(table.all(Assaulted)) == 2


def test_a_leader_picks_up_some_on_his_way():
    table = position("Hannibal 8 at New Carthage; 5 at Saguntum")
    table.order("carthage", "Hannibal to Saguntum, pick up 3, then on to Tarraco")
    assert [table.at("carthage", area)[0] for area in ("Saguntum", "Tarraco")] == [2, 11]


@pytest.mark.parametrize(
    "typed",
    [
        "leave 2 in Arretium; Varro to Rome",
        "Varro to Rome; garrison Arretium with 2",
        "Varro to Rome, leave 2 in Arretium",
        "drop 5; pick up 6; to Rome",
    ],
)
def test_ways_of_leaving_a_garrison(typed):
    table = position(rome="Varro 8 at Arretium", turn="rome").order("rome", typed)
    assert [table.at("rome", area)[0] for area in ("Arretium", "Rome")] == [2, 6]


def test_dropping_every_unit_does_not_free_a_leader_who_has_met_the_enemy():
    table = position("Hannibal 8 at Cannae", "Varro 8 at Samnium").order("carthage", "to Samnium")
    assert table.refused("carthage", "drop all").reason == "engaged"


def test_a_comma_before_leave_still_means_where_the_march_begins():
    table = position("Hannibal 8 at Cannae")
    lines = read(table.edition.game, table.war, "carthage", "move to Capua, leave 2, assault")
    assert [str(line.order) for line in lines] == ["move to Capua leaving 2", "assault"]


def test_a_list_of_recruits_needs_no_preposition_but_keeps_to_the_rule():
    table = dawn(3, 3, 6)
    assert table.refused("carthage", "raise 2 Utica, 2 Gades").reason == "one_to_a_city"
    assert table.order("carthage", "raise 1 Utica, 1 Gades").at("carthage", "Gades") == (1, 0, 0)


@pytest.mark.parametrize("typed", ["Capua", "to Capua", "back to Capua"])
def test_a_place_answers_where_to_retreat(typed):
    table = position("Hannibal 8 at Samnium", "Fabius 4 at Samnium").order("carthage", "attack")
    assert table.order("rome", typed).leader("Fabius").area == "Capua"


def test_a_consul_with_only_rome_to_go_to_is_not_asked():
    assert dawn(turn="rome", year=215).asked == ("rome", "Recruitment")


def test_assaults_are_quoted_for_as_many_as_could_be_made():
    def quoted(typed, points):
        table = before_capua()
        table.leader("Hannibal").points = points
        war = table.edition.game.copy(table.war)
        with pytest.raises(DieNeeded):
            Runner(table.edition.game, war).submit("carthage", typed)
        return war.running.brief(war).falls

    assert quoted("assault until it falls", 6) == quoted("assault 3 times", 6)
    assert quoted("assault 3 times", 6) > quoted("assault 3 times", 1) == quoted("assault", 6)


def test_an_assault_that_names_nobody_is_for_the_only_leader_who_could_make_one():
    table = position("Hannibal 12 at Capua; Mago 2 at Carthage")
    assert table.order("carthage", "assault", MISSES).last(Assaulted)
    table = position("Hannibal 12 at Capua; Mago 9 at Lilybaeum")
    assert table.refused("carthage", "assault").reason == "which_leader"


def test_a_leader_s_beaten_units_are_still_listed_with_him():
    table = position("Hannibal 5 at Capua; Mago 2 at Carthage")
    for unit in table.war.army("carthage", "Capua"):
        unit.spent = True
    assert "at Capua · 5 beaten units" in table.order("carthage", "Mago to Utica", MISSES).text
