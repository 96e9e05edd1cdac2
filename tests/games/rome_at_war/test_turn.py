from itertools import product

import pytest

from bot.engine.events import Picture, Report
from bot.engine.sides import SIDES
from bot.games.rome_at_war.events import Lulled, Rallied, TurnBegan, Won
from bot.games.rome_at_war.grid import distance
from bot.games.rome_at_war.position import Verdict
from bot.games.rome_at_war.turn import staffs
from tests.games.rome_at_war.drill import BOX, ROME_FIRST, SHAKEN, activate, drill, scenario


def zama(*dice, **edition):
    battle = scenario("zama", **edition)
    battle.dice += dice
    return battle.settle()


def test_a_tied_initiative_is_rolled_again():
    began = zama(3, 3, 6, 1).last(TurnBegan)
    assert (len(began.rolls), began.first) == (2, "carthage")


def test_the_roll_limits_the_formations():
    battle = zama(*ROME_FIRST, 2).order("rome", "advance Laelius; advance Masinissa")
    assert battle.refused("rome", "advance Octavius").reason == "too_many_formations"
    battle.order("rome", "done")
    assert battle.last(Picture).view.arrows
    battle.order("carthage", "done")
    assert battle.refused("rome", "advance Laelius").reason == "has_acted"


def test_all_is_refused_if_the_roll_does_not_cover_it():
    assert zama(*ROME_FIRST, 3).refused("rome", "advance all").reason == "too_many_formations"


def test_on_zero_only_the_commanders_own_formation_acts_unless_it_has():
    battle = zama(*ROME_FIRST, 4)
    assert battle.refused("rome", "advance Laelius").reason == "not_eligible"
    battle.order("rome", "face HA1 east; done").order("carthage", "done", dice=[4])
    battle.order("rome", "advance Laelius")
    assert battle.refused("rome", "advance Masinissa").reason == "too_many_formations"


@pytest.mark.parametrize("name", BOX.cover.scenarios)
@pytest.mark.parametrize("side", SIDES)
def test_a_commander_who_alone_may_act_has_room_to_advance_and_no_button_to_leave(name, side):
    battle = activate(scenario(name), side)
    commander = staffs(battle.war, side)[0].formations[0]
    assert f"advance {commander}" in battle.prompts[0].buttons
    assert not [option for option in battle.prompts[0].options if "exit" in option]


def test_a_side_that_fails_activates_any_one_formation_and_rolls_no_more_that_turn():
    battle = zama(*ROME_FIRST, 5)
    assert "**Rome may activate 1 formation**, its last this turn" in battle.text
    assert "No other can act this turn." in battle.text
    battle.order("rome", "advance Laelius")
    assert battle.refused("rome", "advance Masinissa").reason == "too_many_formations"
    battle.order("rome", "done").order("carthage", "advance Carthalo 1; done")
    assert battle.asked == [("carthage", "Activation")]
    battle.order("carthage", "done", dice=ROME_FIRST)
    assert (battle.war.position.turn, battle.asked) == (2, [("rome", "Activation")])


def test_in_the_first_edition_a_turn_in_which_nobody_can_act_is_not_counted():
    battle = zama(*ROME_FIRST, 6, 6, *ROME_FIRST, rules=1)
    assert battle.all(Lulled)
    assert battle.war.position.turn == 1


def test_in_the_first_edition_a_pass_does_not_spend_a_turn_in_which_the_enemy_could_not_act():
    battle = zama(*ROME_FIRST, rules=1).order("rome", "done", dice=[6, *ROME_FIRST])
    assert battle.all(Lulled)
    assert battle.war.position.turn == 1


def test_two_passes_end_the_turn():
    battle = zama(*ROME_FIRST).idle()
    assert battle.last(Report).view.turn == 1
    assert battle.war.position.turn == 2


def test_romes_whole_first_turn_at_zama_takes_six_lines():
    battle = zama(*ROME_FIRST, 1)
    before = {unit.name: unit.area for unit in battle.war.army("rome")}
    battle.order("rome", "advance Scipio; advance Octavius; advance Laelius; done")
    battle.order("carthage", "done").order("rome", "advance Masinissa; done")
    battle.order("carthage", "done", dice=ROME_FIRST)
    assert battle.war.position.turn == 2
    assert not [name for name, area in before.items() if battle.unit(name).area == area]


def test_an_order_for_a_formation_chooses_its_commander():
    battle = scenario("cirta").settle().order("rome", "advance Masinissa 1")
    assert battle.war.activity.active == ["Masinissa"]


@pytest.mark.parametrize(("enemy", "steps"), [("ME F3", 3), ("ME F7", 2)])
def test_a_leader_out_of_contact_rallies_a_step(enemy, steps):
    battle = drill("HA F8 2", enemy).idle()
    assert battle.unit("HA1").steps == steps
    assert len(battle.all(Rallied)) == steps - 2


def test_a_subordinate_commands_when_his_commander_has_no_successor():
    battle = drill("HA F8", "ME F3")
    battle.war.position.leaders.remove(battle.war.leader("Hannibal"))
    assert "Hanno’s initiative 2" in battle.order("rome", "done").text


def test_an_army_that_has_lost_half_its_steps_loses_at_once():
    battle = drill("HA F6", "ME F5 2, ME A1 1, ME B1 1, ME C1 1")
    battle.unit("VT1").steps = 2
    battle.order("rome", "assault F5; done", dice=[SHAKEN])
    assert battle.last(Won).verdict == Verdict("rome", decisive=True)


@pytest.mark.parametrize(("area", "winner"), [("E6", "carthage"), ("E5", "rome")])
def test_rome_must_clear_the_tower(area, winner):
    battle = activate(scenario("watchtower"), "rome")
    battle.war.position.turn = battle.war.data.scenario.turns
    battle.war.position.put(battle.unit("LH1"), area)
    assert battle.idle().war.winner == winner


def test_no_blow_can_be_struck_at_the_watchtower_before_the_ambush():
    war = scenario("watchtower").war
    assert [len({unit.formation for unit in war.army(side)}) for side in SIDES] == [1, 1]
    assert war.data.formations["Scipio"].arrives == 1
    for ours, theirs in product(*map(war.army, SIDES)):
        assert distance(ours.area, theirs.area) > war.arm(ours).move + war.arm(theirs).move + 1


def test_a_free_set_up_keeps_to_its_rows():
    battle = scenario("zama", "free-setup")
    assert battle.refused("carthage", "move EL1 to F6").rule == "13.6"
    veterans = battle.areas("VT1", "VT4")
    battle.order("carthage", "swap Veterans with Citizens; place PH1 at A4; face ME1 west")
    assert battle.areas("CT1", "CT4", "PH1") == [*veterans, "A4"]
    assert battle.unit("ME1").facing == "west"
