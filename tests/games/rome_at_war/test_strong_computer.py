from random import Random

import pytest

from bot.dice.rolls import Dice
from bot.engine.runner import Runner
from bot.games.rome_at_war import routes
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.ahead.forecast import Forecast
from bot.games.rome_at_war.grid import distance
from tests.games.rome_at_war.drill import BOX, activate, drill, scenario


def advice(battle, side="rome"):
    game = battle.edition.game
    found = game.consult(battle.war, side, Random(1), game.deliberate)
    assert battle.edition.words(f"reasons.{found.reason}", **found.facts)
    return found


def threatened(battle):
    forecast = Forecast(battle.war)
    rome, carthage = map(forecast.muster.as_it_stands, ("rome", "carthage"))
    strikes = forecast.strikes(carthage, rome, dict.fromkeys(carthage.posts, 1), moving=True)
    return {strike.target for strike in strikes}


def test_the_forecast_knows_reach_and_screens():
    assert threatened(drill("VE F8", "PH F3")) == {"F8"}
    assert threatened(drill("VE F9", "PH F3")) == set()
    assert "F8" not in threatened(drill("VE F8, HA E6, HA F6, HA G6", "PH F3, PH F3"))


def test_it_charges_together():
    assert advice(drill("EQ E8, EQ G8", "PH F5")).text.startswith("charge F5 with EQ1 EQ2")


def test_it_takes_its_general_out_of_the_reach_of_enemy_horse_and_says_why():
    battle = activate(scenario("watchtower"), "carthage")
    position = battle.war.position
    position.units = [u for u in position.units if u.side == "rome" or u.name == "PH2"]
    position.put(battle.unit("PH2"), "G7")
    battle.unit("PH2").steps = 1
    found = advice(battle, "carthage")
    assert (found.reason, found.facts["target"]) == ("safety", "G7")
    hanno = battle.order("carthage", str(found.orders[0])).war.leader("Hanno")
    reach = (route.end for route in routes.reach(activate(battle, "rome").war, battle.unit("NU2")))
    assert all(distance(area, hanno.area) > 1 for area in reach)


def test_it_withdraws_light_horse_whose_counter_charge_may_fail():
    battle = drill("EQ E8, EQ G8", "MS F5, MS F5").order("rome", "charge F5; end charges")
    assert battle.prompts[0].brief[0].choices[0].response == "counter-charge"
    assert advice(battle, "carthage").text == "withdraw MS1 MS2; defend"


def test_on_the_last_turn_it_rides_for_the_tower():
    battle = activate(scenario("watchtower"), "carthage")
    battle.war.position.turn = battle.war.data.scenario.turns
    moves = [str(order) for order in advice(battle, "carthage").orders[:-1]]
    battle.order("carthage", "; ".join(moves))
    assert min(distance(unit.area, "H7") for unit in battle.war.army("carthage")) <= 2


@pytest.mark.parametrize("rules", [1, 2])
def test_it_plays_a_whole_battle_in_either_edition_and_no_order_is_dropped(rules):
    edition, luck = BOX.edition("watchtower").under(rules), Random(rules)
    game = edition.game
    war = edition.load(edition.set_up(()), Dice(lambda sides: luck.randint(1, sides)))
    Runner(game, war).start()
    while not war.winner:
        side = war.question.side
        found = game.consult(war, side, luck, game.deliberate)
        assert edition.words(f"reasons.{found.reason}", **found.facts)
        war.dice.rolls.clear()
        runner = Runner(game, war)
        runner.submit(side, found.text)
        assert not runner.dropped


def test_it_does_not_sit_on_a_lead_that_one_rider_could_take_away():
    battle = scenario("watchtower")
    battle.war.position.turn = 4
    battle.war.position.units += battle.war.position.awaited
    battle.war.position.awaited = []
    assert aims.is_winning(battle.war, "rome")
    assert advice(activate(battle, "rome")).text.startswith("move")
