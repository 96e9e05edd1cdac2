from bot.render.tables import PHONE_WIDTH, narrow


def test_columns_that_do_not_fit_go_below_beside_the_rolls():
    headings = [f"{n}:1" for n in range(1, 9)]
    assert narrow([["d6", *headings], ["1-6", *["EX"] * 8]]) == [
        "d6   1:1  2:1  3:1  4:1  5:1",
        "1-6  EX   EX   EX   EX   EX",
        "",
        "d6   6:1  7:1  8:1",
        "1-6  EX   EX   EX",
    ]


def test_a_long_result_runs_on_under_itself():
    result = "The Numidians go over to whichever side won the last battle"
    _, first, *rest = narrow([["d6", "Event"], ["1-6", result]])
    assert " ".join([first, *rest]).split() == ["1-6", *result.split()]
    assert all(len(line) <= PHONE_WIDTH and line.startswith(" " * 5) for line in rest)
