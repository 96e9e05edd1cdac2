import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.names import Names, find, fold, take
from bot.engine.refusals import Ambiguous, NotUnderstood

PLACES = Names.with_aliases(
    {"Carthago": ["Carthage"], "Nova Carthago": [], "Roma": [], "Romanum": [], "Massilia": []}
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("carth", "Carthago"), ("ROMA", "Roma"), ("“Nova–Carthágo”", "Nova Carthago")],
)
def test_a_name_is_any_unambiguous_beginning_of_a_spelling(typed, meant):
    assert find(typed, "place", PLACES) == meant


def test_a_shared_beginning_lists_the_candidates():
    with pytest.raises(Ambiguous) as caught:
        find("rom", "place", PLACES)
    assert caught.value.facts["candidates"] == ["Roma", "Romanum"]


def test_a_misspelling_gets_a_suggestion():
    with pytest.raises(NotUnderstood) as caught:
        find("Masilia", "place", PLACES)
    assert caught.value.facts["nearest"] == "Massilia"


def test_take_removes_the_longest_name():
    words = ["nova", "carthago", "roma"]
    assert (take(words, "place", PLACES), words) == ("Nova Carthago", ["roma"])


def test_a_negative_number_keeps_its_sign():
    assert fold("raise −3") == "raise -3"


@given(st.text())
def test_folded_text_is_one_line_of_single_spaces(text):
    assert fold(text) == " ".join(fold(text).split())
