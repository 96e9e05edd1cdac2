import pytest

from bot.engine.events import Engaged
from bot.engine.instructions import Instructions
from bot.engine.standing import StandingOrder
from bot.games.rome_at_war.events import (
    Bolted,
    Closed,
    Cornered,
    Declared,
    FateRolled,
    Fought,
    MoraleChecked,
    NoneToAttack,
)
from tests.games.rome_at_war.drill import DARES, SHAKEN, STEADY, drill, hits, misses


@pytest.mark.parametrize(
    ("rome", "carthage", "order", "hands"),
    [
        ("EQ F8", "ME F5", "charge F5", {"ME1": (6, 6), "EQ1": (6, 6)}),
        ("NU F8", "SL F5", "charge F5", {"SL1": (1, 6), "NU1": (3, 6)}),
        ("EQ J5", "ME F5", "charge F5 from G5", {"ME1": (3, 6), "EQ1": (6, 5)}),
        ("VE F6", "ME F5", "shoot F5", {"VE1": (1, 6)}),
        ("NU F6", "SL F5", "shoot F5", {"NU1": (1, 6), "SL1": (1, 6)}),
        ("NU F6", "EL F5", "assault F5", {"NU1": (3, 5), "EL1": (4, 5)}),
        ("HA F6 3", "ME F5 1", "assault F5", {"HA1": (4, 6), "ME1": (1, 6)}),
    ],
)
def test_the_dice_that_each_side_throws(rome, carthage, order, hands):
    assert drill(rome, carthage).order("rome", f"{order}; done").hands == hands


def test_a_leader_adds_dice_and_morale():
    battle = drill("HA F6", "ME F5", tactical=2).order("rome", "assault F5; done", [DARES, 6])
    assert battle.last(MoraleChecked).nerve.passed
    assert battle.hands["Laelius"] == battle.hands["Hanno"] == (2, 6)


def test_heavy_infantry_takes_the_first_hit_and_then_the_largest():
    battle = drill("EQ F6", "ME F5 2, SL F5")
    battle.order("rome", "assault F5; done", dice=[DARES, STEADY, *hits(2, 3)])
    assert (battle.unit("ME1").steps, battle.unit("SL1").steps) == (1, 1)


def test_assault_all_makes_the_obvious_attacks():
    battle = drill("HA C6, HA D6, VE H6, EQ K6, EQ B5", "ME C5, ME D5, ME H5, ME K5")
    declared = battle.order("rome", "assault all").all(Declared)
    assert [(e.kind, e.target, e.units) for e in declared] == [
        ("assault", "C5", ("HA1", "EQ2")),
        ("assault", "D5", ("HA2",)),
        ("shot", "H5", ("VE1",)),
    ]


def test_a_whole_activation_fits_one_message_and_asks_the_defender_once():
    battle = drill("EQ C8, HA H8", "PH C5, SL H5")
    battle.order("rome", "charge C5 with EQ1; advance Hastati 2; assault all; done")
    assert battle.asked == [("carthage", "Reaction")]
    assert battle.prompts[0].buttons == ["defend", "stand", "counter-charge"]
    battle.order("carthage", "withdraw SL1 to G4; defend")
    assert battle.areas("HA1", "SL1") == ["H6", "G4"]
    assert battle.asked == [("carthage", "Activation")]


def test_assault_all_is_skipped_when_there_is_nobody_to_attack():
    battle = drill("HA F9", "ME F2").order("rome", "advance Laelius; assault all; done")
    assert battle.all(NoneToAttack)
    assert battle.asked == [("carthage", "Activation")]


@pytest.mark.parametrize(
    ("stance", "kind"),
    [
        ("bold", "counter-charge"),
        ("counter-charge", "counter-charge"),
        ("never counter-charge", "charge"),
        ("stand", "charge"),
        ("withdraw", None),
        ("cautious", "counter-charge"),
    ],
)
def test_a_standing_order_meets_a_charge(stance, kind):
    battle = drill("EQ F8", "MS F5")
    battle.instructions = {"carthage": Instructions([StandingOrder(1, stance)])}
    battle.order("rome", "charge F5; done")
    assert battle.asked == [("carthage", "Activation")]
    assert [event.kind for event in battle.all(Fought)] == [kind] * bool(kind)


def test_skirmishers_withdraw_by_default_unless_their_morale_fails():
    for face, area in ((STEADY, "F4"), (SHAKEN, "F5")):
        battle = drill("HA F6", "SL F5").order("rome", "assault F5; done")
        assert battle.order("carthage", "defend", dice=[face]).areas("SL1") == [area]


def test_an_exception_may_follow_the_general_answer():
    battle = drill("HA F6", "SL F5").order("rome", "assault F5; done")
    assert battle.order("carthage", "stand; withdraw SL1 to G4").areas("SL1") == ["G4"]


def test_withdraw_is_refused_when_nobody_can():
    battle = drill("EQ G5", "ME F5").order("rome", "assault F5; done")
    assert battle.refused("carthage", "withdraw").reason == "none_can_withdraw"


def test_commas_may_part_the_moves_of_single_units():
    battle = drill("HA F9, HA G9", "ME F2").order("rome", "move HA1 to F8, HA2 to G7")
    assert battle.areas("HA1", "HA2") == ["F8", "G7"]


def test_infantry_turns_on_a_flanker_only_if_its_front_is_free():
    battle = drill("EQ G5", "ME F5").order("rome", "assault F5; done").order("carthage", "defend")
    assert (battle.unit("ME1").facing, battle.hands["ME1"]) == ("east", (6, 6))
    battle = drill("EQ G5, VE F6", "ME F5").order("rome", "assault F5 with EQ1; done")
    assert (battle.unit("ME1").facing, battle.hands["ME1"]) == ("south", (3, 6))


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("withdraw ME1", "7.2"),
        ("withdraw SL1 to E6", "7.2"),
        ("counter-charge SL1", "7.4"),
        ("face ME1 north", "7.3"),
        ("fight A1 with ME1", "7.5"),
        ("stand VT1", "7.1"),
        ("advance ME1", "7.1"),
    ],
)
def test_an_impossible_reaction_is_refused(order, rule):
    battle = drill("HA F6", "ME F5, SL F5").order("rome", "assault F5; done")
    assert battle.refused("carthage", order).rule == rule


def test_chargers_fall_back_from_defenders_who_hold():
    assert drill("EQ F8", "ME F5").order("rome", "charge F5; done").areas("EQ1") == ["F7"]


def test_pursuers_strike_again_and_a_later_charge_halts():
    battle = drill("EQ F8, EQ G8", "ME F5")
    dice = [DARES, STEADY, *misses(6), *hits(3, 6), STEADY, *hits(1, 6)]
    battle.order("rome", "charge F5 with EQ1; charge F5 with EQ2; end charges", dice)
    assert [event.kind for event in battle.all(Fought)] == ["charge", "pursuit"]
    assert not battle.last(Closed).defenders
    summary = battle.last(Engaged)
    assert (summary.attacker.hits, summary.attacker.expected, summary.defender.lost) == (4, 200, 4)


def test_defenders_with_nowhere_to_retreat_lose_a_step():
    battle = drill("EQ F4", "ME F1").order(
        "rome", "charge F1 from F2; end charges", [DARES, STEADY, *misses(6), *hits(3, 6)]
    )
    assert battle.last(Cornered).losses[0].left == 0
    assert battle.areas("EQ1") == ["F1"]


@pytest.mark.parametrize("terrain", [{"hill": ["E6", "F6", "G6"]}, {"woods": ["F5"]}])
def test_a_charge_needs_clear_ground(terrain):
    battle = drill("EQ F8", "ME F5", terrain=terrain)
    assert battle.refused("rome", "charge F5").reason == "no_clear_run"


def test_a_group_is_refused_in_the_name_of_the_unit_that_came_nearest():
    refusal = drill("EQ B9, HA F6", "ME G6").refused("rome", "assault G6")
    assert refusal.text.startswith("HA1 at F6 faces north")


def test_shaken_elephants_trample_their_own_side():
    battle = drill("NU F6", "ME F4, EL F5")
    battle.order("rome", "assault F5; done", dice=[DARES, SHAKEN, 1, *hits(2, 2)])
    assert battle.last(Bolted).to == "F4"
    assert battle.unit("ME1").steps == 2


def test_a_leader_who_outlives_his_unit_joins_the_nearest():
    battle = drill("HA F6", "ME F5 1, ME F3, ME A1").order("rome", "assault F5; done", [SHAKEN, 4])
    assert battle.last(FateRolled).dies_on == 5
    assert battle.war.leader("Hanno").area == "F3"
