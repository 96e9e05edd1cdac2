"""What players are told: headlines, prompts, the score, and answers to `show`."""

import pytest

from bot.dice.ledger import as_json
from bot.engine.refusals import NotUnderstood
from bot.games.punic_wars import events
from tests.games.punic_wars.positions import dawn, edition, opening, position


def headlines(table):
    return table.edition.words.headlines(as_json(table.events))


def sheet(table, name):
    return table.edition.words(f"sheets.{name}", as_json(table.edition.game.view(table.war).sheet))


def show(table, name):
    told = table.edition.game.describe(table.war, name)
    return table.edition.words(f"descriptions.{told.says}", **as_json(told.facts))


def test_every_event_has_a_headline_but_those_that_a_roll_or_a_fight_tells():
    kinds = {x.__name__ for x in events.Event.__subclasses__() if x.__module__ == events.__name__}
    assert kinds - edition().words.macros("headlines").keys() == {"Revolted", "Challenged"}


def test_a_fight_is_one_line_with_its_odds_die_and_result():
    table = position("Hannibal 20 at Capua", "1 in Capua").order("carthage", "assault", [1])
    assert headlines(table) == (
        "- ⚔️ Hannibal (20) assaults Capua (5 × 4 for walls = 20): 1:1, 🎲 1+3 → "
        "Carthage loses 2, Rome 1. It holds."
    )


def test_a_landing_is_told_without_its_route():
    table = position(rome="Sempronius 7 at Lilybaeum; 6 fleet at Lilybaeum", turn="rome")
    assert headlines(table.order("rome", "sail to Carthago", [6])).splitlines() == [
        "- ⛵ Sempronius sails from Lilybaeum with 6 fleet and 7 aboard.",
        "- Sempronius lands 7 at Carthago.",
    ]


@pytest.mark.parametrize(
    "words", ["drop 2 outside; to Capua", "drop 2; to Capua", "move with 7 to Capua"]
)
def test_a_leader_leaves_only_his_own_troops(words):
    table = position(rome="Fabius 9 at Roma; 14 in Roma", turn="rome").order("rome", words)
    assert "Fabius (7) marches to Capua, leaving 2." in headlines(table)


def test_troops_picked_up_are_no_longer_anothers():
    table = opening("second", 3).order("carthage", "Hannibal with all to Saguntum; pick up 4")
    assert "**Hannibal** at Saguntum leads 25 ·" in table.text
    assert "**Hasdrubal** at Saguntum leads 0 of 4 ·" in table.text
    table.order("carthage", "Hasdrubal to Tarraco")
    assert table.at("carthage", "Saguntum") == (25, 0, 0)


def test_nor_are_those_picked_up_from_inside_the_walls():
    table = position("Hannibal 9 at Gades; Mago 3 in Gades").order(
        "carthage", "Hannibal picks up 3"
    )
    assert "**Mago** inside Gades leads 0 of" in table.text


def test_two_leaders_of_one_force_are_said_to_share_it():
    table = position("Hannibal 9 at Gades; Mago 0 at Gades").settle()
    assert "leads 9 (shared with Mago)" in table.text


def test_consuls_with_only_roma_to_go_to_are_not_asked():
    assert dawn(1, 1, turn="rome", rome="4 in Roma").asked == ("rome", "Campaign")


@pytest.mark.parametrize(
    ("scenario", "score", "goal"),
    [
        ("first", "level, which favours Carthage", "hold all of Sicilia and Sardinia"),
        ("second", "ends with 201 BC", "reach a revenue of 80"),
        ("third", "Carthage is holding out", "to the end of 146 BC"),
    ],
)
def test_the_sheets_give_the_score_and_how_to_win(scenario, score, goal):
    table = position(scenario=scenario)
    assert score in sheet(table, "score")
    assert goal in sheet(table, "how_to_win")
    assert sheet(table, "how_to_win") in sheet(table, "standing")


def test_the_score_says_who_leads():
    table = position("4 in Tolosa", holder={"Tolosa": "carthage"})
    assert "Carthage leads by 8" in sheet(table, "score")


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hannib", "at Nova Carthago, and leads 20 of 21 and 2 fleet"),
        ("Scipio", "rated 3, is not serving"),
        ("Rome", "17 (5 of them militia) × 4 for walls = 68"),
        ("Spain", "Rome must hold Numantia and keep 4 army points"),
        ("hex 914", "Carthage: 20 in the field, with Hannibal"),
        ("2003", "The Alps: 3 MP"),
        ("1812", "open sea"),
    ],
)
def test_show(name, told):
    assert told in show(opening("second", 3), name)


def test_every_name_can_be_shown_and_a_wrong_one_is_refused():
    table = opening("first", 1)
    data = table.war.data
    assert all(show(table, name) for name in (*data.grounds, *data.leaders.spellings))
    for name in ("Atlantis", "9999", "?"):
        with pytest.raises(NotUnderstood):
            show(table, name)
