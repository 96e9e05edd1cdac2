import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import notation
from bot.dice.notation.expression import Thrown
from bot.dice.readings import FIRST_READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice
from bot.render.wording import REFEREE
from tests.dice.script import scripted, seeded

HIDDEN_MODIFIERS = (
    *(" — 1 ford", " —1", ",+1", "+1 (+1)", " (+1 leader)", " ford (-1)", " ford –1", " attack+1"),
    *(" ford + 1", " ford - 1 for mud", " plus 1", " minus two", " drm 2", " mod-1", " ＋1"),
    *(" 1 drm", " (+1) (+2)", " attack+1d4"),
)
OTHER_BOTS = (
    *("3d6 e", "4d10 f1 ie10 t8", "1d100 % 10", "3d6 ie", "3d6 !", "3d6 !>4", "2d20 kh", "d6 ^2"),
    *("4d6 k3 r1", "6d10 t7 f1", "4d6 drop lowest", "2d6 reroll 1s", "4d6 mi2", "d6 (d4)"),
)


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("1D20+4", [17], [21]),
        ("2d6 + 1", [3, 4], [8]),
        ("d6−2", [1], [-1]),
        ("d%", [100], [100]),
        ("d66", [4, 2], [42]),
        ("4dF", [1, 2, 3, 3], [1]),
        ("1+2*d6", [3], [7]),
        ("2 * d6 / (1 + 1) *-1", [3], [-3]),
        ("(1+d6)×2", [3], [8]),
        ("2×d6", [3], [6]),
        ("10-d6-2", [3], [5]),
        ("d6/2", [5], [2]),
        ("-d6/2", [5], [-3]),
        ("4d6kh3", [1, 5, 3, 6], [14]),
        ("4d6 kh3", [1, 5, 3, 6], [14]),
        ("4d6k3", [1, 5, 3, 6], [14]),
        ("2d20kl", [9, 4], [4]),
        ("4d6d1", [1, 5, 3, 6], [14]),
        ("4d6ph1", [1, 5, 3, 6], [9]),
        ("2d6!", [6, 2, 6, 1], [15]),
        ("2d6e>=5", [5, 2, 1], [8]),
        ("2d6ie5", [6, 2, 1], [9]),
        ("2d6ro1", [1, 4, 1], [5]),
        ("2d6rr1", [1, 4, 1, 2], [6]),
        ("2d6r2", [1, 2, 2, 5], [7]),
        ("2d6rr<3", [2, 3, 6], [9]),
        ("4d6>=5", [4, 5, 6, 1], [2]),
        ("4d6 > 5", [4, 5, 6, 1], [1]),
        ("4d6≤4", [4, 5, 6, 1], [2]),
        ("3d10t7", [6, 7, 8], [2]),
        ("2d6!>=5", [6, 1, 5], [2]),
        ("3d6kl2>=5", [6, 5, 1], [1]),
        ("2 1d6", [1, 2], [1, 2]),
        ("3x 2d6", [1, 2, 3, 4, 5, 6], [3, 7, 11]),
        ("d6 attack; d8+1 defence\nroll d4, d4 and d4", [1, 2, 3, 4, 1], [1, 3, 3, 4, 1]),
        ("(" * 20 + "d6" + ")" * 20, [2], [2]),
        ("`2d6`", [1, 2], [3]),
        *((f"2d6 {x}", [3, 4], [8]) for x in ("(+1)", "drm+1", "DRM +1 ford", "[+1 drm]", "+1drm")),
        *((f"2d6{x}", [3, 4], [5]) for x in ("(−2)", " drm-2", ", drm: -2", " -2drm")),
        ("4d6 k3", [1, 5, 3, 6], [14]),
        ("3d10 t7 fire", [6, 7, 8], [2]),
        ("2d10 ie10 t8", [10, 7, 8], [2]),
        ("3d6 r1 k2", [1, 2, 3, 6], [9]),
        ("d6<=6", [2], [1]),
    ],
)
def test_totals(text, faces, totals):
    dice = scripted(*faces)
    assert [each.total for each in notation.roll(text, dice).each] == totals
    assert [face for roll in dice.rolls for face in roll.faces] == faces


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("2d6 Hanno’s siege", "Hanno’s siege"),
        ("2d6 khan attacks", "khan attacks"),
        ("2d6 # attack at 3-1, +2 DRM", "attack at 3-1, +2 DRM"),
        ("2d6#then, d6", "then, d6"),
        ("2d6 - 3rd Army", "3rd Army"),
        ("2d6 3-1 attack", "3-1 attack"),
        ("2d6 attack on D6 # +2", "attack on D6 # +2"),
        ("2d6 (attack)", "(attack)"),
        ("2d6 ! as Dice Maiden has it", "as Dice Maiden has it"),
        ("2d6 dies; really", "dies; really"),
        *((f"2d6 {x}", x) for x in ("<@&1> fires", "`odd`", "**bold**", "{{ 7*7 }}", "> x")),
        ("2d6.", ""),
        *((f"2d6 {x}", x) for x in ("T-34 fires", "hex 1012", "attack at 3-1", "(3-1)", "F1")),
        *((f"2d6 {x}", x) for x in ("8+4 vs 3", "8 + 4", "B12 to C12", "1/7 Cav", "keep walls")),
        *((f"2d6 {x}", x) for x in ("Turn 3 - 1 Corps", "reroll", "total war", "Pz IV–2", "e.g.")),
        ("2d6 — 3rd Army", "3rd Army"),
        ("2d6 — 3-1 at Minsk", "3-1 at Minsk"),
    ],
)
def test_a_label_is_kept_whole_and_does_not_count(text, label):
    (rolled,) = notation.roll(text, scripted(6, 1)).each
    assert (rolled.total, rolled.label) == (7, label)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "not_dice") for text in ("banana", "2d6+", "2d6 -", "2d6 *", "d6+1 >= 3")),
        *((text, "not_dice") for text in ("(d6", "2d6x10", "d6+1.5", "d6+1>=3")),
        *((text, "dice_or_label") for text in ("4d6 K3", "d6 t3", "2d6 1d8", "d6 [fire] + 2")),
        *((f"2d6 {x}", "dice_or_label") for x in ("hill DRM +2", "adv", "vs 2d6", "3 times", "5+")),
        *((f"d6 {x}", "dice_or_label") for x in ("-1 for woods +2 for leader", "red d6 white")),
        *((f"2d6{x}", "modifier_in_label") for x in HIDDEN_MODIFIERS),
        *((text, "dice_or_label") for text in OTHER_BOTS),
        *((text, "always_hits") for text in ("2d6<=7 morale", "3d6>0", "d6!<9", "1+(2d6<7)")),
        pytest.param("100x d6" + "+1" * 2990, "too_many_terms", id="2,990 terms"),
        pytest.param("100x " + "(" * 20 + "d6" + ")" * 20, "too_many_terms", id="many brackets"),
        pytest.param("1000d6" + "k999" * 1400, "too_many_rules", id="1,400 keeps"),
        ("5", "nothing_to_roll"),
        ("0x d6", "nothing_to_roll"),
        ("1d0", "no_such_dice"),
        ("d0!", "no_such_dice"),
        ("0d6", "no_such_dice"),
        ("1d1!", "endless"),
        ("d6rr<7", "endless"),
        ("d6e7", "never_again"),
        ("2d6>=7", "never_hits"),
        ("2d6dl2", "keeps_nothing"),
        ("d6/0", "division_by_zero"),
        ("d6/(d2-1)", "division_by_zero"),
        ("d6/(2d6>=5)", "division_by_zero"),
        ("1001d6", "too_many_dice"),
        ("501d66", "too_many_dice"),
        ("600d6; 2x 201d6", "too_many_dice"),
        ("d1000000e>1", "too_many_dice"),
        ("101x d6", "too_many_rolls"),
        ("d1000001", "too_many_sides"),
        ("9999999d999999999", "too_many_sides"),
        ("d6*1000000*1000000", "total_too_large"),
        pytest.param("d6+" + "9" * 5000, "total_too_large", id="a very long number"),
        pytest.param("(" * 21 + "d6" + ")" * 21, "brackets_too_deep", id="21 brackets"),
        pytest.param("(" * 2900 + "d6" + ")" * 2900, "brackets_too_deep", id="2,900 brackets"),
    ],
)
def test_refusals_draw_no_die(text, reason):
    with pytest.raises(Refusal) as refused:
        notation.roll(text, Dice.blind())
    assert refused.value.reason == reason
    assert REFEREE(f"refusals.{reason}", **refused.value.facts)


@pytest.mark.parametrize(
    ("text", "passed"),
    [("2d6 total<=7 morale", False), ("2d6-1 total ≤ 7 morale", True), ("2d6 sum>7 morale", True)],
)
def test_a_total_can_be_tested(text, passed):
    rolls = notation.roll(text, scripted(2, 6))
    assert (rolls.result["passed"], rolls.each[0].label) == ([passed], "morale")
    assert ("passes" if passed else "fails") in REFEREE("dice.rolled", "ann", rolls)


@pytest.mark.parametrize(
    ("text", "total"),
    [("2d6 (+1)", 8), ("2d6 — 1 ford", 8), ("2d6<=7", 2), ("2d6 e", 8), ("2d6 total<=7", 8)],
)
def test_an_old_ledger_is_read_as_it_was(text, total):
    assert notation.roll(text, scripted(2, 6), FIRST_READING).result == {"total": total}


def test_a_refusal_names_the_place():
    with pytest.raises(Refusal) as refused:
        notation.roll("2d6+banana", Dice.blind())
    assert refused.value.facts == {"read": "2d6+", "rest": "banana"}


def test_explosions_stop_at_the_limit_and_say_so():
    dice = Dice(lambda sides: sides)
    rolls = notation.roll("d6! + 2d6", dice)
    assert sum(len(roll.faces) for roll in dice.rolls) == 1000
    assert rolls.ran_out


def test_the_longest_sum_needs_no_deep_stack():
    assert notation.roll("+".join(["d1"] * 1000), seeded()).result == {"total": 1000}


PIECES = "d d6 2d6 d% dF d66 0 1 2 7 999 x ! e ie r ro rr k kh kl dl t >= < = + - * / ( ) ; , # ٣ ²"


@settings(max_examples=200)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=9).map("".join))
def test_any_text_gives_a_roll_or_a_refusal_before_any_die(text):
    dice = seeded()
    try:
        said = REFEREE("dice.rolled", "ann", notation.roll(text, dice))
    except Refusal as refusal:
        said = REFEREE(f"refusals.{refusal.reason}", **refusal.facts)
        assert not dice.rolls
    assert said


POOLS = st.tuples(
    st.sampled_from(["2", "3", "7"]),
    st.sampled_from(["d2", "d6", "d20", "dF", "d%"]),
    st.sampled_from(["", "!", "ro1", "rr1"]),
    st.sampled_from(["", "kh1", "kl2", "dl1"]),
).map("".join)
SUMS = st.recursive(
    POOLS | st.integers(0, 9).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("({})/3".format)
    ),
    max_leaves=4,
)


@given(POOLS, SUMS, st.integers())
def test_each_total_follows_from_the_faces_shown_and_every_face_is_shown(pool, rest, seed):
    dice = seeded(seed)
    (rolled,) = notation.roll(f"{pool}+{rest}", dice).each
    thrown = [part for part in rolled.working if isinstance(part, Thrown)]
    python = "".join(
        f"({sum(f.value for f in part.faces if f.counts)})" if isinstance(part, Thrown) else part
        for part in rolled.working
    )
    assert eval(python.replace("−", "-").replace("×", "*").replace("÷", "//")) == rolled.total
    drawn = [face - 2 * (roll.sides == 3) for roll in dice.rolls for face in roll.faces]
    assert [face.value for part in thrown for face in part.faces] == drawn
