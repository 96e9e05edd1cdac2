"""Rules 3.7 and 8.6."""

import pytest

from bot.games.punic_wars.events import GreatVictory
from tests.games.punic_wars.positions import position


def cannae(rome="16 at Cannae"):
    return position("Hannibal 16 at Cannae", rome).order("carthage", "attack")


def test_a_great_victory_brings_over_the_nearest_towns_and_their_regions():
    table = cannae().order("rome", "stand", [2])
    victory = table.last(GreatVictory)
    assert (victory.slain, len(victory.settlements)) == (4, 2)
    assert victory.settlements[0] in ("Beneventum", "Tarentum", "Grumentum")
    assert {table.holder(town) for town in victory.settlements} == {"carthage"}
    assert {table.controller(region) for region in victory.regions} == {"carthage"}


@pytest.mark.parametrize(("rome", "face"), [("12 at Cannae", 2), ("40 at Cannae", 2)])
def test_a_small_defeat_or_a_bloody_tie_moves_nobody(rome, face):
    table = position("Hannibal 20 at Cannae", rome).order("carthage", "attack")
    assert not table.order("rome", "stand", [face]).all(GreatVictory)


def test_a_garrison_and_a_capital_stay_true():
    table = cannae("16 at Cannae; 1 in Capua").order("rome", "stand", [5])
    assert [table.holder(x) for x in ("Capua", "Roma", "Cannae")] == ["rome", "rome", "carthage"]


def test_a_beaten_attacker_loses_towns_too():
    table = position("Hannibal 16 at Cannae", "Varro 16 at Cannae", turn="rome")
    table.order("rome", "attack").order("carthage", "stand", [3])
    assert table.last(GreatVictory).side == "carthage"


def test_syracusa_changes_its_alliance_and_stays_free():
    table = position("Hannibal 16 at 3114", "16 at 3114").order("carthage", "attack", [3])
    assert (table.holder("Syracusa"), table.war.position.free_syracusa) == ("carthage", True)
    assert "Syracusa" not in table.last(GreatVictory).regions


@pytest.mark.parametrize("face", [2, 3, 4, 5])
def test_the_odds_name_the_towns_that_each_face_would_move(face):
    table = cannae()
    foretold = table.war.question.brief(table.war).forecast.defections[face - 1]
    assert f"{foretold[-1]} change sides" in table.text
    assert table.order("rome", "stand", [face]).last(GreatVictory).settlements == foretold


def test_the_gauls_join_carthage_once_and_never_rome():
    table = position("Hannibal 6 at Genua").order("carthage", "move to Placentia")
    assert table.at("carthage", "Placentia") == (6 + 3, 0, 0)
    assert table.war.position.allegiance["Cisalpina"] == "carthage"
    again = position("Hannibal 6 at Genua", allegiance={"Cisalpina": "carthage"})
    assert again.order("carthage", "move to Placentia").at("carthage", "Placentia") == (6, 0, 0)
    roman = position(rome="Varro 6 at Genua", turn="rome").order("rome", "move to Placentia")
    assert roman.at("rome", "Placentia") == (6, 0, 0)
