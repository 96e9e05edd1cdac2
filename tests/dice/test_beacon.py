import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.ledger import Beacon
from bot.dice.ledger.beacon import first_round_after, is_genuine, round_time
from tests.relay import QUICKNET, ROUNDS


@pytest.mark.parametrize("round", ROUNDS)
def test_published_rounds_are_genuine(round):
    assert is_genuine(Beacon(round, ROUNDS[round]))


@pytest.mark.parametrize(
    "beacon",
    [
        Beacon(123, ROUNDS[126]),
        Beacon(123, ROUNDS[123][:-1] + "0"),
        Beacon(123, "c" + "0" * 95),
        Beacon(123, "0" * 96),
        Beacon(-1, ROUNDS[123]),
    ],
    ids=["another round's", "one digit changed", "the identity", "no point", "no round"],
)
def test_forgeries_are_not(beacon):
    assert not is_genuine(beacon)


def test_rounds_fall_due_as_published():
    assert round_time(123) == QUICKNET["genesis_time"] + 122 * QUICKNET["period_seconds"]


@given(st.integers(QUICKNET["genesis_time"], 2**33))
def test_the_first_round_after_a_time_is_the_first(unix):
    round = first_round_after(unix)
    assert round_time(round - 1) < unix <= round_time(round)
