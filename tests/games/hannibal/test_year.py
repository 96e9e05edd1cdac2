"""Rules 5 to 7, 16 and 1.6: diplomacy, leaders, recruiting, victory and corrections."""

import pytest

from bot.games.hannibal.events import Appointed, DiplomacyRolled, Won
from tests.club import said
from tests.games.hannibal.camp import dawn, position


@pytest.mark.parametrize(
    ("dice", "sway", "city", "side"),
    [
        ((1, 1), -2, "Cirta", "rome"),
        ((1, 2), 0, "Toletum", "rome"),
        ((5, 5), 1, "Syracuse", "carthage"),
        ((6, 6), 3, "Pella", "carthage"),
    ],
)
def test_a_people_changes_sides_with_two_allies(dice, sway, city, side):
    table = dawn(*dice, sway=sway)
    assert (table.holder(city), table.at(side, city)) == (side, (2, 0, 0))
    assert table.war.position.sway == 0


def test_a_people_changes_sides_only_once():
    table = dawn(5, 6, joined=["Syracuse"])
    assert (table.last(DiplomacyRolled).result, table.holder("Syracuse")) == ("no event", "rome")


def test_the_senate_withholds_africas_recruits():
    table = dawn(2, 2, 6)
    assert table.refused("carthage", "recruit at Utica").reason == "cannot_raise"
    assert table.order("carthage", "recruit at Gades").at("carthage", "Gades") == (1, 0, 0)


def test_the_gauls_rise():
    assert dawn(4, 5).at("carthage", "Cisalpine Gaul") == (2, 0, 0)


def test_treachery_opens_the_nearest_empty_city_but_never_rome():
    table = dawn(5, 5, carthage="Hannibal 8 at Rome", rome="1 at Capua")
    assert [table.holder(c) for c in ("Rome", "Capua", "Arretium")] == ["rome", "rome", "carthage"]


@pytest.mark.parametrize("order", ["move to Massilia", "sail to Aleria"])
def test_the_defense_of_italy_keeps_romans_there(order):
    table = position(rome="Nero 3, 1 fleet at Genua", turn="rome", omen="defense of italy")
    assert table.refused("rome", order).rule == "5.3"


def test_an_impetuous_consul_is_free_once_he_has_attempted_battle():
    table = position("Hannibal 8 at Samnium", "Varro 8 at Rome", turn="rome", omen="impetuosity")
    assert table.refused("rome", "move to Pisae").rule == "5.4"
    table.order("rome", "move to Samnium; attack").order("carthage", "let pass")
    table.order("carthage", "retreat to Cannae", [6, 1])
    assert "done" in table.options


def test_an_invaded_neutral_joins_the_enemy():
    table = position(rome="Nero 6 at Apollonia", turn="rome").order("rome", "move to Pella")
    assert (table.holder("Pella"), table.asked) == ("carthage", ("carthage", "Gates"))


def test_rome_keeps_two_leaders_and_draws_two_consuls():
    rome = "Scipio 4 at Pisae; Nero 4 at Capua; Varro 4 at Cannae"
    table = dawn(rome=rome, turn="rome", year=215)
    assert table.refused("rome", "keep Scipio, Nero, Varro").reason == "too_many_kept"
    table.order("rome", "keep Nero, Varro", [4, 4]).order("rome", "place at Cannae; place at Rome")
    serving = {leader.name: leader.area for leader in table.war.leaders("rome")}
    assert serving == {"Nero": "Capua", "Varro": "Cannae", "Manlius": "Cannae", "Marcellus": "Rome"}


def test_fabius_arrives_in_217():
    assert dawn(3, 3, year=217).leader("Fabius").area == "Rome"


@pytest.mark.parametrize(("year", "drawn"), [(211, "Scipio"), (210, "Africanus")])
def test_africanus_enters_the_pool_in_210(year, drawn):
    assert dawn(2, turn="rome", year=year).all(Appointed)[0].leader == drawn


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ("recruit cavalry at Gades; recruit elephants at Utica", "too_many_mounted"),
        ("recruit elephants at Gades", "cannot_raise"),
        ("recruit fleet at Cirta", "cannot_raise"),
        ("recruit at Rome", "cannot_raise"),
    ],
)
def test_what_a_city_cannot_raise(orders, reason):
    assert dawn(3, 3, 6).refused("carthage", orders).reason == reason


def test_going_on_to_actions_lets_the_referee_recruit_and_it_says_so():
    table = dawn(3, 3, 3, carthage="Hannibal 4 at Gades").order("carthage", "move to Corduba")
    assert len(table.units("carthage")) == 7
    assert "orders did not say, so the referee plays `recruit`" in table.text


def test_an_area_gives_one_levy_a_year_and_only_to_its_controller():
    table = position("Hannibal 4 at Samnium").order("carthage", "levy")
    assert table.leader("Hannibal").points == 7
    assert table.refused("carthage", "levy").reason == "levied_already"
    assert table.refused("carthage", "move to Capua; levy").reason == "not_controlled"


def test_taking_the_capital_wins_at_once():
    table = position("Hannibal 8 at Rome", militia_lost={"Rome": 5})
    table.order("carthage", "assault", [6] * 5 + [1, 1])
    assert (table.war.winner, table.last(Won).by) == ("carthage", "capital")


def test_cutting_the_limit_to_a_third_wins_at_once():
    table = position("Hanno 4 at Mutina", opening_limit={"rome": 117})
    table.order("carthage", "assault", [6, 6, 1, 1, 1])
    assert (table.war.winner, table.last(Won).by) == ("carthage", "collapse")


@pytest.mark.parametrize(("holder", "winner"), [({}, "rome"), ({"Aleria": "carthage"}, "carthage")])
def test_the_higher_standing_wins_at_the_end_and_rome_has_the_tie(holder, winner):
    table = position(turn="rome", year=195, holder=holder).order("rome", "done")
    assert table.war.winner == winner


@pytest.mark.parametrize(
    ("correction", "shown"),
    [
        ("strength Manlius to 7", "Cisalpine Gaul: 7 regular infantry"),
        ("strength Rome to 2 cavalry", "Rome: 6 regular infantry, 2 regular cavalry"),
        ("position Manlius to Capua", "Capua: 6 regular infantry · **Manlius"),
    ],
)
async def test_an_agreed_correction(club, correction, shown):
    await club.start("hannibal full")
    await club.agree(f"amend {correction}")
    assert shown in said(await club.must("ann", "forces"))
    assert await club.verified()
