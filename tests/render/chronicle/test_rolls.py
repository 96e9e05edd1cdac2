import csv
from io import StringIO

from bot.referee.history.exports import Form, tell


async def rows_of(club, command):
    await club.must("ann", command)
    sheet = tell(await club.export(), Form.ROLLS, club.referee.library)
    return list(csv.DictReader(StringIO(sheet.decode("utf-8-sig"), newline="")))


async def test_a_long_command_is_given_whole_only_once(club):
    command = "roll " + "+".join(["d6"] * 1_000) + " a" + "\t" * 2_900 + "b"
    first, *rest = await rows_of(club, command)
    assert first["command"] == command
    assert [row["command"] for row in rest] == [command[:399] + "…"] * 999


async def test_no_cell_that_a_spreadsheet_might_cut_out_is_a_formula(club):
    (row,) = await rows_of(club, 'roll d6 # =a;\t "@b;c')
    assert (row["command"], row["for"]) == ("roll d6 # =a;'\t' \"@b;c", "'=a;' \"@b;c")
