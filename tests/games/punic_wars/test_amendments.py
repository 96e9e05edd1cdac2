"""Rule 1.7."""

import pytest

from bot.engine.events import Amended
from bot.engine.game import Amendment
from bot.engine.refusals import Refusal
from bot.referee.pipeline.refusals import explain
from tests.games.punic_wars.positions import edition, position


def amended(*amendment):
    table = position("Hannibal 12 at Gades; 2 in Gades; 3 fleet at Gades", "4 in Roma")
    edition().game.correct(table.war, Amendment(*amendment))
    return table


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Hannibal", (7, 2, 3)),
        ("Hannibal’s fleet", (12, 2, 7)),
        ("the garrison at Gades", (12, 7, 3)),
    ],
)
def test_a_force_is_named_by_its_leader_or_its_place(subject, expected):
    assert amended("strength", subject, "7").at("carthage", "Gades") == expected


def test_a_force_can_be_removed_or_made():
    assert amended("strength", "Roma", "0").at("rome", "Roma") == (0, 0, 0)
    assert amended("strength", "Roman fleet at Pisae", "2").at("rome", "Pisae") == (0, 0, 2)


def test_a_leader_is_moved_with_his_column():
    table = amended("position", "hannibal", "narbo")
    assert (table.at("carthage", "Narbo"), table.at("carthage", "Gades")) == ((12, 0, 0), (0, 2, 3))
    assert table.war.events[0] == Amended("position", "Hannibal", "Gades", "Narbo")


def test_a_treasury_is_set():
    assert amended("treasury", "rome", "20").war.position.treasury == {"carthage": 50, "rome": 20}


@pytest.mark.parametrize(
    ("amendment", "words"),
    [
        (("strength", "Gades", "3"), "Say which force"),
        (("strength", "Hannibal", "-3"), "from 0 to 99"),
        (("treasury", "Rome", "9" * 5000), "from 0 to 999"),
        (("strength", "Roman garrison at Gades", "3"), "of its own side"),
        (("position", "Hannibal", "2710"), "must be on land"),
        (("position", "Scipio", "Roma"), "not serving"),
    ],
)
def test_a_correction_that_cannot_be_made_is_explained(amendment, words):
    with pytest.raises(Refusal) as refusal:
        amended(*amendment)
    assert words in explain(edition().words, refusal.value)
