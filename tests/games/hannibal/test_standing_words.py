"""Rule 1.5: standing orders that name an enemy, or say what to do otherwise."""

import pytest

from bot.engine.instructions import Instructions
from bot.referee.play.left_orders import read_standing
from tests.games.hannibal.camp import position


def attacked(by, standing):
    """What Fabius, with six units, answers. None if he is asked."""
    table = position(f"{by} at Samnium", "Fabius 6 at Samnium")
    order = read_standing(table.edition, table.war, "rome", standing, 1)
    table.instructions["rome"] = Instructions([order])
    table.order("carthage", "attack")
    return {"Defence": None, "Deployment": "stand", "Campaign": "retreat"}[table.asked[1]]


@pytest.mark.parametrize(
    "standing",
    [
        "never fight Hannibal",
        "Fabius never fights against Hannibal",
        "retreat from Hannibal in Italy",
    ],
)
def test_a_standing_order_that_names_an_enemy_is_only_for_him(standing):
    assert attacked("Hannibal 8", standing) == "retreat"
    assert attacked("Mago 8", standing) is None


@pytest.mark.parametrize("joint", [", otherwise stands", "; else stand", ". Otherwise he fights"])
def test_otherwise_gives_the_answer_when_the_condition_fails(joint):
    standing = f"Fabius withdraws if outnumbered{joint}"
    assert (attacked("Mago 8", standing), attacked("Mago 4", standing)) == ("retreat", "stand")


def test_both_are_read_back():
    table = position("Hannibal 8 at Samnium", "Fabius 6 at Samnium")
    typed = "withdraw from Hannibal if outnumbered, otherwise stand"
    order = read_standing(table.edition, table.war, "rome", typed, 1)
    assert (
        "against Hannibal, if you are outnumbered, you will try to retreat before combat; "
        "otherwise you will stay in the field and fight."
    ) in table.edition.words("away.standing", "rome", [order])
