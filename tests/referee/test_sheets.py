"""Tables as people and spreadsheets really save them."""

from datetime import datetime, time
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.dice.readings import FIRST_READING
from bot.dice.refusal import Refusal
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.understand import understand
from bot.referee.pipeline.refusals import explain
from bot.referee.tabletop.spreadsheets import cells_in_file, cells_in_text
from bot.render.columns import aligned
from bot.render.wording import REFEREE, with_and_without_theirs

CLEAN = """\
Die,1:2,1:1,3:2,2:1
≤0,AE,AE,AR,EX
1-2,AE,AR,EX,DR
3,AR,EX,DR,DR
4-6,EX,DR,DR,DE
7+,DR,DR,DE,DE
"""
GRID = [line.split(",") for line in CLEAN.splitlines()]


def read(content):
    return understand(cells_in_file(content.encode() if isinstance(content, str) else content))


def refusal_of(content):
    with pytest.raises(Refusal) as refused:
        read(content)
    return with_and_without_theirs(explain(REFEREE, refused.value))[0]


def workbook(*sheets):
    book, saved = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def each_line(form):
    return "".join(form.format(line) for line in CLEAN.splitlines())


def test_the_clean_table():
    table = read(CLEAN).table
    assert (table.dice, table.across) == ("d6", "odds")
    assert OwnChart(table).grid()[1:] == GRID[1:]
    assert [column.least for column in table.columns] == [(1, 2), (1, 1), (3, 2), (2, 1)]


SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " "),
    "wide gaps": CLEAN.replace(",", "    ").replace("Die", "Die roll"),
    "no corner": CLEAN.replace(",", " ").replace("Die", ""),
    "empty corner": CLEAN.replace("Die", ""),
    "markdown": each_line("| {} |\n").replace(",", " | ").replace("\n", "\n|---|:-----:|\n", 1),
    "bold markdown": "".join(f"| **{roll}** | {' | '.join(row)} |\n" for roll, *row in GRID),
    "short rules": each_line("|{}|\n").replace(",", "|").replace("\n", "\n|-|-|\n", 1),
    "a title above spaces": "The Combat Results Table\n" + CLEAN.replace(",", " "),
    "a numbered title": "9. Combat\n" + CLEAN.replace(",", " ") + "1. Or retreat",
    "code fence": f"```csv\n{CLEAN}```",
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "quoted": each_line('"{}"\n').replace(",", '", "'),
    "stray spaces": CLEAN.replace(",", " ,\xa0"),
    "empty rows": each_line("\n,,,,\n{}\n"),
    "margins": ",[9.4] Combat\n" + each_line(",{},,\n"),
    "title and notes": f"Combat, 2nd edition\n,Odds,,,\n{CLEAN}\nDE = defender eliminated\n",
    "rolls again at the right": "\n".join(",".join([*row, row[0]]) for row in GRID),
    "a column of notes": each_line("{},x\n").replace("x", "Notes", 1),
    "highest roll first": "\n".join(",".join(row) for row in [GRID[0], *GRID[:0:-1]]),
    "times": CLEAN.replace("1:2,1:1,3:2,2:1", "1:02,01:01:00,3:02:00 AM,02:01"),
    **{
        f"1-2 as {date}": CLEAN.replace("1-2", date)
        for date in ("2-Jan", "01-Feb", "Jan-02", "1/2/2026", "02.01.2026", "2026-02-01")
    },
}


@pytest.mark.parametrize("form", SAME)
def test_it_reads_the_same_however_it_is_saved(form):
    assert read(SAME[form]).table == read(CLEAN).table


def test_a_workbook_that_made_times_and_dates_reads_the_same():
    rows = [["Combat"], [], ["Die", time(1, 2), time(1, 1), time(3, 2), time(2, 1)], *GRID[1:]]
    rows[4] = [datetime(2026, 2, 1), *rows[4][1:]]  # noqa: DTZ001
    rows[5] = [3.0, *rows[5][1:]]
    assert read(workbook([["Read me"]], rows)).table == read(CLEAN).table


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1:2,1:1", "2-Jan,1-Jan", "Cell B1 holds a date"),
        ("3,AR,EX", "3,AR,2026-01-02", "Cell C4 holds a date"),
        ("3,AR,EX", "3,#NAME?,EX", "Cell B4 holds a spreadsheet’s error"),
        ("1:2", "0.043055556", "Cell B1, “0.043055556”, is not odds"),
        ("3:2", "2:3", "Cell D1, “2:3”, is out of order"),
        ("3:2", "", "Cell D1 is empty"),
        ("3,AR", "three,AR", "Cell A4, “three”, is not a roll"),
        ("7+", "7 up", "Cell A6, “7 up”, is not a roll"),
        ("≤0", "?0", "Lines 1 and 2 could each be the headings"),
        ("4-6", "3-6", "Cell A5, “3-6”, is out of order"),
        ("4-6", "5-6", "no row for a roll of 4"),
        ("1-2", "46024", "Cell A4, “3”, is out of order"),
        ("≤0", "", "Cell A2 is empty"),
        ("3,AR,EX", "3,EX", "Line 4 has 3 results for 4 columns"),
        ("3,AR,EX", "3,AR,AR,EX", "Line 4 has 5 results for 4 columns"),
        ("7+,DR,DR,DE,DE", "7+", "Line 6 has 0 results"),
        ("Die,1:2,1:1,3:2,2:1", "", "no headings"),
        ("4-6,EX,DR,DR,DE\n7+,DR,DR,DE,DE", "", "does not cover every roll"),
        ("AE", "A" * 301, "Cell B2 is longer"),
        ("\n", " ", "No line there begins with a roll"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_in_doubt_is_named(old, new, cause):
    assert cause in refusal_of(CLEAN.replace(old, new))


def test_a_markdown_cell_is_named_as_it_is_seen():
    table = "| Die | A | B |\n| 1-3 | x | #REF! |\n| 4-6 | x | y |"
    assert "Cell C2" in refusal_of(table)


@pytest.mark.parametrize("gap", [",", "\t", " ", "    "])
def test_a_short_first_row_of_numbers_is_not_taken_for_headings(gap):
    table = "Die,1,2,4\n1,0,1\n2,0,1,2\n3-6,1,2,3".replace(",", gap)
    assert "Line 2 has 2 results for 3 columns, so cell D2 is missing" in refusal_of(table)


def test_a_first_row_with_no_results_is_kept():
    reading = read(CLEAN.replace("≤0,AE,AE,AR,EX", "≤0,,,,"))
    assert (reading.table.rows[0].cells, reading.left_out) == (["–"] * 4, [])


@pytest.mark.parametrize(
    "heading", ["d4 Weather", "Weather", "", "Die Random event", "Random Events", "d4"]
)
@pytest.mark.parametrize("form", ["{} {}", "{}. {}", "{}: {}", "{} - {}", "**{}** {}"])
@pytest.mark.parametrize("last", ["Heavy snow", "Snow, and no moves"])
def test_a_list_has_one_result_to_a_row(heading, form, last):
    results = {"1": "Clear skies", "2-3": "Light rain", "4": last}
    table = read("\n".join([heading, *(form.format(*row) for row in results.items())])).table
    assert {row.heading: row.cells for row in table.rows} == {k: [v] for k, v in results.items()}


def test_words_under_headings_are_still_columns():
    assert read("Die Clear Woods\n1-3 Hit Miss\n4-6 Hit Hit").table.rows[0].cells == ["Hit", "Miss"]
    assert "Line 3 has 1 result" in refusal_of("Die Clear Woods\n1-3 Hit Miss\n4-6 Hit")
    assert "no headings" in refusal_of("1-3 AR EX\n4-6 EX DE")


def test_an_old_ledger_is_read_as_it_was():
    grid = cells_in_text("d2 Weather\n1 **Clear** skies\n2 Light rain", FIRST_READING)
    assert understand(grid, None, FIRST_READING).table.rows[0].cells == ["**Clear**", "skies"]


def test_empty_cells_and_notes_are_reported():
    reading = read("Combat\n" + CLEAN.replace("3,AR,EX", "3,AR,"))
    assert (reading.empty_cells, reading.left_out) == (["C5"], ["Combat"])


@pytest.mark.parametrize(
    ("headings", "across"),
    [
        ("1-2;1-1;2-1", "odds"),
        ("1 to 2;1 to 1;2 to 1 or more", "odds"),
        ("1/2;1/1;1,5:1", "odds"),
        ("1-1;3-2;2-1", "odds"),
        ("1-2;3-5;6+", "numbers"),
        ("−3 or less;−2 to −1;0", "numbers"),
        ("Clear;Woods;Hill 203", "names"),
        ("1-1;1-2;2-1", "names"),
    ],
)
@pytest.mark.parametrize("corner", ["Roll;", ""])
def test_kinds_of_column(corner, headings, across):
    table = read(f"{corner}{headings}\n1-3;a;b;c\n4-6;d;e;f").table
    assert (table.across, len(table.columns)) == (across, 3)


@pytest.mark.parametrize(
    ("corner", "rolls", "dice"),
    [
        ("Roll", "1 2 3 4 5 6", "d6"),
        ("Roll", "-1 0 1-6 7 8", "d6"),
        ("Roll", "≤3 4-5 6+", "d6"),
        ("Roll", "2 3-11 12", "2d6"),
        ("Roll", "1-9 10", "d10"),
        ("Roll", "0 1-8 9", "d10-1"),
        ("Roll", "3-10 11-18", "3d6"),
        ("Roll", "01-95 96-00", "d100"),
        ("Roll", "11-26 31-66", "d66"),
        ("Roll (d6)", "1-9 10", "d6"),
        ("d10", "0 1-4 5-8 9", "d10-1"),
        ("d100", "00-49 50-99", "d100-1"),
        ("d10", "1-4 5-9 0", "d10"),
        ("2D4", "2-5 6-8", "2d4"),
    ],
)
def test_the_dice_are_named_or_guessed(corner, rolls, dice):
    reading = read(f"{corner},Event\n" + "".join(f"{roll},x\n" for roll in rolls.split()))
    assert (reading.table.dice, reading.guessed_dice) == (dice, corner == "Roll")


def sized(rows, columns):
    lines = [["d6", *range(columns)], *([n + 1, *"x" * columns] for n in range(rows))]
    return "\n".join(",".join(map(str, line)) for line in lines)


def test_the_limits():
    assert len(read(sized(200, 50)).table.rows) == 200
    for too_large in (sized(201, 2), sized(6, 51), sized(9000, 2), sized(6, 9000)):
        assert "at most 200 rows and 50 columns" in refusal_of(too_large)


def test_one_long_text_in_many_cells_is_refused_before_it_is_tidied():
    assert "1,000,000 characters" in refusal_of(workbook([["a " * 16_000] * 8] * 4))


def test_files_that_are_no_table():
    swollen = BytesIO()
    with ZipFile(swollen, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(9_000_000))
    other = BytesIO()
    with ZipFile(other, "w") as archive:
        archive.writestr("content.xml", "<ods/>")
    assert "at most 200 rows" in refusal_of(swollen.getvalue())
    assert "cannot be read as an xlsx" in refusal_of(other.getvalue())
    assert "each hold a table" in refusal_of(workbook(GRID, GRID))
    assert "not UTF-8" in refusal_of(CLEAN.encode("utf-16"))
    assert "No line" in refusal_of("")


PIECES = '0 1 2 3-6 1-6 ≤0 7+ <1 1:2 0:0 2:1 00 d6 2-Jan - x " ٣'
CELLS = st.sampled_from([*PIECES.split(), ""])
SHEETS = st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=4).map("\n".join)


@settings(max_examples=120)
@given(st.binary() | st.text() | SHEETS)
def test_any_file_gives_a_table_that_can_be_read_or_a_refusal(content):
    try:
        said = aligned(OwnChart(read(content).table).grid())
    except Refusal as refusal:
        said = explain(REFEREE, refusal)
    assert said


def test_a_line_of_stars_is_no_table():
    assert "No line" in refusal_of("*" * 6_000)


def test_a_slip_in_the_first_roll_of_a_list_is_named():
    assert "Cell A2, “one”" in refusal_of("Die,Event\none,Rain\n2-6,Sun")
