"""Rule 1.5: standing orders."""

import pytest

from bot.engine import proxy
from bot.engine.standing import StandingOrder
from tests.club import public, to_play, told
from tests.games.hannibal.camp import position


def answer(table, stance):
    orders = [StandingOrder(1, stance)]
    given = proxy.answer(table.edition.game, table.war, table.war.question, orders)
    return given and given.order.split()[0]


@pytest.mark.parametrize(
    ("rome", "stance", "expected"),
    [
        ("Varro 4", "fight", "stand"),
        ("Varro 4", "never fight", "shelter"),
        ("Fabius 4", "never fight", "retreat"),
        ("Varro 4", "withdraw", "retreat"),
        ("Varro 4", "intercept", None),
        ("Varro 4", "bold", "shelter"),
        ("Varro 8", "bold", "stand"),
        ("Varro 8", "cautious", "shelter"),
        ("Varro 16", "cautious", "stand"),
    ],
)
def test_stances_at_the_gates(rome, stance, expected):
    table = position("Mago 8 at Samnium", f"{rome} at Capua").order("carthage", "move to Capua")
    assert answer(table, stance) == expected


@pytest.mark.parametrize(
    ("units", "stance", "expected"),
    [
        (2, "intercept", "intercept"),
        (16, "never intercept", "let"),
        (16, "never fight", "let"),
        (4, "bold", "let"),
        (16, "cautious", "intercept"),
    ],
)
def test_stances_on_interception(units, stance, expected):
    table = position("Mago 6 at Pisae", f"Varro {units} at Rome")
    assert answer(table.order("carthage", "move to Arretium"), stance) == expected


async def at_the_trebia(club, *standing):
    """Hannibal stands beside Manlius's area, and Bob has left these orders."""
    await club.start("hannibal full")
    await club.agree("amend position Hannibal to Mutina")
    for order in standing:
        await club.must("bob", f"standing {order}", private=True)


@pytest.mark.parametrize(
    ("standing", "is_asked"),
    [
        ("never intercept", False),
        ("Scipio never fights", False),
        ("never intercept in Italy", False),
        ("never intercept in Spain", True),
        ("Fabius never fights", True),
        ("never intercept if outnumbered", False),
        ("intercept if odds 2:1", True),
    ],
)
async def test_a_standing_order_answers_only_where_it_applies(club, standing, is_asked):
    await at_the_trebia(club, standing)
    reply = await club.must("ann", "order move Hannibal to Arretium")
    assert (to_play(reply) == ["rome"]) == is_asked


async def test_a_standing_deployment_is_secret_until_both_are_in(club):
    await at_the_trebia(club, "bold", "fight", "deploy center 5, reserve 1, break 2")
    reply = await club.must("ann", "order move Hannibal to Cisalpine Gaul; attack")
    assert to_play(reply) == ["carthage"]
    assert "reserve 1" not in public(reply) + told(reply, "ann") + await club.export()
    reply = await club.must("ann", "order deploy", private=True)
    assert "by a standing order: `deploy center 5, reserve 1, break 2`" in public(reply)
    assert await club.verified()


async def test_an_order_for_this_turn_lapses_with_a_notice(club):
    await at_the_trebia(club, "never intercept this turn")
    await club.must("ann", "order recruit; done")
    assert "the turn has ended, and with it" in told(
        await club.must("bob", "order recruit; done"), "bob"
    )
