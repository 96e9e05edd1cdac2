"""What the channel is told, and what `show` answers."""

import pytest

from bot.dice.ledger import as_json
from bot.engine.refusals import Refusal
from tests.games.hannibal.camp import position


def headlines(table):
    return table.edition.words.headlines(as_json(table.events)).splitlines()


def shown(table, name):
    found = table.edition.game.describe(table.war, name)
    return table.edition.words(f"descriptions.{found.says}", **as_json(found.facts))


def test_a_battle_is_one_line_with_its_odds_dice_and_result():
    table = position("Hannibal 2 at Samnium", "Varro 2 at Samnium")
    table.fight("deploy charge", dice=[3, 6, 6, 1, 1, 1, 1, 1, 1, 1, 6, 6])
    assert headlines(table) == [
        "- Carthage charges, Rome charges (🎲 3): the plans are even.",
        "- ⚔️ Battle at Samnium, Hannibal 2 against Varro 2: 🎲 2 hits to 0 (average 1.7 to 0.7) → "
        "**Carthage wins.** Rome loses 2. · Carthage promotes 2",
        "- Varro escapes to Capua.",
    ]


def test_a_landing_is_told_with_what_it_cost():
    table = position(rome="Scipio 3, 1 fleet at Lilybaeum", turn="rome")
    assert headlines(table.order("rome", "sail to Carthage", [1, 6, 6])) == [
        "- ⛵ Scipio sails with 1 fleet from Lilybaeum to Carthage.",
        "- Scipio loses 1 of 3 at sea: 🎲 1 6 6.",
        "- Scipio lands 2 at Carthage.",
    ]


def test_attrition_that_costs_nothing_is_told_only_in_the_alps():
    table = position(rome="Scipio 3, 1 fleet at Lilybaeum", turn="rome")
    assert "loses" not in " ".join(headlines(table.order("rome", "sail to Carthage", [6, 6, 6])))
    table = position("Hannibal 2 at Rhone").order("carthage", "move to Taurasia", [6, 6])
    assert headlines(table)[-1] == "- Hannibal crosses the Alps without loss."


@pytest.mark.parametrize(
    ("rome", "why"),
    [
        ("Sempronius 9 at Lilybaeum; Varro 4 at Capua", "Sempronius, with the largest force"),
        ("Fabius 9 at Capua", "Fabius holds back"),
        ("Scipio 9 at Tarraco", "no leader is in Italy"),
    ],
)
def test_roman_impetuosity_that_binds_nobody_says_why(rome, why):
    table = position("Hannibal 8 at Cannae", rome, turn="rome", omen="impetuosity")
    (line,) = headlines(table)
    assert line.startswith(f"- Roman Impetuosity obliges nobody to attack: {why}")


def test_the_sheets_give_the_score_and_how_to_win():
    table = position(holder={"Capua": "carthage"})
    words, sheet = table.edition.words, as_json(table.edition.game.view(table.war).sheet)
    assert "**Rome** limit 37 (92%)" in words("sheets.score", sheet)
    assert "Carthage would win" in words("sheets.score", sheet)
    assert "Carthage’s to 11, Rome’s to 13" in words("sheets.how_to_win", sheet)
    assert words("sheets.how_to_win", sheet) in words("sheets.standing", sheet)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("hannib", "He is at Capua, with 8 regular infantry.\nHe has 9 AP left."),
        ("Varro", "He is inside Capua, with 2 regular infantry."),
        ("Africanus", "He may be drawn from 210 BC"),
        ("Nero", "He has been killed."),
        ("Capua", "held by Rome and blockaded"),
        ("Capua", "- Rome, inside: 2 regular infantry, with Varro"),
        ("Rhone", "Taurasia 3 (Alps)"),
        ("Italy", "Forces: Hannibal 8 at Capua."),
        ("Greece", "Neutral: Pella and Naupactus."),
    ],
)
def test_what_is_shown(name, said):
    assert said in shown(position("Hannibal 8 at Capua", "Varro 2 in Capua", dead=["Nero"]), name)


def test_every_leader_and_area_can_be_shown_and_a_misspelling_is_mended():
    table = position("Hannibal 8, 1 fleet at Pisae")
    for name in (*table.war.map.area, *table.war.data.general):
        assert shown(table, name).startswith(f"**{name}**")
    with pytest.raises(Refusal) as caught:
        shown(table, "Kapua")
    assert caught.value.facts["nearest"] == "Capua"
