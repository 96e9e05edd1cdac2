"""The strong computer: blunders that looking ahead avoids, and that its play repeats."""

from random import Random

import pytest

from bot.dice.rolls import Dice
from bot.engine.runner import Runner
from bot.games.punic_wars.orders import Raise
from tests.games.punic_wars.positions import edition, opening, position

GAME = edition().game


def hint(table):
    advice = GAME.consult(table.war, table.war.question.side, Random(1), GAME.deliberate)
    assert table.edition.words(f"reasons.{advice.reason}", **advice.facts)
    return advice


def play(shipped, war, lasts, seed=1):
    """The strong computer answers for both sides while the war `lasts`, and words every reason."""
    luck, die = Random(seed), Random(seed)
    war.dice = Dice(lambda sides: die.randint(1, sides))
    runner = Runner(GAME, war)
    while not war.winner and lasts(war):
        side = runner.unanswered[0].side
        advice = GAME.consult(war, side, luck, GAME.deliberate)
        assert shipped.words(f"reasons.{advice.reason}", **advice.facts)
        war.dice.rolls.clear()
        runner = Runner(GAME, war, runner.pending)
        runner.submit(side, advice.text)
        assert not runner.dropped
    return war


def campaign(table):
    """Plays the side's campaign, and stops before its recruits."""
    side = table.war.side
    play(table.edition, table.war, lambda x: x.side == side and x.question.kind != "Recruitment")
    return table


def a_year(seed, rules=GAME.rules_version):
    shipped = edition("third").under(rules)
    war = shipped.load(shipped.set_up(()), Dice(lambda sides: 3))
    Runner(GAME, war).start()
    first = war.position.year
    return play(shipped, war, lambda war: war.position.year == first, seed)


def test_it_does_not_strip_its_capital_while_an_enemy_army_could_storm_it():
    table = campaign(position("Hannibal 44 at Arretium", "Varro 9 in Roma", turn="rome"))
    assert sum(table.at("rome", "Roma")) == 9


def test_it_leaves_only_a_watch_in_a_capital_that_nobody_threatens():
    table = campaign(position("3 in Carthago", "Varro 9 in Roma", turn="rome"))
    assert 0 < sum(table.at("rome", "Roma")) < 9


def test_it_brings_troops_home_to_a_bare_capital():
    table = campaign(position("Hannibal 24 at Placentia", "Varro 8 at Tarentum", turn="rome"))
    assert sum(table.at("rome", "Roma")) >= 4


def test_it_does_not_leave_its_general_where_a_great_army_would_destroy_him():
    table = campaign(position("Hannibal 3 at 2707; 4 in Carthago", "Scipio 30 at Roma"))
    assert table.place_of("Hannibal") not in ("2707", "Roma")


def test_it_lands_on_the_islands_before_the_enemy_can_win_by_holding_them():
    towns = ("Lilybaeum", "Messana", "Panormus", "Agrigentum", "Caralis", "Olbia")
    table = position(
        "Hamilcar 14 at Carthago; 7 fleet at Carthago",
        "5 in Roma; 3 in Lilybaeum",
        scenario="first",
        holder=dict.fromkeys(towns, "rome"),
        years_on_islands={"rome": 1},
    )
    war = campaign(table).war
    regions = {war.map.region_of[army.hex].name for army in war.armies("carthage")}
    assert regions & {"Sicilia", "Sardinia"}


def test_it_gathers_its_troops_before_a_battle():
    table = position("Hannibal 6 at Massilia; 14 at 1905", "16 at Placentia; 6 in Roma")
    first, *_ = hint(table).orders
    assert str(first) == "move Hannibal with 6 to 1905"


def test_it_attacks_at_good_odds_and_says_what_they_are():
    advice = hint(position("Hannibal 12 at 2707", "12 at 2707; 9 in Roma"))
    assert (advice.text, advice.reason) == ("attack with Hannibal", "battle")
    assert advice.facts == {"place": "2707", "chance": pytest.approx(5 / 6)}


def test_it_does_not_attack_at_bad_odds():
    assert "attack" not in hint(position("Hanno 6 at 2707", "Scipio 12 at 2707")).text


def test_it_storms_a_capital_that_is_ripe():
    assert hint(position("Hannibal 40 at Roma")).text == "assault with Hannibal"


def test_it_raises_troops_where_the_enemy_would_strike():
    table = position("Hannibal 24 at Arretium", turn="rome", treasury={"rome": 12})
    assert {
        x.at for x in hint(table.order("rome", "end campaign")).orders if isinstance(x, Raise)
    } == {"Roma"}


@pytest.fixture(scope="module")
def first_year():
    return a_year(seed=1)


def test_it_lands_in_africa_in_the_first_year_of_the_third_war(first_year):
    africa = first_year.map.region_named["Carthago"].hexes
    assert sum(army.strength for army in first_year.armies("rome") if army.hex in africa) >= 15


def test_a_seed_repeats_its_play(first_year):
    assert a_year(seed=1).save() == first_year.save()


def test_it_plays_by_the_first_editions_rules():
    war = a_year(seed=1, rules=1)
    assert (war.edition, war.position.year) == (1, 148)


def test_it_leaves_the_real_game_and_its_dice_alone():
    table = opening("second", 3)
    before = table.war.save(), list(table.war.dice.rolls)
    hint(table)
    assert (table.war.save(), table.war.dice.rolls) == before
