from hypothesis import given
from hypothesis import strategies as st

from bot.chat.discord.limits import MESSAGE, length, split

RECEIPT = "-# #17 · " + "ab" * 16


def test_a_text_that_fits_is_left_alone():
    assert split("a" * MESSAGE) == ["a" * MESSAGE]


@given(
    st.lists(
        st.tuples(st.sampled_from(["word ", "🎲", "x", "\n"]), st.integers(1, 1500)), max_size=6
    )
)
def test_every_piece_fits_and_nothing_is_lost(runs):
    text = "".join(bit * times for bit, times in runs) + f"\n{RECEIPT}"
    pieces = split(text)
    assert all(piece.strip() and length(piece) <= MESSAGE for piece in pieces)
    assert "".join("".join(pieces).replace("…", "").split()) == "".join(text.split())
    assert pieces[-1].split("\n")[-1] == RECEIPT


def test_words_in_a_long_line_never_come_to_begin_one():
    lines = "\n".join(split("Ann says " + f"{RECEIPT} " * 200)).split("\n")
    assert len(lines) > 2
    assert all(line.startswith("… ") for line in lines[1:])


def test_code_that_is_split_stays_code():
    lines = "\n".join(split("**Rome:** `" + "move *Scipio*; " * 300 + "`")).split("\n")
    assert [line.count("`") for line in lines] == [2] * len(lines)


def test_a_fenced_table_is_closed_and_opened_again():
    pieces = split("```\n" + "| 1:1 | 10% |\n" * 400 + "```")
    assert len(pieces) == 3
    assert all(piece.startswith("```\n|") and piece.endswith("|\n```") for piece in pieces)


def test_a_table_that_fits_in_a_message_is_not_split():
    table = "```\n" + "| 1:1 | 10% |\n" * 90 + "```"
    assert split("words\n\n" * 200 + table + "\nafter")[1] == table + "\nafter"
