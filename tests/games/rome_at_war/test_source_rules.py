"""The designer's rulings, S1 to S23."""

import pytest

from bot.games.rome_at_war import victory
from bot.games.rome_at_war.data import Ratings
from bot.games.rome_at_war.events import (
    Closed,
    CommandRolled,
    CounterCharged,
    Declared,
    Displaced,
    Fought,
    MoraleChecked,
    PursuitRolled,
    Replaced,
    Turned,
    Won,
)
from bot.games.rome_at_war.position import Verdict
from tests.games.rome_at_war.drill import (
    DARES,
    ROME_FIRST,
    SHAKEN,
    STEADY,
    activate,
    drill,
    hits,
    misses,
    scenario,
)


def test_s1_all_charges_are_declared_before_any_is_resolved():
    battle = drill("EQ D8, EQ J8", "ME D5, ME J5").order("rome", "charge D5 with EQ1")
    assert not battle.all(Fought)
    battle.order("rome", "end charges")
    assert battle.refused("rome", "charge J5 with EQ2").reason == "charges_are_over"


def test_s2_all_chargers_move_before_any_charge_is_resolved():
    battle = drill("EQ D8, EQ J8", "PH D5, PH J5")
    battle.order("rome", "charge D5 with EQ1; charge J5 with EQ2; end charges")
    assert battle.areas("EQ1", "EQ2") == ["D6", "J6"]
    assert not battle.all(Closed)


def test_s3_some_defenders_withdraw_while_others_counter_charge():
    battle = drill("EQ F8", "MS F5, PH F5").order("rome", "charge F5; end charges")
    battle.order("carthage", "withdraw MS1 to E4; counter-charge PH1; stand")
    assert battle.areas("MS1", "PH1") == ["E4", "F5"]
    assert battle.last(Fought).kind == "counter-charge"
    assert set(battle.hands) == {"EQ1", "PH1"}


def test_s4_units_in_one_area_charge_different_targets():
    battle = drill("EQ F8, EQ F8", "ME C5, ME I5, ME F3")
    assert battle.refused("rome", "charge F3 with EQ2").reason == "out_of_charge_range"
    battle.order("rome", "charge C5 with EQ1; charge I5 with EQ2; end charges")
    assert [event.area for event in battle.all(Fought)] == ["C5", "I5"]


def test_s5_a_failed_counter_charge_costs_no_step_and_stands():
    battle = drill("EQ F8", "PH F5").order("rome", "charge F5; end charges")
    battle.order("carthage", "counter-charge", dice=[DARES, STEADY, SHAKEN])
    assert not battle.last(CounterCharged).nerve.passed
    assert battle.unit("PH1").steps == 2
    assert battle.last(Fought).kind == "charge"


def test_s6_chargers_who_force_a_retreat_enter_the_area_without_pursuit():
    battle = drill("EQ F8", "ME F5")
    battle.order("rome", "charge F5; end charges", [DARES, STEADY, *misses(6), *hits(3, 6), SHAKEN])
    assert battle.last(PursuitRolled).face == SHAKEN
    assert battle.areas("EQ1", "ME1") == ["F5", "F4"]
    assert battle.unit("ME1").steps == 1


def test_s7_a_counter_charge_is_an_assault_with_no_more_reactions():
    battle = drill("EQ F8", "MS F5").order("rome", "charge F5; end charges")
    battle.order(
        "carthage", "counter-charge", dice=[DARES, STEADY, STEADY, *hits(2, 3), *hits(1, 3)]
    )
    assert battle.hands == {"EQ1": (3, 6), "MS1": (3, 6)}
    assert battle.unit("EQ1").steps == 1  # The dead struck back.
    assert len(battle.all(MoraleChecked)) == 1
    assert not battle.all(Displaced) + battle.all(Turned)


def test_s8_one_area_is_charged_twice():
    battle = drill("EQ F8, EQ G8, EQ F11", "ME F5")
    assert battle.refused("rome", "charge F5 with EQ3").rule == "8.1"
    battle.order("rome", "charge F5 with EQ1; charge F5 with EQ2; end charges")
    assert [event.area for event in battle.all(MoraleChecked)] == ["F5", "F5"]
    assert [len(event.attackers) for event in battle.all(Closed)] == [1, 1]


def test_s9_heavy_infantry_assaults_only_through_its_front():
    battle = drill("HA F6", "ME G6, ME E5")
    refusal = battle.refused("rome", "assault G6 with HA1")
    assert refusal.text == "HA1 at F6 faces north, and G6 is not in its front. (Rule 9.1)"
    assert battle.order("rome", "assault E5 with HA1; done").last(Fought).area == "E5"


def test_s10_only_the_flanked_defender_is_weakened_but_the_bonus_hits_either():
    battle = drill("EQ F4, HA F6", "ME F5, SL F5").order("rome", "assault F5 with EQ1; done")
    assert battle.hands == {"EQ1": (3, 5), "ME1": (3, 6), "SL1": (2, 6)}
    battle = drill("EQ F4, HA F6", "ME F5 1, SL F5")
    battle.order("rome", "assault F5 with EQ1; done", dice=[STEADY, 5, 5, 1])
    assert battle.unit("SL1").steps == 1
    assert drill("EQ F4", "SL F5").order("rome", "assault all; done").hands["EQ1"] == (3, 6)


@pytest.mark.parametrize("foe", ["F4", "F6"])
def test_s11_a_unit_attacked_front_and_rear_is_weakened_whichever_it_fights(foe):
    battle = drill("HA F6, EQ F4", "ME F5").order("rome", "assault F5; done")
    battle.order("carthage", f"fight {foe}; defend", dice=[STEADY, *misses(9), *hits(1, 3)])
    assert battle.hands == {"HA1": (6, 6), "EQ1": (3, 5), "ME1": (3, 6)}
    assert battle.last(Fought).volleys[1].losses[0].unit == {"F4": "EQ1", "F6": "HA1"}[foe]


def test_s12_all_assaults_are_declared_before_any_is_resolved():
    battle = drill("HA D6, HA J6", "ME D5, ME J5").order("rome", "assault D5 with HA1")
    assert not battle.all(Fought)
    battle.order("rome", "assault J5 with HA2; done")
    assert [event.area for event in battle.all(Fought)] == ["D5", "J5"]


def test_s13_a_blocked_corner_parts_areas_for_all_but_command():
    battle = drill("EQ F6, EQ G5", "ME F5, ME G6, ME H4", reach=1)
    battle.order("rome", "assault H4 with EQ2")  # In command, across the corner.
    assert battle.last(Declared).units == ("EQ2",)
    battle = drill("EQ F6", "ME F5, ME G6")
    assert battle.refused("rome", "move EQ1 to G5").rule == "5.3"
    battle = drill("EQ F6", "ME F5, ME G6, ME G5")
    assert battle.refused("rome", "assault G5 with EQ1").reason == "not_adjacent"


def test_s14_a_dead_commander_still_activates_until_recovery():
    battle = drill("EQ L2", "ME F5")
    battle.order("rome", "assault L1 with EQ1; done", dice=[DARES, SHAKEN, *misses(8), 6, 1])
    assert battle.war.leader("Hannibal").fallen
    assert battle.last(CommandRolled) == CommandRolled("carthage", "Hannibal", 3, 1, 2)
    battle.idle()
    assert battle.last(Replaced) == Replaced("carthage", "Hannibal", Ratings(3, 0, 2))


def test_s15_attackers_enter_an_area_emptied_by_its_morale_check():
    battle = drill("HA F6", "ME F5 1").order("rome", "assault F5 and follow; done", [SHAKEN])
    assert battle.areas("HA1") == ["F5"]
    assert not battle.all(Fought)
    battle = drill("HA F6", "ME F5 1").order("rome", "assault F5; done", [SHAKEN])
    assert battle.areas("HA1") == ["F6"]


def test_s16_an_irreplaceable_leader_still_gets_a_generic_one():
    battle = drill("HA F6", "ME F5, ME F3", irreplaceable=True)
    battle.order("rome", "assault F5; done", dice=[DARES, SHAKEN, *misses(10), 6]).idle()
    assert battle.last(Replaced) == Replaced("carthage", "Hanno", Ratings(1, 0, 1))
    assert not battle.war.leader("Hanno").fallen


def test_s17_a_dead_leader_with_no_troops_is_not_replaced():
    battle = drill("HA F6", "ME F5 1")
    battle.order("rome", "assault F5; done", dice=[SHAKEN, 5]).idle()
    assert battle.last(Replaced) == Replaced("carthage", "Hanno", None)
    assert battle.war.leader("Hanno") is None


def arrival(*blocked):
    """The Watchtower as Scipio is due, with Carthaginians in these areas."""
    battle = activate(scenario("watchtower"), "rome")
    position = battle.war.position
    position.turn = battle.war.data.formations["Scipio"].arrives
    for unit, area in zip(battle.war.army("carthage"), blocked, strict=False):
        position.put(unit, area)
    return battle


def test_s18_a_reinforcement_that_would_overstack_enters_where_its_owner_chooses():
    battle = arrival()
    for name in ("NU1", "NU2"):
        battle.war.position.put(battle.unit(name), "N6")
    assert battle.idle(dice=()).asked == [("rome", "Entry")]
    assert battle.refused("rome", "move EQ1 to N3").rule == "10.2"
    assert battle.order("rome", "move EQ1 to M5", dice=[1, 6]).areas("EQ1") == ["M5"]


def test_s18_with_no_adjacent_area_it_enters_further_along_the_edge():
    battle = arrival("N6", "N5", "M5", "M6", "M7", "N7").idle(dice=())
    assert battle.prompts[0].options == ["move EQ1 to N4", "move EQ1 to N8"]


@pytest.mark.parametrize(
    ("stack", "morale"), [("PH F5, MS F5", 4), ("MS F5, EL F5", 2), ("EL F5 1, PH F5", 3)]
)
def test_s19_the_largest_unit_is_by_steps_and_strength_and_then_morale(stack, morale):
    battle = drill("NU F6", stack).order("rome", "assault F5; done")
    assert battle.last(MoraleChecked).nerve.morale == morale


def test_s19_steps_rank_before_strength():
    battle = drill("HA F6", "EL F5 1, SL F5")
    battle.unit("EL1").full_strength = 8
    assert (battle.unit("EL1").strength, battle.unit("SL1").strength) == (4, 2)
    battle.order("rome", "assault F5; done").order("carthage", "stand", [STEADY, *hits(1, of=6)])
    assert battle.last(MoraleChecked).nerve.morale == battle.unit("SL1").morale == 3
    assert (battle.unit("EL1").steps, battle.unit("SL1").steps) == (1, 1)


def test_s20_rome_scores_nothing_for_cavalry_that_leaves_the_watchtower():
    battle = activate(scenario("watchtower"), "carthage").order("carthage", "exit PH1")
    assert "PH1" not in battle.war.field.units
    assert victory.score(battle.war, "rome").steps == 0
    battle = drill("EQ F8", "PH F2", active="carthage").order("carthage", "exit PH1")
    assert victory.score(battle.war, "rome").steps == 2


@pytest.mark.parametrize(
    ("worn", "fair", "free"),
    [
        ("HA1 HA2 HA3 HA4 PR1 PR2", Verdict("carthage", True), Verdict("carthage", False)),
        ("HA1", Verdict("carthage", False), Verdict("rome", False)),
        ("VT1", Verdict("rome", False), Verdict("rome", True)),
    ],
)
def test_s21_a_free_set_up_costs_carthage_a_level(worn, fair, free):
    deployed = scenario("zama", "free-setup").order("carthage", "done", dice=ROME_FIRST)
    for battle, verdict in ((scenario("zama"), fair), (deployed, free)):
        battle.war.position.turn = battle.war.data.scenario.turns
        for name in worn.split():
            battle.unit(name).steps = 1
        assert activate(battle, "rome").idle(dice=()).last(Won).verdict == verdict


@pytest.mark.parametrize(
    ("commander", "own", "others"),
    [("Laelius", "Sergius", ["Masinissa"]), ("Masinissa", "Masinissa", ["Laelius", "Sergius"])],
)
def test_s22_at_cirta_each_commander_activates_only_his_own(commander, own, others):
    battle = scenario("cirta")
    for unit in list(battle.war.position.awaited):
        battle.war.position.enter(unit, unit.area)
    battle.settle().order("rome", f"command {commander}")
    for other in others:
        assert battle.refused("rome", f"advance {other} 1").reason == "not_eligible"
    assert battle.order("rome", f"advance {own} 1").war.activity.active == [own]


def test_s23_carthage_scores_nothing_for_romans_who_leave_tunes_by_the_exit():
    battle = scenario("tunes")
    battle.war.position.put(battle.unit("HA1"), "M8")
    battle.war.leader("Scipio").area = "L8"
    activate(battle, "rome").order("rome", "exit HA1")
    assert victory.score(battle.war, "carthage").total == 0
    assert victory.score(battle.war, "rome").total == 4
