"""Rule 10.4: battle plans."""

import pytest

from bot.engine.choices import path_to
from bot.engine.instructions import Instructions
from bot.engine.standing import StandingOrder
from bot.games.hannibal.data import PLANS
from bot.games.hannibal.events import PlansOpened, Pursued, RoundFought
from bot.games.hannibal.orders import Deploy
from tests.games.hannibal.camp import first_edition, position


def armies(carthage="Hanno 6", rome="Varro 6"):
    return position(f"{carthage} at Samnium", f"{rome} at Samnium")


def about_to_deploy(table):
    return table.order("carthage", "attack").order("rome", "stand")


@pytest.mark.parametrize(
    ("ours", "theirs"), [("envelop", "charge"), ("charge", "hold"), ("hold", "envelop")]
)
def test_the_better_plan_hits_on_one_less_for_two_rounds(ours, theirs):
    table = armies().fight(f"deploy {ours}", f"deploy {theirs}", [1] * 36)
    needs = [[set(volley.needs) for volley in x.center] for x in table.all(RoundFought)[:3]]
    assert needs == [[{4}, {5}], [{4}, {5}], [{5}, {5}]]
    assert "Carthage has the better plan" in table.text


def test_a_side_that_names_no_plan_rolls_for_one_once_both_have_deployed():
    opened = armies().fight("deploy hold", "deploy", [2]).last(PlansOpened)
    assert [(x.plan, x.face) for x in opened.intents] == [("hold", None), ("envelop", 2)]


def test_a_doctrine_rolls_for_its_plan():
    table = armies()
    table.instructions["rome"] = Instructions([StandingOrder(1, "bold")])
    table.order("carthage", "attack; deploy charge", [5])
    assert table.last(PlansOpened).intents[1].face == 5


def test_each_plan_is_beaten_by_another_and_none_gains_on_a_roll():
    war = about_to_deploy(armies("Mago 7, 3 cavalry", "Scipio 7, 2 cavalry")).war
    rolled = war.question.outlook(war, Deploy()).wins
    for plan in PLANS:
        forecast = war.question.outlook(war, Deploy(plan=plan))
        assert abs(forecast.wins - rolled) <= 2
        assert min(forecast.against.values()) + 15 < rolled < max(forecast.against.values()) - 15


@pytest.mark.parametrize(("plan", "caught"), [("envelop", 4), ("charge", 2), ("hold", 0)])
def test_plans_set_the_stakes_of_the_pursuit(plan, caught):
    hits, flight, pursuit = [6] * 4 + [1] * 8, [3] * 4, [6, 6, 1, 1, 1, 1]
    table = armies().fight(f"deploy {plan}", f"deploy {plan}", hits + flight + pursuit)
    assert sum(batch.number for batch in table.last(Pursued).caught) == caught


def test_there_are_no_plans_against_a_lone_unit():
    table = about_to_deploy(armies(rome="Varro 1"))
    assert "envelop" not in table.text + str(table.options)
    assert not table.order("carthage", "deploy envelop").all(PlansOpened)


@pytest.mark.parametrize(
    "typed",
    [
        "deploy envelop, center rest",
        "Deploy: centre rest, plan envelope",
        "envelop\ncenter rest",
        "deploy envelop rest in the center",
    ],
)
def test_a_plan_is_written_anywhere_in_a_deployment(typed):
    table = about_to_deploy(armies()).order("carthage", typed)
    assert table.pending.secrets["carthage"].order == "deploy envelop, center rest"


def test_a_plan_is_one_tap_and_a_line_can_follow_it():
    war = about_to_deploy(armies("Hanno 4, 2 cavalry")).war
    path = path_to(war.question.choices(war), "deploy hold, left 2 cavalry, center rest")
    assert [choice.says for choice in path] == ["plan", "own_line", "sector"]
    assert path[0].complete


def test_the_first_edition_has_no_plans_and_speaks_of_none():
    table = about_to_deploy(first_edition(armies()))
    assert "plan" not in table.text + str(table.options)
    assert table.refused("carthage", "deploy hold").reason == "no_plans"
    assert not table.order("carthage", "deploy").order("rome", "deploy").all(PlansOpened)
