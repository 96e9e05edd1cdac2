"""Every cell of the source's tables, typed as the map sheet prints them."""

import pytest

from tests.games.punic_wars.positions import edition

TABLES = edition().data.tables

# The adjusted rolls under 1:2, 1:1 … 9:1, then the attacker's and the defender's loss.
S1 = """
0 -1 -2 -3 -4  •  •  •  •  •  100   0
1  0 -1 -2 -3 -4  •  •  •  •   75  10
2  1  0 -1 -2 -3 -4  •  •  •   50  10
3  2  1  0 -1 -2 -3 -4  •  •   25  10
4  3  2  1  0 -1 -2 -3 -4  •   10  10
5  4  3  2  1  0 -1 -2 -3 -4   10  10
6  5  4  3  2  1  0 -1 -2 -3   10  25
7  6  5  4  3  2  1  0 -1 -2   10  50
8  7  6  5  4  3  2  1  0 -1   10  75
9  8  7  6  5  4  3  2  1  0    0 100
"""
ODDS = [(1, 2), *((n, 1) for n in range(1, 10))]
S2 = {
    10: "0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2",
    25: "0 1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5",
    50: "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10",
    75: "1 2 2 3 4 5 5 6 7 8 8 9 10 11 11 12 13 14 14 15",
}
S3 = {1: 75, 2: 50, 3: 50, 4: 25, 5: 25, 6: 10, 7: 10, 8: 0, 9: 0}
S4 = {
    -1: "Syracusa defects to Rome*",
    0: "Syracusa allies with Rome*",
    1: "No effect",
    2: "No effect",
    3: "Sardinia revolts",
    4: "Corsica revolts",
    5: "No effect",
    6: "No effect",
    7: "Syracusa allies with Carthage*",
    8: "Syracusa defects to Carthage*",
}
S5 = {
    -1: "Massasylii defects*",
    0: "Massylii defects*",
    1: "Hispania revolts",
    2: "Gallia revolts",
    3: "No effect",
    4: "No effect",
    5: "Gallia revolts",
    6: "Hispania revolts",
    7: "Syracusa defects*",
    8: "Roman-Illyrian war*",
    9: "South Italy defects*",
}


def result(attacker, defender, roll):
    return TABLES.combat.percentages(TABLES.combat.column(attacker, defender), roll)


@pytest.mark.parametrize("row", S1.strip().splitlines())
def test_s1_combat_results(row):
    *rolls, attacker, defender = row.split()
    for odds, roll in zip(ODDS, rolls, strict=True):
        if roll != "•":
            assert result(*odds, int(roll)) == (int(attacker), int(defender)), odds


@pytest.mark.parametrize(
    ("attacker", "defender", "odds"),
    [(5, 3, "1:1"), (6, 3, "2:1"), (3, 4, "1:2"), (3, 6, "1:2"), (50, 1, "9:1")],
)
def test_odds_round_in_the_defenders_favour(attacker, defender, odds):
    assert str(TABLES.combat.column(attacker, defender).odds) == odds


def test_there_is_no_column_under_one_to_two():
    assert TABLES.combat.column(3, 7) is None


def test_a_roll_past_the_end_of_its_column_reads_that_end():
    assert result(1, 2, -3) == (100, 0)
    assert result(1, 2, 12) == (0, 100)
    assert result(6, 1, -9) == result(6, 1, -4) == (50, 10)


@pytest.mark.parametrize("percent", S2)
def test_s2_percentage_losses(percent):
    lost = [TABLES.loss(percent, points).points for points in range(1, 21)]
    assert lost == [int(cell) for cell in S2[percent].split()]


@pytest.mark.parametrize(
    ("percent", "points", "lost"),
    [(10, 35, 3), (25, 42, 11), (75, 40, 30), (100, 23, 23), (0, 9, 0)],
)
def test_a_large_force_is_read_as_twenties_and_a_remainder(percent, points, lost):
    assert TABLES.loss(percent, points).points == lost


def test_s3_attrition():
    assert {roll: TABLES.attrition.read(roll) for roll in S3} == S3
    assert (TABLES.attrition.read(-2), TABLES.attrition.read(12)) == (75, 0)


@pytest.mark.parametrize(("number", "printed"), [(1, S4), (2, S5)])
def test_s4_and_s5_diplomacy(number, printed):
    table = TABLES.diplomacy[number]
    rows = {roll: table.read(roll) for roll in printed}
    assert {roll: row.text + "*" * row.once for roll, row in rows.items()} == printed
    assert (table.read(-5), table.read(15)) == (rows[min(rows)], rows[max(rows)])
