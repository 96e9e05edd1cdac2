from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.refusal import Refusal
from bot.dice.tables.lookup import look_up
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.understand import understand
from bot.render.wording import REFEREE
from tests.dice.script import scripted


def chart(headings, rolls="1 2 3 4 5 6", corner=""):
    """Each cell names its own column and row."""
    rows = [[roll, *(f"{h} at {roll}" for h in headings)] for roll in rolls.split()]
    return OwnChart(understand([[corner, *headings], *rows]).table)


ODDS = chart(["1:2", "1:1", "3:2", "2:1", "3:1+"], "≤0 1-2 3 4 5-6 7+")
DIFFERENCE = chart(["≤-2", "-1", "0", "+1", "+2,+3", "+4-6"])
FIRE = chart(["1", "2", "4", "8"], "2-4 5-7 8 9-12")
TERRAIN = chart(["Clear", "Light woods", "Light"])
EVENTS = chart(["Event"], "11-16 21-33 34-66")
CHARTS = [ODDS, DIFFERENCE, FIRE, TERRAIN, EVENTS]


@pytest.mark.parametrize(
    ("table", "text", "faces", "cell"),
    [
        *((ODDS, x, [3], "2:1 at 3") for x in ("12 5", "12:5", "12 vs 5", "12v5", "2-1", "2 to 1")),
        (ODDS, "7.5 5", [3], "3:2 at 3"),
        (ODDS, "7 5", [3], "1:1 at 3"),
        (ODDS, "3 5", [3], "1:2 at 3"),
        (ODDS, "99 1", [3], "3:1+ at 3"),
        (ODDS, "3:1+ +1", [3], "3:1+ at 4"),
        (ODDS, "3:1+1", [3], "3:1+ at 4"),
        (ODDS, "12 5 +1 −2, +4", [3], "2:1 at 5-6"),
        (ODDS, "12 5 -1 DRM", [3], "2:1 at 1-2"),
        (ODDS, "12 5 -9", [3], "2:1 at ≤0"),
        *(
            (ODDS, f"12 5 {x}", [3], "1:1 at 3")
            for x in (
                "2L",
                "L2",
                "2 left",
                "shift -2",
                "3l 1r",
                "-2 column",
                "-2 cols",
                "2 columns left",
            )
        ),
        (ODDS, "12 5 9R +1", [3], "3:1+ at 4"),
        (DIFFERENCE, "12 9", [3], "+2,+3 at 3"),
        (DIFFERENCE, "+1 +1", [3], "+1 at 4"),
        (DIFFERENCE, "1 -1", [3], "+1 at 2"),
        (DIFFERENCE, "-7", [3], "≤-2 at 3"),
        (DIFFERENCE, "+12 +9", [3], "+4-6 at 6"),
        (FIRE, "7", [3, 5], "4 at 8"),
        (FIRE, "8 4", [3, 5], "4 at 8"),
        (TERRAIN, "light woods +1", [3], "Light woods at 4"),
        (TERRAIN, "cl 1R", [3], "Light woods at 3"),
        (EVENTS, "+1", [1, 6], "Event at 21-33"),
        (chart(["3:1", "2:1", "1:1"]), "5 2 1L", [1], "3:1 at 1"),
        (chart(["<1:1", "1:1", "2:1"]), "1 9", [1], "<1:1 at 1"),
        (chart(["50%", "100%", "150-199%"]), "8 5", [1], "150-199% at 1"),
        (chart(["x"], "0 1-8 9"), "", [1], "x at 0"),
    ],
)
def test_the_cell_that_is_read(table, text, faces, cell):
    assert look_up(table, text).resolve(scripted(*faces)).outcome.result == cell


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("12 5 +1 assault – Saguntum", "assault – Saguntum"),
        ("12 5 3rd Army", "3rd Army"),
        ("12 5 # at 3-1, +2 DRM", "at 3-1, +2 DRM"),
        ("12 5 left flank", "left flank"),
    ],
)
def test_labels(text, label):
    assert look_up(ODDS, text).label == label


@pytest.mark.parametrize(
    ("table", "text", "reason"),
    [
        (ODDS, "", "which_column"),
        (ODDS, "12 +1", "which_column"),
        (ODDS, "12 0", "no_strength"),
        (ODDS, "1 3", "below_the_table"),
        (ODDS, "12 5 1", "modifier_or_label"),
        (ODDS, "12 5 +1 leader -2 river", "modifier_or_label"),
        (ODDS, "12 5 +1.5", "modifier_or_label"),
        (ODDS, "12 5 one left", "modifier_or_label"),
        (ODDS, "12 5 woods 1L", "modifier_or_label"),
        (TERRAIN, "li", "which_column"),
        (EVENTS, "1R", "no_columns_to_shift"),
    ],
)
def test_nothing_is_guessed(table, text, reason):
    with pytest.raises(Refusal) as refused:
        look_up(table, text)
    assert refused.value.reason == reason


@given(
    st.sampled_from([(ODDS, "12 5", 1), (DIFFERENCE, "0", 1), (FIRE, "4", 2), (EVENTS, "", 2)]),
    st.integers(-12, 12),
)
def test_odds_sum_to_one_and_agree_with_enumeration(case, modifier):
    table, column, dice = case
    lookup = look_up(table, f"{column} {modifier:+}")
    throws = list(product(range(1, 7), repeat=dice))
    counted = Counter(lookup.resolve(scripted(*faces)).outcome for faces in throws)
    chances = {each.outcome: each.chance for each in lookup.odds()}
    assert sum(chances.values()) == 1
    assert chances == {outcome: Fraction(n, len(throws)) for outcome, n in counted.items()}


@settings(max_examples=100)
@given(st.sampled_from(CHARTS), st.text() | st.text("012 :+-.vLR#٣", max_size=9))
def test_any_words_give_a_result_or_a_refusal(table, text):
    try:
        said = look_up(table, text).resolve(scripted(1, 1)).outcome.result
    except Refusal as refusal:
        said = REFEREE(f"refusals.{refusal.reason}", **refusal.facts)
    assert said
