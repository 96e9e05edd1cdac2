"""Rule 1.4: the chances that the referee quotes."""

from itertools import count, islice
from random import Random

import pytest

from benchmarks import plans
from bot.engine.choices import path_to
from bot.games.hannibal.battles import Battle
from bot.games.hannibal.events import BattleEnded
from bot.games.hannibal.orders import Deploy
from bot.games.hannibal.trials.dice import Counts
from bot.games.hannibal.troops import Pick
from bot.referee.pad.drafts import read_draft
from bot.referee.pad.trials import Position
from tests.games.choosing import effect
from tests.games.hannibal.camp import position


def about_to_deploy(carthage="Mago 3, 2 cavalry", rome="Scipio 4"):
    table = position(f"{carthage} at Samnium", f"{rome} at Samnium")
    return table.order("carthage", "attack").order("rome", "stand")


def test_each_plan_has_its_own_chances_and_each_side_its_own():
    war = about_to_deploy().war
    attacker, defender = war.questions
    plans = Deploy(), Deploy(center=(Pick("rest"),)), Deploy(breaks_at=1)
    usual, massed, timid = (attacker.outlook(war, plan) for plan in plans)
    assert usual.wins > massed.wins > timid.wins
    assert timid.loses < massed.loses
    assert defender.outlook(war, Deploy()).side == "rome"
    assert abs(defender.outlook(war, Deploy()).wins + usual.wins - 100) <= 1


def test_a_preview_gives_the_defender_the_chances_of_his_own_plan():
    table = about_to_deploy()
    game, words = table.edition.game, table.edition.words
    wins = table.war.questions[1].outlook(table.war, Deploy(breaks_at=1)).wins
    trial = Position(game, table.war, "rome").attempt(["deploy break 1"])
    assert f"Rome would win about {wins}% of the time" in trial.preview(words)


def test_the_chances_are_those_of_real_battles():
    table = about_to_deploy()
    war, games = table.war, 250
    quoted = war.question.outlook(war, Deploy(breaks_at=2)).wins
    war.question.answer(war, Deploy(breaks_at=2))
    fought = (effect(table.edition, war, "rome", "deploy", seed)[1] for seed in range(games))
    won = sum(
        event.winner.force.side == "carthage"
        for events in fought
        for event in events
        if isinstance(event, BattleEnded)
    )
    assert abs(quoted - 100 * won / games) <= 6


def test_a_plan_against_a_lone_unit_is_weighed_at_the_first_die():
    war = about_to_deploy("Mago 1", "Scipio 2").war
    war.question.answer(war, Deploy(breaks_at=1))
    assert isinstance(battle := war.stack[-1], Battle)
    assert battle.brief(war).side == "rome"
    assert 0 < battle.brief(war).wins < 100


def test_a_fight_has_one_figure_until_a_plan_is_weighed():
    table = position("Mago 3, 2 cavalry at Samnium", "Scipio 4 at Samnium")
    attack = path_to(table.war.question.choices(table.war), "attack with Mago")[-1]
    table.order("carthage", attack.draft).order("rome", "stand")
    assert "%" not in table.text
    trial = Position(table.edition.game, table.war, "carthage").attempt([])
    assert f"win about {attack.facts['wins']}%" in trial.preview(table.edition.words)


def test_the_pad_draws_a_plan_and_nothing_of_the_enemys():
    table = about_to_deploy()
    ours = Position(table.edition.game, table.war, "carthage")

    def sectors(draft):
        return {counter.place for counter in read_draft(ours, draft).sketch.counters}

    assert sectors("deploy center rest") == {"carthage leader", "carthage center"}
    assert sectors("") - sectors("deploy center rest") == {"carthage left", "carthage right"}


@pytest.mark.parametrize("check", [plans.check_battle, plans.check_sea_fight, plans.check_assault])
def test_trials_agree_with_the_rules_in_fights_of_any_mixture(check):
    """So few fights are themselves good only to about 8 points. The benchmark fights more."""
    rng = Random(1)
    checks = filter(None, (check(rng, 150) for _ in count()))
    assert all(abs(each.quoted - each.fought) < 0.1 for each in islice(checks, 3))


def test_counts_add_take_and_compare_in_each_trial():
    counts = Counts([0b0111, 0b0110, 0b0100])
    assert [counts.at_least(n) for n in (1, 2, 3, 4)] == [0b0111, 0b0110, 0b0100, 0]
    assert [counts.take(0b1110) for _ in range(4)] == [0b0110, 0b0110, 0b0100, 0]
    assert counts.at_least(1) == 0b0001
