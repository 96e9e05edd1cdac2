"""Rules 6.6 and 6.7: attacks that are too weak to force a morale check."""

import pytest

from bot.games.rome_at_war.events import CalledOff, Closed, MoraleChecked
from tests.games.rome_at_war.drill import drill


def made(battle):
    return [(e.kind, *(each.unit for each in e.attackers)) for e in battle.all(Closed)]


def test_a_hopeless_assault_is_warned_of_and_called_off_and_light_troops_shoot():
    battle = drill("VE F6, HA G6 1", "ME F5").order("rome", "assault F5")
    assert "the assault on F5 will be called off: hopeless, at 0.5 hits to 1.0" in battle.text
    battle.order("rome", "done")
    assert "The assault on F5 by VE1 and HA1 is called off" in battle.text
    assert made(battle) == [("shot", "VE1")]
    assert not battle.all(MoraleChecked)


def test_attackers_are_added_up_in_whatever_order_they_are_declared():
    battle = drill("VE F6, HA G6", "ME F5")
    battle.order("rome", "assault F5 with VE1; assault F5 with HA1; done")
    battle.order("carthage", "defend")
    assert made(battle) == [("assault", "VE1", "HA1")]


@pytest.mark.parametrize(("rome", "is_off"), [("EQ G5", True), ("EQ G5, VE F6", False)])
def test_a_flank_counts_only_if_the_infantry_cannot_turn(rome, is_off):
    battle = drill(rome, "ME F5").order("rome", "assault F5 with EQ1; done")
    assert bool(battle.all(CalledOff)) == is_off
    assert battle.asked == [("carthage", "Activation")]


def test_a_hopeless_charger_stays_and_is_free_to_move():
    battle = drill("NU F8", "ME F5").order("rome", "charge F5; end charges")
    assert (battle.areas("NU1"), made(battle)) == (["F8"], [])
    assert battle.order("rome", "move NU1 to C8").areas("NU1") == ["C8"]


def test_a_hopeless_attack_is_neither_obvious_nor_offered_as_an_example():
    battle = drill("NU F8, HA F6 1", "ME F5")
    assert not [o for o in battle.prompts[0].options if o.startswith(("charge", "assault"))]
    assert battle.refused("rome", "charge with Numidians").reason == "too_weak"
    assert battle.refused("rome", "assault with Hastati").reason == "too_weak"


@pytest.mark.parametrize(
    ("second", "charges"),
    [("EQ2", [("EQ1", "EQ2")]), ("EQ2 EQ3", [("EQ1",), ("EQ2", "EQ3")])],
)
def test_a_second_charge_joins_the_first_unless_it_outnumbers_the_defenders(second, charges):
    battle = drill("EQ E8, EQ G8, EQ G8", "PH F5")
    battle.order("rome", f"charge F5 with EQ1; charge F5 with {second}; end charges")
    battle.order("carthage", "stand")
    assert made(battle) == [("charge", *units) for units in charges]
    assert len(battle.all(MoraleChecked)) == len(charges)


@pytest.mark.parametrize(("infantry", "checks"), [("HA", 1), ("PR", 2)])
def test_an_assault_after_a_charge_needs_the_greater_strength(infantry, checks):
    battle = drill(f"EQ F2, {infantry} F6", "ME F5")
    battle.order("rome", f"charge F5 with EQ1; assault F5 with {infantry}1; done")
    assert len(battle.all(MoraleChecked)) == checks
    assert ("and it has 6 to 6 (rule 6.7)" in battle.text) == (checks == 1)


def test_the_first_edition_allows_any_attack():
    battle = drill("NU F8, NU G8, VE E6", "ME F5")
    battle.edition = battle.edition.under(1)
    battle.order("rome", "charge F5 with NU1; charge F5 with NU2; assault F5 with VE1; done")
    assert len(battle.all(MoraleChecked)) == 3
