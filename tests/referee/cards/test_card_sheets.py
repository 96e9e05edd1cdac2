import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from bot.cli.app import app
from bot.referee.messages import Document
from tests.club import said

ROWS = [
    ["No", "Name", "Count", "Ops", "Text"],
    [1, "Harvest Levy", 1, 3, "Raise two corps, then move."],
    [2, "Café Rumours", 2, 2, 'Say "who".'],
    [3, "Late Frost", 1, 4, ""],
]
READ = [
    {"name": "#1 Harvest Levy", "text": "Raise two corps, then move.", "columns": [["Ops", "3"]]},
    {"name": "#2 Café Rumours", "copies": 2, "text": 'Say "who".', "columns": [["Ops", "2"]]},
    {"name": "#3 Late Frost", "columns": [["Ops", "4"]]},
]


def saved(rows=ROWS, encoding="utf-8", **dialect):
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return Document("cp.csv", text.getvalue().encode(encoding))


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return Document("cards.xlsx", file.getvalue())


def changed(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row][column : column + 1] = [value]
    return rows


AS_SAVED = {
    "plain": saved,
    "semicolons and a mark": lambda: saved(delimiter=";", encoding="utf-8-sig"),
    "tabs": lambda: saved(delimiter="\t", lineterminator="\r"),
    "a title, gaps and a note": lambda: saved(
        [["Cards"], [], ROWS[0], ROWS[1], [""] * 5, *ROWS[2:], [], ["", "Second printing"]]
    ),
    "a total and the headings again": lambda: saved(
        [*ROWS[:2], ROWS[0], *ROWS[2:], ["Total", "", 4]]
    ),
    "other headings": lambda: saved([["#", " CARD NAME", "Qty.", "Ops", "Effect"], *ROWS[1:]]),
    "an empty column first": lambda: saved([["", *row, ""] for row in ROWS]),
    "decimals": lambda: saved([*ROWS[:2], ["2.0", ROWS[2][1], "2.0", *ROWS[2][3:]], ROWS[3]]),
    "a row for each copy": lambda: saved([*changed(2, 2, 1)[:3], *changed(2, 2, "")[2:]]),
    "a workbook": lambda: workbook(Notes=[["Made at home"]], Deck=ROWS),
    "one of its sheets": lambda: workbook(AP=[["Name"], ["Other"]], CP=ROWS),
}


@pytest.mark.parametrize("way", AS_SAVED)
async def test_a_sheet_as_people_save_it_reads_as_the_clean_one(club, way):
    result = (await club.must("ann", "deck new CP", attachment=AS_SAVED[way]())).entry.result
    assert result["sheet"] == READ
    assert len(result["cards"]) == 4
    await club.verified()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (saved(changed(2, 2, "two")), "Cell C3, “two”"),
        (saved(changed(2, 1, "")), "Cell B3 needs"),
        (saved(changed(3, 0, 1)), "Cells A2 and A4"),
        (saved(changed(1, 4, "#NAME?")), "Cell E2"),
        (saved(changed(1, 4, "x" * 1_501)), "Cell E2 is too long"),
        (saved(changed(1, 5, "then move")), "Cell F2, “then move”, has no heading"),
        (saved(changed(1, 2, 999)), "1,000 cards"),
        (saved(ROWS[1:]), "No column is headed `Name`"),
        (saved(ROWS[:1]), "no cards under the headings"),
        (saved(encoding="cp1252"), "UTF-8"),
        (Document("cp.csv", b'Name,Text\nA,"open\nB,shut\n'), "row 2 begins with a quotation"),
        (workbook(Early=ROWS, Late=ROWS), "Early and Late"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_or_the_message_names_the_cell(club, file, cause):
    reply = await club.say("ann", "deck new CP", attachment=file)
    assert (reply.ok, reply.entry) == (False, None)
    assert cause in said(reply)


async def test_a_pasted_sheet_has_a_card_for_each_row_with_its_name_and_text(club):
    await club.must("ann", "deck new CP\nNo,Name,Ops,Text\n1,Levy,3,Raise two\n2,Levy,2,Raise one")
    assert "**\\#2 Levy** · Ops: 2\n> Raise one" in said(await club.must("bob", "card 2"))
    assert said(await club.must("bob", "card levy")).count("Raise") == 2
    await club.verified()


async def test_a_list_with_no_headings_is_still_a_list(club):
    file = Document("chits.csv", b'I Corps,\r\n"Veni, vidi",\r\n2x Rain,\r\n')
    result = (await club.must("ann", "cup new", attachment=file)).entry.result
    assert result["cards"] == ["I Corps", "Veni, vidi", "Rain", "Rain"]


async def test_one_sheet_can_give_several_decks_which_are_later_joined(club):
    file = saved([["Name", "Era", "Text"], ["Dawn", "Early", "a"], ["Noon", "Mid War", "b"]])
    await club.must("ann", "deck new early where Era is Early", attachment=file)
    await club.must("ann", "deck new mid where era = mid war", attachment=file)
    assert "Early and Mid War" in said(
        await club.say("ann", "deck new late where Era is Late", attachment=file)
    )
    assert "2 of 2 left" in said(await club.must("ann", "shuffle mid into early"))
    assert "In early:\n> **Noon** · Era: Mid War\n> b" in said(await club.must("ann", "card noon"))
    await club.verified()


async def test_a_cards_text_stays_text_and_is_not_stored_beside_each_entry(club):
    file = saved([["Name", "Text"], ["@everyone", "**" + "long " * 200 + "<@1>"]])
    reply = await club.must("ann", "deck new x", attachment=file)
    shown = said(await club.must("ann", "draw"))
    assert "@everyone" not in shown
    assert "<@1>" not in shown
    assert "\\*\\*long" in shown
    assert "long" not in (await club.referee.ledgers.get(reply.ledger)).snapshot


def test_fetial_check_reads_cards_and_still_reads_a_table_with_a_column_of_events(tmp_path):
    (file := tmp_path / "cp.csv").write_bytes(saved().content)
    printed = CliRunner().invoke(app, ["check", str(file)]).stdout
    assert '2× #2 Café Rumours · Ops: 2 · Say "who".' in printed
    assert "4 cards from 3 rows" in printed
    file.write_text("d6,Event\n1-3,Rain\n4-6,Sun\n")
    assert "2 rows, read with" in CliRunner().invoke(app, ["check", str(file)]).stdout
