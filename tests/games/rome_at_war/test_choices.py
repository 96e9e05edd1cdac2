"""Orders by tapping. For whole games: `python -m benchmarks.choices rome-at-war`."""

from itertools import product

import pytest

from bot.engine.choices import path_to
from bot.engine.refusals import Illegal
from bot.games.rome_at_war import movement, orders
from bot.games.rome_at_war.grid import FACINGS, SQUARE
from tests.games import choosing
from tests.games.rome_at_war.drill import BOX, activate, drill, scenario


def listed(battle, draft=""):
    """The label of each choice that may follow a draft, by its own draft."""
    first = list(battle.war.question.choices(battle.war))
    choices = path_to(first, draft)[-1].then() if draft else first
    return {choice.draft: choosing.label(battle.edition, choice) for choice in choices}


def places(war, order):
    try:
        return tuple((u.name, r.end, r.facing) for u, r in movement.plan(war, order).items())
    except Illegal:
        return None


@pytest.mark.parametrize("name", BOX.cover.scenarios)
def test_a_player_who_chooses_at_random_is_never_refused(name):
    choosing.play_by_choices(BOX.edition(name), 1, 40, options=["free-setup"])


@pytest.mark.parametrize(("name", "messages"), [("watchtower", 12), ("tunes", 8), ("zama", 8)])
def test_the_computers_orders_can_be_built(name, messages):
    assert choosing.build_computers_orders(BOX.edition(name), 1, messages)


@pytest.mark.parametrize("who", ["HA1", "VE1", "Hastati", "Laelius"])
def test_every_area_that_the_rules_allow_is_offered_and_no_other(who):
    battle = drill("HA F8, HA G8, VE F9, VE H9", "ME G6", terrain={"woods": ["E8"]})
    war, first = battle.war, battle.war.question.choices(battle.war)
    moves = [c for c in path_to(first, who)[-1].then() if c.heading == "move"]
    offered = {places(war, battle.edition.game.parse(war, "rome", c.draft)) for c in moves}
    assert offered == {places(war, orders.Move((who,), to=area)) for area in SQUARE} - {None}


def test_every_facing_that_infantry_can_end_in_is_offered():
    battle = drill("HA F8", "ME A1")
    war, parse = battle.war, battle.edition.game.parse
    moves = list(path_to(war.question.choices(war), "HA1")[-1].then())
    drafts = [c.draft for move in moves for c in (move, *(move.then() if move.then else ()))]
    legal = (orders.Move(("HA1",), to=a, facing=f) for a, f in product(SQUARE, FACINGS))
    offered = {places(war, parse(war, "rome", draft)) for draft in drafts}
    assert offered == {places(war, order) for order in legal} - {None}


def test_a_units_attacks_come_first_with_their_odds_however_it_is_asked_for():
    battle = drill("NU F8, HA G8", "SL F7, PH C8")
    deeds = listed(battle, "NU1")
    assert next(iter(deeds.items())) == (
        "assault F7 with NU1",
        "Assault SL1, F7 · hits 0.5 to 0.3",
    )
    assert {"shoot F7 with NU1", "move NU1 to F12"} <= deeds.keys()
    assert listed(battle, "move nu1") == deeds


def test_an_attack_can_be_joined_and_followed():
    battle = drill("NU F8, HA G8, HA K8", "SL F7")
    assert listed(battle, "assault F7 with HA1") == {
        "assault F7 with NU1 HA1": "With NU1 too · hits 1.5 to 0.3",
        "assault F7 with HA1 and follow": "And follow, if the area is emptied",
    }


def test_the_odds_count_those_already_declared():
    battle = drill("NU F8, HA G8", "SL F7").order("rome", "assault F7 with HA1")
    assert next(iter(listed(battle).values())) == "Done: roll 1 attack"
    assert listed(battle, "NU1")["assault F7 with NU1"].endswith("hits 1.5 to 0.3")
    assert "HA1" not in listed(battle)


def test_once_a_charge_is_declared_only_charges_are_offered():
    battle = drill("EQ F9, EQ G9, HA K8", "SL F6").order("rome", "charge F6 with EQ1")
    assert listed(battle).keys() == {"end charges", "charge all", "Laelius", "Equites", "EQ2"}
    assert listed(battle, "EQ2").keys() == {"charge F6 with EQ2"}


def test_a_defender_is_offered_each_refuge_and_a_counter_charge():
    battle = drill("EQ F9", "MS F6, SL K3").order("rome", "charge F6 with EQ1; end charges")
    assert listed(battle).keys() == {
        *("defend", "stand", "withdraw", "counter-charge"),
        *("MS1", "SL1"),
    }
    assert listed(battle, "MS1").keys() == {
        "stand MS1",
        "counter-charge MS1",
        *(f"withdraw MS1 to {area}" for area in ("E5", "F5", "G5")),
    }


def test_a_free_set_up_offers_places_swaps_and_facings():
    battle = scenario("zama", "free-setup")
    assert {"move VT1 to A5", "swap VT1 ME1", "face VT1 east"} <= listed(battle, "VT1").keys()
    assert "move VT1 to A6" not in listed(battle, "VT1")
    assert "swap Hannibal Citizens" in listed(battle, "Hannibal")


def test_no_heading_holds_more_than_a_menu():
    battle = activate(scenario("zama"), "rome")
    battle.war.position.put(battle.unit("NU1"), "G7")
    for choice in battle.war.question.choices(battle.war):
        groups = [deed.section for deed in choice.then()] if choice.then else []
        assert all(groups.count(group) <= 25 for group in groups)


def test_an_activation_is_untouched_until_its_first_order():
    battle = drill("HA F8", "ME A1")
    assert battle.war.question.untouched(battle.war)
    battle.order("rome", "advance HA1 1")
    assert not battle.war.question.untouched(battle.war)
