"""Orders as new players type them, played on the field."""

import pytest

from bot.dice.readings import FIRST_READING
from bot.engine.instructions import Instructions
from bot.engine.runner import read
from bot.engine.standing import StandingOrder
from bot.games.rome_at_war.events import Declared
from bot.games.rome_at_war.recovery import Entry
from bot.games.rome_at_war.turn import Commander
from tests.games.rome_at_war.drill import activate, drill, scenario


def understood(battle, side, text):
    return "; ".join(str(line.order) for line in read(battle.edition.game, battle.war, side, text))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ct1 e4, ct2 e5", "move CT1 to E4; move CT2 to E5"),
        ("move ct1 e4 ct2 e5 and ct3 e3", "move CT1 to E4; move CT2 to E5; move CT3 to E3"),
        ("CT1>E4, CT2 -> E5", "move CT1 to E4; move CT2 to E5"),
        ("CT1>E4", "move CT1 to E4"),
        ("CT1 → E4 facing west", "move CT1 to E4 facing west"),
        ("PH1, PH2 C6", "move PH1 PH2 to C6"),
        ("NU2 F6-G5", "move NU2 to G5"),
        ("move NU2 F6-G5", "move NU2 to G5"),
        ("NU2 from F6 to G5", "move NU2 to G5"),
        ("F6-G5", "move F6 to G5"),
        ("send NU2 to G5", "move NU2 to G5"),
        ("advance Hanno to H5", "move Hanno to H5"),
        ("advance Hanno, SL1 to E5", "advance Hanno; move SL1 to E5"),
        ("Hanno back to H2", "move Hanno to H2"),
        ("pull back SL1 to E3", "move SL1 to E3"),
        ("retire Hanno, SL1 to E3", "retire Hanno; move SL1 to E3"),
        ("slingers forward 1", "advance Slingers 1"),
        ("slingers 2 left", "advance Slingers 2 left"),
        ("Hanno back", "retire Hanno"),
        ("move Scipio toward H7", "move Scipio toward H7"),
        ("Hanno advances towards Scipio", "move Hanno toward Scipio"),
        ("NU3 evades", "withdraw NU3"),
        ("turn left", "face left"),
        ("CT1 turns around", "face CT1 back"),
        ("CT1 to E4, then turn left", "move CT1 to E4 facing left"),
        ("CT1 to E4 and turn right", "move CT1 to E4 facing right"),
        ("PH1 vs G6", "attack G6 with PH1"),
    ],
)
def test_a_wording(typed, meant):
    battle = scenario("zama")
    assert understood(battle, "carthage", typed) == meant
    assert understood(battle, "carthage", meant) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("HA1 east", "Orders include"),
        ("HA1 Z9", "no area Z9"),
        ("advnce HA1 F8", "`advance`"),
        ("HA1", "Orders include"),
    ],
)
def test_a_line_with_no_verb_that_is_no_plain_move_is_not_guessed_at(typed, cause):
    assert cause in drill("HA F8", "ME A1").refused("rome", typed).text


def test_units_that_are_named_and_fit_together_go_to_one_area():
    battle = drill("NU F8, NU G8", "ME G6").order("rome", "NU1 and NU2 to F6")
    assert battle.areas("NU1", "NU2") == ["F6", "F6"]


@pytest.mark.parametrize(
    ("rome", "who"), [("HA F8, HA G8", "HA1 HA2"), ("NU F8, NU G8", "Numidians")]
)
def test_a_body_of_troops_and_units_too_large_to_stack_keep_station(rome, who):
    battle = drill(rome, "ME A1").order("rome", f"{who} to F7")
    assert [unit.area for unit in battle.war.troops("Laelius")] == ["F7", "G7"]


def test_the_first_reading_keeps_its_meanings():
    battle = drill("NU F8, NU G8", "ME A1")
    game, war = battle.edition.game, battle.war
    war.reading = FIRST_READING
    assert understood(battle, "rome", "attack A1") == "assault A1"
    assert understood(battle, "rome", "move NU1 G8 F7") == "move NU1 G8 to F7"
    war.question.answer(war, game.parse(war, "rome", "NU1 NU2 to F6"))
    assert battle.areas("NU1", "NU2") == ["F6", "G6"]


def test_a_move_toward_an_area_goes_as_far_as_the_line_can():
    battle = drill("HA F9, NU G9", "ME A1").order("rome", "move Laelius toward F2")
    assert battle.areas("HA1", "NU1") == ["F7", "G7"]
    refusal = drill("NU F7", "ME F6").refused("rome", "NU1 toward ME1")
    assert "no nearer to F6" in refusal.text


def test_a_turn_to_the_left_is_from_each_units_own_facing():
    battle = drill("HA F8, HA H8 east", "ME A1").order("rome", "turn Hastati left")
    assert [battle.unit(name).facing for name in ("HA1", "HA2")] == ["west", "north"]


def test_a_defender_can_say_only_which_way_to_turn():
    battle = drill("HA E6 east", "ME F6 south").order("rome", "assault F6; done")
    battle.order("carthage", "turn right; defend")
    assert battle.unit("ME1").facing == "west"


def test_an_attack_is_a_charge_where_only_a_charge_can_reach():
    battle = activate(scenario("watchtower"), "rome")
    battle.war.position.put(battle.unit("LH3"), "G10")
    battle.order("rome", "everyone attack LH3")
    assert (battle.last(Declared).kind, battle.last(Declared).target) == ("charge", "G10")


def test_an_attack_is_read_when_its_turn_comes():
    battle = drill("EQ F9, EQ K9", "ME F6, SL K6")
    battle.order("rome", "EQ1 vs F6; attack K6 with EQ2")
    assert [event.kind for event in battle.all(Declared)] == ["charge", "charge"]
    battle = drill("EQ F9", "ME F6").order("rome", "EQ1 to F7; attack F6")
    assert battle.last(Declared).kind == "assault"


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        ("advance Scipio 1", "the roll allows 1 formation"),
        ("move EQ1 to F9", "already moved"),
        ("move HA1 to K1", "has a Move of 2"),
    ],
)
def test_a_line_that_no_luck_could_pay_for_is_refused_before_the_first_die(later, cause):
    battle = drill("EQ F9, HA K9", "ME F6, ME A1")
    battle.war.activity.allowance = 1
    assert cause in battle.refused("rome", f"charge F6 with EQ1; {later}").text


def test_a_bare_name_answers_the_question_that_asks_for_it():
    battle = scenario("cirta")
    battle.war.push(Commander("rome"))
    assert understood(battle, "rome", "Masinissa") == "command Masinissa"
    battle.war.push(Entry("rome", "LG1"))
    assert understood(battle, "rome", "f12") == "move LG1 to F12"


@pytest.mark.parametrize(("enemy", "ends_at"), [("Laelius", "F5"), ("Scipio", None)])
def test_a_standing_order_that_names_an_enemy_answers_only_his_attacks(enemy, ends_at):
    battle = drill("HA F7", "MS F6")
    battle.instructions["carthage"] = Instructions([StandingOrder(1, "withdraw", against=(enemy,))])
    battle.order("rome", "assault F6; done")
    assert battle.unit("MS1").area == (ends_at or "F6")
    assert (("carthage", "Reaction") in battle.asked) == (not ends_at)
