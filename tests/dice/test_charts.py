from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.readings import FIRST_READING
from bot.dice.refusal import Refusal
from bot.dice.tables.attacks import look_up_each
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
        *((ODDS, x, [3], "2:1 at 3") for x in ("8+4 vs 2+3", "8 + 4 vs 2 + 3", "(8+4):(5)")),
        *((ODDS, x, [3], "2:1 at 3") for x in ("12 vs (2+3)", "12 vs 2+2+1", "7.5+4.5 v 5")),
        *((ODDS, x, [3], "2:1 at 3") for x in ("12SP vs 5SP", "12 vs 2+3 SP", "12 sp 5 sp")),
        *((ODDS, x, [3], "2:1 at 4") for x in ("12 5+1", "12 vs 5 + 1", "8+4 vs 5 + 1")),
        *((ODDS, x, [3], "2:1 at 4") for x in ("12 vs 2+3 +1", "12 5 Minsk drm+1")),
        (ODDS, "8+4+3 vs 2+2 at 1415", [3], "3:1+ at 3"),
        (ODDS, "12 5 Minsk -1 for mud", [3], "2:1 at 1-2"),
        (ODDS, "12 5 +3 leader, -2 river", [3], "2:1 at 4"),
        *((ODDS, f"12 5 woods {x}", [3], "3:2 at 3") for x in ("1L", "-1 column", "shift -1")),
        *((FIRE, x, [3, 3], "4 at 8") for x in ("7FP +2", "7 FP +2", "7fp+2", "7+2", "(4+3)+2")),
        (FIRE, "4+3FP +2", [3, 3], "4 at 8"),
        (DIFFERENCE, "8+4 vs 9", [3], "+2,+3 at 3"),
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
        ("8+4+3 vs 2+2 at 1415", "at 1415"),
        ("12 5 Minsk -1 for mud", "Minsk -1 for mud"),
        ("12 5 T-34 at R2", "T-34 at R2"),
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
        *((ODDS, f"12 5 {x}", "modifier_or_label") for x in ("(+1)", "mud (1L)", "mud minus 1")),
        *((ODDS, f"12 5 {x}", "modifier_or_label") for x in ("hex -1012", "mud -1 shift")),
        pytest.param(ODDS, "12 5" + "+1" * 2_990, "too_many_modifiers", id="2,990 modifiers"),
        (ODDS, "12 vs 2+2", "sum_or_modifier"),
        (EVENTS, "8+4 vs 2", "strengths_unused"),
        (ODDS, "12 5 +1.5", "modifier_or_label"),
        (ODDS, "12 5 one left", "modifier_or_label"),
        (ODDS, "12 5 only 2 left", "modifier_or_label"),
        (TERRAIN, "li", "which_column"),
        (EVENTS, "1R", "no_columns_to_shift"),
    ],
)
def test_nothing_is_guessed(table, text, reason):
    with pytest.raises(Refusal) as refused:
        look_up(table, text)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("table", "text", "attacks"),
    [
        (ODDS, "3-1 A; 2-1 B; 1-1 C", [("3:1+", "A"), ("2:1", "B"), ("1:1", "C")]),
        (ODDS, "\n3-1 A\r\n\n2-1 B;", [("3:1+", "A"), ("2:1", "B")]),
        (ODDS, "```\n1. 3-1 A\n2. 8+4 vs 5 B```", [("3:1+", "A"), ("2:1", "B")]),
        (
            ODDS,
            "3-1 # A +1\nresolve crt 2-1; CRT 1-1",
            [("3:1+", "A +1"), ("2:1", ""), ("1:1", "")],
        ),
        (ODDS, "12 5 Minsk; wish me luck", [("2:1", "Minsk; wish me luck")]),
        (ODDS, "12 5 # Minsk; hex 1012", [("2:1", "Minsk; hex 1012")]),
        (ODDS, "12 5 +1\nMinsk", [("2:1", "Minsk")]),
        (ODDS, "12 5\n1L mud", [("3:2", "mud")]),
        (TERRAIN, "clear A; light B", [("Clear", "A"), ("Light", "B")]),
        (EVENTS, "north; south", [("Event", "north"), ("Event", "south")]),
        (EVENTS, "", [("Event", "")]),
    ],
)
def test_several_attacks(table, text, attacks):
    lookups = look_up_each(table, "crt", text)
    assert [(table.headings[x.entrance.column], x.label) for x in lookups] == attacks


@pytest.mark.parametrize(
    ("table", "text", "reason", "line"),
    [
        (ODDS, "3-1 A; 1-3 B", "below_the_table", (2, "1-3 B")),
        (ODDS, "3-1 A; B 2-1", "which_column", (2, "B 2-1")),
        (TERRAIN, "clear; swamp", "which_column", (2, "swamp")),
        (ODDS, "3-1 A, 2-1 B", "attack_or_label", None),
        pytest.param(ODDS, "3-1;" * 51, "too_many_attacks", None, id="51 attacks"),
    ],
)
def test_one_bad_attack_refuses_all(table, text, reason, line):
    with pytest.raises(Refusal) as refused:
        look_up_each(table, "crt", text)
    assert (refused.value.reason, refused.value.line) == (reason, line)
    assert REFEREE(f"refusals.{reason}", **refused.value.facts)


def test_an_old_ledger_is_read_as_it_was():
    (lookup,) = look_up_each(ODDS, "crt", "12 vs 5+1 A (+1); 2-1 B", FIRST_READING)
    assert (lookup.modifiers, lookup.label) == ([1], "A (+1); 2-1 B")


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
