"""Rules 10 to 13: deployments, battles and sieges."""

import pytest

from bot.games.hannibal.events import Assaulted, BattleEnded, Deployed, RoundFought, Trapped
from bot.games.hannibal.sieges import Storm
from tests.games.hannibal.camp import BRITTLE, IN_LINE, first_edition, position

CANNAE = (
    "Hannibal 3 veteran, 5 allied, 2 veteran cavalry, 3 allied cavalry at Cannae",
    "Varro 8, 8 recruit, 3 cavalry at Cannae",
)
AS_IT_WAS = "deploy left 3 cavalry and 1 infantry, right 2 cavalry and 1 infantry, center rest"
VARRO = "deploy left 2 cavalry, right 1 cavalry, center rest, reserve 4 infantry"


def cannae(hannibal, battles):
    """Hannibal's share of the victories."""
    tables = (position(*CANNAE, turn="rome", seed=seed) for seed in range(battles))
    ends = [table.fight(hannibal, VARRO).last(BattleEnded) for table in tables]
    return sum(end.winner.force.side == "carthage" for end in ends) / battles


def test_cannae_is_won_on_the_flanks():
    as_it_was, in_the_center = cannae(AS_IT_WAS, 100), cannae(IN_LINE, 100)
    assert as_it_was > 0.5
    assert in_the_center < as_it_was - 0.2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("left 2 cavalry, center 5 infantry", "left_out"),
        ("left 2 cavalry, right 1 cavalry, center rest", "too_few_units"),
        ("left cavalry, right cavalry, center rest", "deployed_twice"),
        ("left 2 infantry, center rest", "crowded_flank"),
        ("center 2 infantry, reserve rest", "thin_center"),
        ("reserve rest", "empty_center"),
        ("center rest, break 0", "break_too_soon"),
    ],
)
def test_a_bad_deployment_is_refused(line, reason):
    table = position("Hannibal 6, 2 cavalry at Samnium", "Varro 4 at Samnium")
    table.order("carthage", "attack").order("rome", "stand")
    assert table.refused("carthage", f"deploy {line}").reason == reason


@pytest.mark.parametrize("sides", [("rome", "carthage"), ("carthage", "rome")])
def test_either_side_may_deploy_first_and_the_position_holds_neither(sides):
    table = position("Hannibal 6, 2 cavalry at Samnium", "Varro 4 at Samnium")
    before = table.order("carthage", "attack").order("rome", "stand").war.save()
    assert table.order(sides[0], BRITTLE).war.save() == before
    assert len(table.order(sides[1], "deploy").all(Deployed)) == 2


def test_the_better_leaders_flank_strikes_first_and_then_rides_round():
    table = position("Mago 2, 1 cavalry at Samnium", "Varro 2, 1 cavalry at Samnium")
    left, right = (f"{IN_LINE}, {flank} cavalry" for flank in ("left", "right"))
    table.fight(left, right, [5, 1])
    first = table.all(RoundFought)[0]
    assert [volley.side for volley in first.flanks] == ["carthage"]
    assert len(first.center[0].faces) == 2 + 2 + 1  # His center, the riders, and his factor.


def test_units_hit_by_grade_and_only_twice_the_enemys_center_can_fight():
    table = position("Hanno 1 veteran, 1, 4 recruit at Samnium", "Varro 2 at Samnium")
    assert table.fight(IN_LINE, IN_LINE).all(RoundFought)[0].center[0].needs == [4, 5, 6, 6]


def test_elephants_fight_cavalry_as_veterans():
    table = position("Hanno 2 recruit elephants at Samnium", "Varro 2 cavalry at Samnium")
    assert table.fight(IN_LINE, IN_LINE).all(RoundFought)[0].center[0].needs == [4, 4]


def test_hits_fall_on_the_lowest_grade_first():
    table = position("Hanno 3 at Samnium", "Varro 1 veteran, 1, 1 recruit at Samnium")
    table.fight(IN_LINE, IN_LINE, [5, 5, 5, 1, 1, 1, 2, 2, 4])
    blows = table.all(RoundFought)[0].center[0].blows
    assert [(blow.grade, blow.fate) for blow in blows] == [
        ("recruit", "destroyed"),
        ("regular", "fled"),
        ("veteran", "stands"),
    ]


@pytest.mark.parametrize(("legions", "fates"), [("4", "relieved"), ("4 allied", "fled")])
def test_rome_relieves_one_legion_a_round(legions, fates):
    table = position("Hanno 2 at Samnium", f"Varro {legions} at Samnium")
    table.fight(IN_LINE, "deploy charge, center 2, reserve 2", [6, 6, 1, 1, 3, 3])
    first, second, *_ = table.all(RoundFought)
    assert [blow.fate for blow in first.center[0].blows] == [fates, "fled"]
    assert len(second.center[1].faces) == 2, "the reserve has restored the center"


def test_if_both_break_the_attacker_is_beaten_and_does_no_more():
    table = position("Hanno 3 at Samnium", "Varro 3 at Samnium")
    table.fight(BRITTLE, BRITTLE, [6, 1, 1, 6, 1, 1, 1, 1, 6, 6])
    assert table.order("carthage", "retreat to Cannae").leader("Hanno").points == 0


def test_a_great_victory_sways_diplomacy_and_a_beaten_leader_may_die():
    table = position("Hanno 5 at Samnium", "Varro 5 at Samnium")
    table.fight(IN_LINE, BRITTLE, [6, *[1] * 9, 1, 1, 2])
    assert (table.war.position.sway, table.war.position.dead) == (1, ["Varro"])


def test_a_loser_with_nowhere_to_go_is_destroyed():
    table = position("Hanno 2 at Caralis", "Varro 3 at Caralis", holder={"Caralis": "carthage"})
    table.fight(IN_LINE, BRITTLE, [6, 1, 1, 1, 1, 1])
    assert table.last(Trapped).force.side == "rome"
    assert not table.units("rome")


def test_the_disorganized_recover_when_their_next_turn_ends():
    table = position("Hanno 2 at Samnium", "Varro 2 at Samnium")
    table.fight(IN_LINE, BRITTLE, [6, 1, 1, 1, 3, 1, 1, 6, 6]).order("rome", "retreat to Capua")
    table.order("carthage", "done")
    assert any(unit.disorganized for unit in table.units("rome"))
    assert not any(unit.disorganized for unit in table.order("rome", "recruit; done").units("rome"))


@pytest.mark.parametrize(("city", "militia"), [("Mutina", 1), ("Capua", 3), ("Rome", 6)])
def test_an_assault_needs_more_units_than_garrison_and_militia(city, militia):
    few, enough = (position(f"Hanno {militia + n} at {city}", f"1 in {city}") for n in (1, 2))
    assert few.refused("carthage", "assault").reason == "too_few_to_assault"
    assert enough.order("carthage", "assault").last(Assaulted).militia == militia


def test_walls_steady_the_defenders_but_none_flees():
    table = position("Hanno 8 at Capua").order(
        "carthage", "assault", [6] * 3 + [1] * 10 + [1, 3, 4]
    )
    fates = [blow.fate for blow in table.last(Assaulted).volleys[0].blows]
    assert fates == ["destroyed", "destroyed", "stands"]


def test_a_city_is_assaulted_three_times_a_turn():
    table = position("Hanno 8 at Capua").order("carthage", "assault 3 times", [1] * 42)
    assert table.refused("carthage", "assault").reason == "assaulted_enough"


@pytest.mark.parametrize(
    ("orders", "lost"), [("done", {"Capua": 1}), ("move to Samnium; done", {})]
)
def test_militia_stay_lost_only_while_the_blockade_lasts(orders, lost):
    table = position("Hanno 8 at Capua", militia_lost={"Capua": 1}).order("carthage", orders)
    assert table.war.position.militia_lost == lost


def test_the_walls_add_dice_and_expose_the_besiegers():
    table = position("Hanno 8 at Capua").order("carthage", "assault", [1] * 8 + [4] + [1] * 4 + [2])
    _, back = table.last(Assaulted).volleys
    assert back.needs == [4, 4, 6, 6, 6]
    assert [(blow.bonus, blow.fate) for blow in back.blows] == [(0, "destroyed")]


def test_a_capitals_last_militiaman_does_not_survive_three_assaults_by_nine():
    table = position("Hanno 9 at Rome", militia_lost={"Rome": 5})
    assert Storm("Hanno", 3).brief(table.war).falls == 100
    assert Storm("Hanno", 3).brief(first_edition(table).war).falls < 60


def test_occupying_a_city_leaves_no_time_to_take_five():
    table = position("Hannibal 10 at Mutina; Mago at Mutina")
    table.order("carthage", "assault with Hannibal", [6] * 13 + [1] * 15)
    assert table.holder("Mutina") == "carthage"
    assert (table.leader("Hannibal").points, table.leader("Mago").points) == (9 - 1 - 2, 7 - 2)
