"""Rule 1.6: standing orders, as they are given to the referee."""

import pytest

from bot.engine import proxy
from bot.engine.standing import StandingOrder
from tests.club import said
from tests.games.punic_wars.positions import edition, position


def answer(table, stance):
    given = proxy.answer(edition().game, table.war, table.war.question, [StandingOrder(1, stance)])
    return given and given.order.split()[0]


@pytest.mark.parametrize(
    ("rome", "stance", "expected"),
    [
        ("Fabius 6 at Arretium", "fight", "stand"),
        ("Fabius 6 at Arretium", "never fight", "enter"),
        ("Fabius 6 at Arretium", "withdraw", "withdraw"),
        ("Fabius 6 at Arretium", "intercept", None),
        ("Fabius 6 at Arretium", "bold", "enter"),
        ("Scipio 12 at Arretium", "bold", "stand"),
        ("Scipio 12 at Arretium", "cautious", "enter"),
        ("Scipio 24 at Arretium", "cautious", "stand"),
    ],
)
def test_stances_when_attacked(rome, stance, expected):
    table = position("Hannibal 12 at Arretium", rome).order("carthage", "attack")
    assert answer(table, stance) == expected


@pytest.mark.parametrize(
    ("ships", "stance", "expected"),
    [
        (4, "intercept", "intercept"),
        (9, "never intercept", "let"),
        (4, "cautious", "let"),
        (12, "cautious", "intercept"),
    ],
)
def test_stances_at_sea(ships, stance, expected):
    table = position("Hanno 4 fleet at Carthago", f"{ships} fleet at Lilybaeum")
    assert answer(table.order("carthage", "sail to Lilybaeum"), stance) == expected


@pytest.mark.parametrize(
    ("standing", "is_asked"),
    [
        ("intercept if odds 2:1", False),
        ("intercept if odds 4:1", True),
        ("Fabius never fights", True),
    ],
)
async def test_a_standing_order_answers_only_where_it_applies(club, standing, is_asked):
    await club.start()
    await club.must("bob", f"standing {standing}", private=True)
    reply = await club.must("ann", "order sail Hanno alone to Lilybaeum")
    assert ([waiting.user for waiting in reply.waiting] == ["bob"]) == is_asked, said(reply)


def test_a_turn_may_be_named_by_its_year():
    war = position().war
    assert [edition().game.turn_of(war, number) for number in (218, 216, 3)] == [1, 3, 3]
