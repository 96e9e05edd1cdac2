"""The computer's judgement in plain positions, and whole games with every kind of player."""

from random import Random

import pytest

from benchmarks.tricks.punic_wars import TRICKS
from bot.dice.ledger import as_json
from bot.dice.rolls import Dice
from bot.engine.players import at_random
from bot.engine.runner import Runner
from tests.games.punic_wars.positions import edition, opening, position


def hint(table):
    game = table.edition.game
    advice = game.consult(table.war, table.war.question.side, Random(1))
    assert table.edition.words(f"reasons.{advice.reason}", **advice.facts)
    return advice.text


def test_it_storms_a_capital_that_is_ripe():
    assert hint(position("Hannibal 36 at Roma")) == "assault with Hannibal"


def test_it_attacks_at_good_odds_and_not_at_bad():
    assert hint(position("Hannibal 12 at 2707", "12 at 2707; 9 in Roma")) == "attack with Hannibal"
    assert "attack" not in hint(position("Hanno 6 at 2707", "Scipio 12 at 2707"))


def test_it_crosses_the_sea_to_besiege_carthago():
    table = opening("third", 3).order("carthage", "done")
    table.order("rome", "keep Manilius; place consul 1 at Roma; place consul 2 at Roma", [5, 5])
    assert hint(table).endswith("to Carthago")


def test_it_marches_to_relieve_its_capital():
    table = position("8 at Roma", "Scipio 20 at Tarentum; 2 in Roma", turn="rome")
    assert hint(table).endswith("to Roma")


@pytest.mark.parametrize(("rome", "reply"), [("Fabius 6", "withdraw"), ("Scipio 24", "stand")])
def test_it_avoids_only_a_battle_that_it_would_lose(rome, reply):
    table = position("Hannibal 12 at 1205", f"{rome} at 1205").order("carthage", "attack")
    assert hint(table).startswith(reply)


@pytest.mark.parametrize(("ships", "reply"), [(12, "intercept"), (2, "let pass")])
def test_it_intercepts_only_with_the_better_fleet(ships, reply):
    table = position("Hanno 8 at Carthago; 4 fleet at Carthago", f"{ships} fleet at Lilybaeum")
    assert hint(table.order("carthage", "sail to Lilybaeum")).startswith(reply)


def test_it_recruits_no_more_than_it_can_supply():
    table = position("54 in Carthago", treasury={"carthage": 39}).order("carthage", "end campaign")
    assert hint(table) == "done"


def play(scenario, players, seed=1, years=99):
    """Checks the position, and puts everything into words, after every message."""
    shipped, luck = edition(scenario), Random(seed)
    war = shipped.load(shipped.set_up(()), Dice(lambda sides: luck.randint(1, sides)))
    runner, last_year = Runner(shipped.game, war), war.position.year - years
    runner.start()
    while not war.winner and war.position.year > last_year:
        side = war.question.side
        advice = shipped.game.consult(war, side, luck, players.get(side))
        war.dice.rolls.clear()
        runner = Runner(shipped.game, war, runner.pending)
        runner.submit(side, advice.text)
        assert not runner.dropped
        assert all(points > 0 for force in war.position.forces for points in force.points.values())
        assert min(*war.position.treasury.values(), *war.position.militia.values()) >= 0
        assert all(leader.moves >= 0 for leader in war.position.leaders)
        assert not advice.reason or shipped.words(f"reasons.{advice.reason}", **advice.facts)
    assert shipped.words.events(e for e in as_json(war.events) if e["event"] != "Report")
    return war


@pytest.mark.parametrize("scenario", ["first", "second", "third"])
def test_a_random_game_ends_with_a_winner(scenario):
    assert play(scenario, dict.fromkeys(("rome", "carthage"), at_random)).winner


def test_a_seed_repeats_a_game():
    assert play("second", {}, years=3).save() == play("second", {}, years=3).save()


def test_it_beats_the_random_player():
    assert play("first", {"carthage": at_random}, seed=2).winner == "rome"


@pytest.mark.parametrize("trick", TRICKS)
def test_every_trick_gives_legal_orders(trick):
    assert play("second", dict.fromkeys(("rome", "carthage"), TRICKS[trick]), years=2).events
