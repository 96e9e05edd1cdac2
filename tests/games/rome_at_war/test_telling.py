"""What players are told: headlines, previews, sheets and descriptions."""

from copy import deepcopy

import pytest

from bot.dice.ledger import as_json
from bot.dice.rolls import DieNeeded
from bot.engine.events import Amended, Event, Proxied
from bot.engine.refusals import NotUnderstood
from bot.engine.runner import Runner
from bot.games.rome_at_war import events
from tests.games.rome_at_war.drill import BOX, DARES, SHAKEN, STEADY, drill, hits, misses, scenario


def told(battle, happened=None):
    return battle.edition.words.headlines(as_json(happened or battle.events))


def previewed(battle, side, text):
    war = battle.edition.game.copy(battle.war)
    try:
        Runner(battle.edition.game, war, deepcopy(battle.pending)).submit(side, text)
        step = war.question
    except DieNeeded:
        step = war.running
    return battle.edition.words(f"outlooks.{step.kind}", as_json(step.brief(war)))


def shown(battle, name):
    found = battle.edition.game.describe(battle.war, name)
    return battle.edition.words(f"descriptions.{found.says}", **as_json(found.facts)), found.place


def test_a_fight_is_one_line_with_its_odds_dice_and_result():
    battle = drill("PR A1, HA F6", "ME N5, ME F5")
    battle.order("rome", "assault F5; done", [DARES, STEADY, *hits(2, of=6), *misses(6)])
    assert told(battle).splitlines()[0] == (
        "- ⚔️ **HA1 assaults ME2** (F5) · attackers 🎲 1 v 2 go in · morale 🎲 1 v 4 holds"
        " · Rome 6🎲 (6 6 1 1 1 1) → ME2 −2 · Carthage 6🎲 (1 1 1 1 1 1) → no hit"
    )


def test_the_quoted_chance_of_a_daring_attack_is_that_of_its_roll():
    def goes_in(face):
        battle = drill("PR A1, HA F6", "ME N5, ME F5")
        battle.order("rome", "assault F5; done", [face, STEADY, *misses(12)])
        return battle.last(events.Steeled).nerve.passed

    quoted = previewed(drill("PR A1, HA F6", "ME N5, ME F5"), "rome", "assault F5; done")
    assert f"go in {sum(map(goes_in, range(1, 7)))} in 6" in quoted


def test_a_leader_who_changes_units_in_a_fight_does_not_break_its_line():
    battle = drill("HA F6", "ME F5 1, ME F3, ME A1").order("rome", "assault F5; done", [SHAKEN, 4])
    death = events.FateRolled("rome", "Scipio", False, "F6", 6, 6)
    joined = battle.events.index(battle.last(events.Attached))
    fight, joins = told(battle, [*battle.events[: joined + 1], death]).splitlines()
    assert fight.endswith("Hanno 🎲 4 unhurt · 🎲 6 ☠️ **Scipio is killed**")
    assert joins == "- Hanno joins ME2."


def test_a_bolting_elephants_victim_is_told():
    battle = drill("HA F6", "ME N5, EL F5, SL F4").order("rome", "assault F5; done")
    battle.order("carthage", "stand", [SHAKEN, 1, *hits(2, of=2)])
    assert "EL1 bolts towards F4 · trampling 2🎲 (6 6) → **SL1 destroyed**" in told(battle)


def test_moves_are_told_in_brief():
    battle = drill("HA F8, HA G8, HA H8, VE F8, VE G8", "ME A1").order("rome", "advance Laelius 1")
    assert told(battle) == "- Laelius moves 5 units, to F7 G7 H7."
    assert told(drill("HA F8", "ME A1").order("rome", "HA1 F7")) == "- Laelius: HA1 to F7."


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Proxied("rome", "done", "deadline"), "time is up"),
        (Proxied("rome", "advance Scipio", "ahead"), "`advance Scipio`"),
        (Amended("strength", "HA1", 4, 2), "steps of HA1: 4 → 2"),
    ],
)
def test_what_was_not_ordered_in_person_is_told(event, words):
    assert words in told(scenario("zama"), [event])


def test_every_event_of_the_game_has_a_headline_unless_another_tells_it():
    kinds = {kind.__name__ for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    untold = kinds - BOX.edition("zama").words.macros("headlines").keys()
    assert untold == {"ActivationBegan", "Declared"}


def test_the_preview_of_a_reaction_shows_that_reaction():
    battle = drill("EQ F9", "MS F6").order("rome", "charge F6; end charges")
    assert "EQ1 6 (charging), against MS1 1 (light)" in previewed(battle, "carthage", "stand")
    assert "counter-charge by MS1" in (text := previewed(battle, "carthage", "counter-charge"))
    assert "EQ1 3, against MS1 3" in text
    assert "MS1 withdraws to F5" in previewed(battle, "carthage", "withdraw")
    assert "MS1 withdraws to G5" in previewed(battle, "carthage", "withdraw MS1 to G5")


def test_the_preview_of_a_turn_or_a_choice_of_foe_shows_it():
    battle = drill("HA E6 east, HA G6 west 2", "ME F6 south").order("rome", "assault F6; done")
    assert "ME1 turns west" in previewed(battle, "carthage", "face ME1 west")
    assert "turns" not in previewed(battle, "carthage", "face ME1 south")
    for area in ("E6", "G6"):
        assert f"defenders fight {area}" in previewed(battle, "carthage", f"fight {area}; defend")


def test_the_sheets_give_the_score_and_how_to_win():
    battle = scenario("watchtower")
    words, sheet = battle.edition.words, as_json(battle.edition.game.view(battle.war).sheet)
    assert "**Carthage 0**, **Rome 6**" in words("sheets.score", sheet)
    assert "lead after turn 5" in (goal := words("sheets.how_to_win", sheet))
    assert "Rome scores 6 if no enemy ends within 2 areas of the Tower" in goal
    assert goal in words("sheets.standing", sheet)


@pytest.mark.parametrize(
    ("battle", "name", "place", "says"),
    [
        ("zama", "pr2", "G11", "facing north, with Octavius. Strength 7 of 7, steps 4 of 4"),
        ("zama", "Hamil", "G4", "a leader of Carthage, under Hannibal"),
        ("zama", "elephants", "F5", "Bolts if its morale fails"),
        ("zama", "I6", "I6", "Empty"),
        ("zama", "h10", "H10", "Held by Rome, with Scipio. Room for 2"),
        ("zama", "N1", "N1", "woods: costs 2 to enter, and cannot be charged"),
        ("watchtower", "tower", "E8", "Rome scores 6"),
        ("watchtower", "Scipio", "", "Due at the end of turn 1"),
        ("watchtower", "EQ1", "", "Due at the end of turn 1"),
    ],
)
def test_a_description(battle, name, place, says):
    text, where = shown(scenario(battle), name)
    assert says in text
    assert where == place


def test_the_dead_and_the_destroyed_are_described():
    battle = drill("HA F6", "SL F5, SL A1").order("rome", "assault F5; done")
    battle.order("carthage", "stand", [STEADY, *hits(2, of=6), *misses(2), 6])
    assert "No longer on the field" in shown(battle, "SL1")[0]
    assert "Fell at F5" in shown(battle, "Hanno")[0]
    battle.war.position.leaders.remove(battle.war.leader("Hanno"))
    assert "has no successor" in shown(battle, "Hanno")[0]
    with pytest.raises(NotUnderstood):
        shown(battle, "Caesar")


def test_a_flank_that_the_defender_will_turn_away_is_not_quoted():
    battle = drill("HA E6 east", "ME F6")
    declared, rolled = (previewed(battle, "rome", x) for x in ("assault F6", "assault F6; done"))
    for said in ("average hits 1.0 to 1.0", "attackers go in 2 in 6"):
        assert said in declared
        assert said in rolled


def test_nobody_is_told_to_join_a_charge_that_cannot_be_joined():
    said = drill("NU F9 1, NU F10 1", "ME F6").order("rome", "charge F6 with NU1").text
    assert ("name all the chargers in one" in said, "Unless more join" in said) == (True, False)


def test_an_outmatched_group_is_told_the_order_by_which_it_could_assault():
    battle = drill("HA E7 1, HA G7 1, HA F7 1", "ME F6")
    order = battle.refused("rome", "assault with Laelius").text.split("`")[1]
    assert "called off" not in battle.order("rome", order).text
