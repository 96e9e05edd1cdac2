"""Rules 6.6 and 6.7: why it does not pay to force morale checks with weak attacks."""

import pytest

from bot.games.rome_at_war.events import CalledOff, Closed, MoraleChecked, Steeled
from tests.games.rome_at_war.drill import SHAKEN, drill, misses


def made(battle):
    return [(e.kind, *(each.unit for each in e.attackers)) for e in battle.all(Closed)]


def test_a_hopeless_assault_is_warned_of_and_called_off_and_light_troops_shoot():
    battle = drill("VE F6 1, HA G6 1", "ME F5").order("rome", "assault F5")
    assert "the assault on F5 will be called off: hopeless, at 0.3 hits to 1.0" in battle.text
    battle.order("rome", "done")
    assert "The assault on F5 by VE1 and HA1 is called off" in battle.text
    assert made(battle) == [("shot", "VE1")]
    assert not battle.all(MoraleChecked)


def test_attackers_are_added_up_in_whatever_order_they_are_declared():
    battle = drill("VE F6, HA G6", "ME F5")
    battle.order("rome", "assault F5 with VE1; assault F5 with HA1; done")
    battle.order("carthage", "defend")
    assert made(battle) == [("assault", "VE1", "HA1")]


@pytest.mark.parametrize(("rome", "is_off"), [("EQ G5 1", True), ("EQ G5 1, VE F6", False)])
def test_a_flank_counts_only_if_the_infantry_cannot_turn(rome, is_off):
    battle = drill(rome, "ME F5").order("rome", "assault F5 with EQ1; done")
    assert bool(battle.all(CalledOff)) == is_off
    assert battle.asked == [("carthage", "Activation")]


def test_a_hopeless_charger_stays_and_is_free_to_move():
    battle = drill("NU F8 1", "ME F5").order("rome", "charge F5; end charges")
    assert (battle.areas("NU1"), made(battle)) == (["F8"], [])
    assert battle.order("rome", "move NU1 to C8").areas("NU1") == ["C8"]


def test_a_hopeless_attack_is_neither_obvious_nor_offered_as_an_example():
    battle = drill("NU F8 1, HA F6 1", "ME F5")
    assert not [o for o in battle.prompts[0].options if o.startswith(("charge", "assault"))]
    assert battle.refused("rome", "charge with Numidians").reason == "too_weak"
    assert battle.refused("rome", "assault with Hastati").reason == "too_weak"


def test_attackers_who_balk_lose_a_step_and_force_no_check():
    battle = drill("HA F6", "ME F5").order("rome", "assault F5; done", [SHAKEN])
    assert (battle.unit("HA1").steps, battle.all(MoraleChecked)) == (3, [])
    assert "attackers 🎲 6 v 2 balk → HA1 −1" in battle.text


@pytest.mark.parametrize(("face", "goes_in"), [(2, True), (3, False)])
def test_daring_attackers_check_with_two_less_morale(face, goes_in):
    battle = drill("HA F6", "ME F5").order("rome", "assault F5; done", [face])
    assert battle.all(Steeled)[0].nerve.passed == goes_in


@pytest.mark.parametrize(("edition", "steps"), [(1, 2), (2, 3)])
def test_only_an_areas_first_check_of_an_activation_costs_a_step(edition, steps):
    battle = drill("EQ E2, EQ G2", "ME F5")
    battle.edition = battle.edition.under(edition)
    first = [SHAKEN, *misses(2 + 6 + 1)]  # The infantry's dice, the chargers', and Hanno's fate.
    battle.order("rome", "charge F5 with EQ1; charge F5 with EQ2; end charges", [*first, SHAKEN])
    assert [check.nerve.passed for check in battle.all(MoraleChecked)] == [False, False]
    assert battle.unit("ME1").steps == steps


def test_chargers_who_balk_fall_back():
    battle = drill("EQ F8", "ME F5").order("rome", "charge F5 from F6; end charges", [SHAKEN])
    assert (battle.unit("EQ1").steps, battle.areas("EQ1")) == (1, ["F7"])


@pytest.mark.parametrize(
    ("rome", "carthage", "message", "checks"),
    [
        ("EQ E8, EQ G8", "PH F5", "charge F5 with EQ1; charge F5 with EQ2; end charges", 2),
        ("EQ E8, EQ G8", "PH F5", "charge F5 with EQ1 EQ2; end charges", 0),
        ("EQ F2", "ME F5", "charge F5; end charges", 0),
        ("EQ G5", "ME F5", "assault F5 with EQ1; done", 1),
        ("PR F6", "ME F5", "assault F5; done", 0),
        ("VE F6", "ME F5", "shoot F5; done", 0),
    ],
)
def test_numbers_or_a_flank_spare_the_attackers_their_check(rome, carthage, message, checks):
    battle = drill(rome, carthage).order("rome", message)
    if battle.asked == [("carthage", "Reaction")]:
        battle.order("carthage", "stand")
    assert battle.all(Closed)
    assert len(battle.all(Steeled)) == checks


def test_the_first_edition_allows_any_attack():
    battle = drill("NU F8 1, NU G8, VE E6", "ME F5")
    battle.edition = battle.edition.under(1)
    battle.order("rome", "charge F5 with NU1; charge F5 with NU2; assault F5 with VE1; done")
    assert len(battle.all(MoraleChecked)) == 3
    assert not battle.all(Steeled)
