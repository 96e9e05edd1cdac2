import pytest

from bot.games.rome_at_war.events import Attached
from tests.games.rome_at_war.drill import drill


@pytest.mark.parametrize(
    ("order", "areas"),
    [
        ("advance Laelius 2", ["E7", "F7", "G6"]),
        ("advance all", ["E7", "F7", "G6"]),
        ("advance Hastati 1", ["E8", "F8", "G8"]),
        ("advance Laelius 2 northwest", ["C7", "D7", "E6"]),
        ("advance Laelius right", ["F9", "G9", "H8"]),
        ("retire Laelius 1", ["E10", "F10", "G9"]),
        ("move Laelius to F7", ["F7", "G7", "H6"]),
        ("move G8 to G9", ["E9", "F9", "G9"]),
    ],
)
def test_a_line_keeps_its_shape(order, areas):
    battle = drill("HA E9, HA F9, EQ G8", "ME A1").order("rome", order)
    assert battle.areas("HA1", "HA2", "EQ1") == areas


def test_a_line_with_no_number_halts_together_at_contact():
    battle = drill("HA E9, HA F9, HA G9", "ME D7")
    assert battle.order("rome", "advance Laelius").areas("HA1", "HA3") == ["E7", "G7"]
    battle = drill("HA E9, HA F9, HA G9", "ME E7")
    assert battle.order("rome", "advance Laelius").areas("HA1", "HA3") == ["E8", "G8"]


def test_units_in_contact_stay_when_their_line_advances():
    battle = drill("HA C8, HA G8", "ME C7").order("rome", "advance Laelius 1")
    assert battle.areas("HA1", "HA2") == ["C8", "G7"]


def test_a_column_moves_into_the_areas_that_it_leaves():
    battle = drill("HA F8, PR F9", "ME A1").order("rome", "advance Laelius 1")
    assert battle.areas("HA1", "PR1") == ["F7", "F8"]


def test_heavy_infantry_pays_to_turn_and_to_step_back():
    battle = drill("HA C8, HA F8, HA J8", "ME A1")
    battle.order("rome", "move HA1 to D8; move HA2 to F9; move HA3 to J7 facing west")
    assert [battle.unit(f"HA{n}").facing for n in (1, 2, 3)] == ["east", "north", "west"]


def test_a_formations_moves_are_told_together():
    battle = drill("HA C8, HA F8", "ME A1").order("rome", "move HA1 C7; move HA2 F6")
    assert battle.text.startswith("Laelius: HA1 to C7, HA2 to F6.")


def test_two_lines_change_places():
    battle = drill("HA E6, HA F6, PR E7, PR F7", "ME E5").order("rome", "swap HA with Principes")
    assert battle.areas("HA1", "HA2", "PR1", "PR2") == ["E7", "F7", "E6", "F6"]
    assert battle.refused("rome", "retire HA1").reason == "has_moved"


def test_a_leader_goes_with_his_unit_or_joins_another():
    battle = drill("EQ C8, EQ G8, EQ H7", "ME A1").order("rome", "move EQ1 to F7")
    assert battle.war.leader("Laelius").area == "F7"
    refusal = battle.refused("rome", "attach Laelius to EQ3")
    assert "only within 1 area, and H7 is 2 away. (Rule 5.6)" in refusal.text
    battle.order("rome", "attach Laelius to EQ2; move EQ2 to K8")
    assert battle.last(Attached).unit == "EQ2"
    assert battle.war.leader("Laelius").area == "K8"


@pytest.mark.parametrize(
    ("order", "rule", "named"),
    [
        ("move HA1 to F5", "5.1", ["HA1", "F8", "F5"]),
        ("move HA1 to H8", "5.2", ["HA1", "H8", "north"]),
        ("move HA1 to G7", "2.3", ["HA1", "G7", "EQ1"]),
        ("move EQ1 to G4", "2.3", ["EQ1", "G4", "enemy"]),
        ("move EQ1 to G3", "5.3", ["EQ1", "G3", "stop"]),
        ("move VE1 to C7", "5.1", ["VE1", "C7", "3"]),
        ("move EQ2 to K3", "5.1", ["EQ2", "K3", "Move of 3"]),
        ("move EQ2 to H5", "4.6", ["EQ2", "K7", "Laelius", "H5"]),
        ("charge G4 with EQ2", "4.6", ["EQ2", "K7", "Laelius"]),
        ("charge G4 with HA1", "8.1", ["HA1", "F8"]),
        ("shoot with EQ1", "9.3", ["EQ1", "G7"]),
        ("face EQ1 west", "3.4", ["EQ1", "G7"]),
        ("swap HA1 TR1", "5.5", ["HA1", "F8"]),
        ("exit HA1", "5.7", ["HA1", "F8"]),
        ("retire TR1", "5.7", ["TR1", "A12"]),
        ("attach Laelius to EQ2", "5.6", ["Laelius", "K7"]),
        ("advance ME1", "1.2", ["ME1"]),
        ("advance A5", "1.2", ["A5"]),
        ("advance HA1 1; advance HA1 1", "4.5", ["HA1", "F7"]),
        ("move EQ1 to G5; assault G4; advance HA1", "4.5", ["assault"]),
    ],
)
def test_a_refusal_names_the_unit_the_area_and_the_rule(order, rule, named):
    woods = {"woods": ["C7"]}
    battle = drill("HA F8, EQ G7, EQ K7, VE E7", "ME G4", reach=2, terrain=woods)
    refusal = battle.refused("rome", order)
    assert refusal.text.endswith(f"(Rule {rule})")
    assert [name for name in named if name not in refusal.text] == []
