import rfc8785
from hypothesis import example, given
from hypothesis import strategies as st

from bot.dice.ledger import canonical

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=6,
)


@given(VALUES)
@example({"b": "".join(map(chr, range(0x2100))) + "\uffff🎲", "a": 0, "B": 1, "a\n": 2, "": 3})
def test_all_that_a_ledger_may_hold_is_written_as_rfc_8785_has_it(value):
    assert canonical(value) == rfc8785.dumps(value)
