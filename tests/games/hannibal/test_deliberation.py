"""The stronger computer, where it should see what the easy one does not."""

from random import Random

import pytest

from bot.engine.choices import path_to
from bot.engine.lookahead import Lookahead
from bot.engine.sides import SIDES
from bot.games.hannibal.computer.ahead.player import deliberate
from bot.games.hannibal.events import InterceptionRolled
from tests.games.hannibal.camp import BOX, Camp, first_edition, position

GAME = BOX.game


def advice(table, seed=1):
    given = GAME.consult(table.war, table.prompts[0].side, Random(seed), GAME.deliberate)
    assert table.edition.words(f"reasons.{given.reason}", **given.facts)
    return given


def play_on(table, lasts):
    while not table.war.winner and lasts(table.war):
        table.order(table.prompts[0].side, advice(table).text)
    return table


def test_it_keeps_a_garrison_against_armies_that_could_join_at_its_capital():
    table = position("Hannibal 7 at Arretium; Mago 7 at Samnium", "Nero 9 at Rome", turn="rome")
    play_on(table, lambda war: war.side == "rome")
    assert len(table.war.army("rome", "Rome")) >= 4  # Against either army alone, 2 would do.


def test_the_capitals_army_does_not_leave_it_to_intercept():
    table = position("Hanno 2 at Samnium", "Nero 12 at Rome").order("carthage", "move to Capua")
    assert advice(table).text == "let pass"


def test_it_does_not_shut_an_army_in_a_town_that_would_fall():
    table = position("Hannibal 17 at Lucania", "Fabius 6 at Croton")
    assert advice(table.order("carthage", "move to Croton")).text.startswith("retreat")


def test_it_does_not_march_past_an_army_that_would_catch_it():
    table = position(
        "Hannibal 12 at Cisalpine Gaul", "Manlius 6 at Cisalpine Gaul; 8 at Rome", "rome"
    )
    play_on(table, lambda war: war.side == "rome")
    assert not table.all(InterceptionRolled)


def test_with_the_last_word_it_divides_an_army_to_take_more_cities():
    table = position("8 at Carthage", "Marcellus 12 at Zama; Gracchus at Zama", "rome", year=195)
    assert advice(table).text.startswith("move Marcellus with ")


def test_the_chance_in_a_hint_is_the_one_that_the_referee_quotes():
    table = position("Hannibal 9 at Capua")
    hint = advice(table)
    quoted = path_to(table.war.question.choices(table.war), hint.text)[-1].facts["falls"]
    assert (hint.reason, hint.facts["chance"]) == ("assault", quoted)


def test_it_names_no_plan_that_could_be_outguessed():
    table = position("Mago 6, 2 cavalry at Samnium", "Scipio 6, 2 cavalry at Samnium")
    table.order("carthage", "attack").order("rome", "stand")
    assert {advice(table, seed).orders[0].plan for seed in range(3)} == {None}


def test_with_no_thought_left_it_still_gives_a_legal_order():
    table, luck = position("Hannibal 9 at Samnium", "Varro 6 at Rome"), Random(1)
    war = GAME.copy(table.war)
    given = deliberate(war, war.question, luck, Lookahead(GAME, luck, positions=0))
    assert table.order("carthage", given.text).events


@pytest.mark.parametrize("in_edition", [first_edition, lambda table: table])
def test_it_plays_both_sides_in_either_edition_and_a_seed_repeats_its_answer(in_edition):
    edition = BOX.edition("full")
    table = in_edition(Camp(edition, edition.load(edition.set_up(()))).settle())
    play_on(table, lambda war: war.position.year > 217)
    assert all(table.units(side) for side in SIDES)
    assert advice(table) == advice(table)
