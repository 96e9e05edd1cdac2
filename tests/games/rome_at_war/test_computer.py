from random import Random

import pytest

from bot.games.rome_at_war.computer.worth import worth
from tests.games.rome_at_war.drill import activate, drill, scenario


def advice(battle, side="rome"):
    found = battle.edition.game.consult(battle.war, side, Random(1))
    assert battle.edition.words(f"reasons.{found.reason}", **found.facts)
    return found.text


@pytest.mark.parametrize(("edition", "steps"), [(1, 1 / 3), (2, 1 / 3 * 1 / 3 - 2 / 3)])
def test_an_even_assault_is_worth_the_morale_checks_that_it_forces(edition, steps):
    war = drill("HA F6", "ME F5").war
    war.edition = edition
    value = worth(war, "assault", war.units(["HA1"]), war.units(["ME1"]))
    assert value == pytest.approx(steps, abs=0.01)


def test_it_turns_the_flank_of_a_pinned_enemy():
    battle = drill("HA F6, NU I6", "ME F5")
    battle.order("rome", advice(battle)).order("carthage", "defend")
    flankers = [name for name in ("HA1", "NU1") if battle.hands[name][1] == 5]
    assert len(flankers) == 1  # The other holds the front, so that he cannot turn.
    assert battle.hands["ME1"] == (3, 6)


def test_it_charges_a_rear_but_not_a_front():
    assert advice(drill("EQ F2", "ME F5")).startswith("charge F5 with EQ1")
    assert "charge" not in advice(drill("EQ F8 1", "ME F5"))


def test_it_marches_to_battle_in_line():
    assert "advance Laelius" in advice(drill("HA E11, HA F11, HA G11", "ME F2"))


def test_it_relieves_a_worn_unit_from_the_line_behind():
    assert advice(drill("HA F6 1, PR F7", "ME F5")).startswith("swap HA1 PR1")


def test_it_takes_the_way_out_at_tunes():
    battle = scenario("tunes")
    battle.war.position.put(battle.unit("HA1"), "N8")
    assert "exit Scipio" in advice(activate(battle, "rome"))


def test_it_does_not_post_a_leader_who_has_already_ridden():
    battle = drill("HA F8, HA F9, HA G8, HA H8", "SL F7, SL G7, SL H7", reach=2)
    battle.order("rome", "attach Laelius to HA2")
    advice = battle.edition.game.consult(battle.war, "rome", Random(1))
    assert "attach Laelius" not in advice.text
    assert not battle.order("rome", advice.text).dropped
