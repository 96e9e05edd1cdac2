"""S1 to S19."""

import pytest

from bot.games.hannibal.events import (
    AttritionRolled,
    BattleEnded,
    BattleOffered,
    BattleRefused,
    Captured,
    Promoted,
    Pursued,
    RecruitsRolled,
    RoundFought,
    Sailed,
)
from tests.games.hannibal.camp import BRITTLE, IN_LINE, dawn, position

NO_EVENT = 3, 3


@pytest.mark.parametrize(("fabius", "may_retreat"), [("Syracuse", True), ("Massilia", False)])
def test_s1_defense_of_italy_is_impetuosity_while_fabius_is_away(fabius, may_retreat):
    rome = f"Varro 4 at Samnium; Fabius at {fabius}"
    table = dawn(2, 3, carthage="Hannibal 8 at Samnium", rome=rome)
    table.order("carthage", "attack")
    assert ("retreat to Capua" in table.options) == may_retreat


def test_s2_fabius_need_not_seek_battle():
    forces = {"carthage": "Hannibal 8 at Samnium", "turn": "rome", "omen": "impetuosity"}
    assert position(rome="Varro 8 at Capua", **forces).refused("rome", "done").rule == "5.4"
    assert position(rome="Fabius 8 at Capua", **forces).order("rome", "done").war.side == "carthage"


def test_s2_fabius_may_still_retreat():
    varro, fabius = (
        position("Hannibal 8 at Samnium", f"{name} 4 at Capua", omen="impetuosity")
        for name in ("Varro", "Fabius")
    )
    for table in (varro, fabius):
        table.order("carthage", "move to Capua; attack")
    assert varro.refused("rome", "retreat to Rome").reason == "too_proud"
    assert fabius.order("rome", "retreat to Rome").at("rome", "Rome") == (4, 0, 0)


def test_s3_the_limit_counts_own_cities_by_size_and_others_by_recruiting_value():
    # Carthage's 33, less Gades's size of 3, and with Capua's recruiting value of 2.
    holder = {"Gades": "rome", "Capua": "carthage"}
    table = dawn(*NO_EVENT, 6, carthage="Hannibal 30 at Capua", holder=holder)
    assert table.last(RecruitsRolled).limit == 32
    assert table.refused("carthage", "recruit 3").reason == "too_many_recruits"
    assert len(table.order("carthage", "recruit").units("carthage")) == 32


def test_s3_a_levy_may_pass_the_limit():
    table = dawn(*NO_EVENT, 6, carthage="Hannibal 33 at Cisalpine Gaul")
    assert table.asked == ("carthage", "Campaign")
    assert len(table.order("carthage", "levy").units("carthage")) == 34


@pytest.mark.parametrize(("die", "raised"), [(1, 2), (2, 2), (3, 3), (6, 6)])
def test_s4_a_die_gives_the_recruits_and_a_one_counts_as_two(die, raised):
    units = dawn(die, turn="rome").order("rome", "recruit").units("rome")
    assert len(units) == len({unit.area for unit in units}) == raised


@pytest.mark.parametrize(
    "orders",
    ["recruit 2 at Capua", "recruit at Capua, Capua", "recruit at Capua; recruit at Capua"],
)
def test_s4_a_city_raises_one_unit(orders):
    assert dawn(6, turn="rome").refused("rome", orders).reason == "one_to_a_city"


def test_s5_attempting_battle_costs_a_point_even_if_it_is_refused():
    table = position("Hannibal 8 at Samnium", "Fabius 4 at Samnium").order("carthage", "attack")
    assert table.order("rome", "retreat").leader("Hannibal").points == 8


def test_s5_each_assault_costs_a_point():
    table = position("Hanno 8 at Capua").order("carthage", "assault twice", [1] * 28)
    assert table.leader("Hanno").points == 3


@pytest.mark.parametrize(
    ("answer", "posts"), [("stand", (5, 0, 0)), ("shelter 2", (3, 2, 0)), ("shelter", (0, 5, 0))]
)
def test_s6_a_force_divides_itself_as_the_enemy_enters(answer, posts):
    table = position("Hannibal 8 at Samnium", "Varro 5 at Capua").order("carthage", "move to Capua")
    assert table.order("rome", answer).at("rome", "Capua") == posts


def test_s7_units_far_from_the_enemy_go_any_distance_with_no_leader():
    table = position(rome="3 at Lilybaeum", turn="rome")
    assert table.order("rome", "move from Lilybaeum to Genua").at("rome", "Genua") == (3, 0, 0)


@pytest.mark.parametrize(
    "order", ["move from Rome to Capua", "move from Cannae to Tarentum", "move from Rome to Croton"]
)
def test_s7_they_neither_start_nor_enter_nor_pass_beside_an_enemy_area(order):
    table = position("1 at Samnium", "3 at Rome; 3 at Cannae", turn="rome")
    assert table.refused("rome", order).reason == "needs_a_leader"


def test_s8_empty_fleets_go_any_distance_with_no_leader():
    table = position(rome="2, 2 fleets at Ariminum", turn="rome")
    laden = table.refused("rome", "sail 2 infantry from Ariminum to Rome")
    assert laden.reason == "cargo_needs_a_leader"
    assert table.order("rome", "sail from Ariminum to Gades").at("rome", "Gades") == (0, 0, 2)


@pytest.mark.parametrize(
    ("origin", "station", "dice", "caught"),
    [
        ("Pisae", "Rome", [4, 2], False),  # 4 + 1 + 1 against 2 + 3 + 1: a tie.
        ("Pisae", "Rome", [5, 2], True),
        ("Mutina", "Rome", [4, 2], True),  # Hannibal's rough road adds 2 for Scipio.
        ("Pisae", "Ariminum", [5, 2], False),  # Scipio's adds 2 for Hannibal.
    ],
)
def test_s9_each_side_adds_its_factor_and_the_others_route(origin, station, dice, caught):
    table = position(f"Hannibal 8 at {origin}", f"Scipio 6 at {station}")
    table.order("carthage", "move to Arretium").order("rome", "intercept", dice)
    assert table.leader("Scipio").area == ("Arretium" if caught else station)
    assert [e.attacker.leader for e in table.all(BattleOffered)] == ["Scipio"] * caught


def test_s9_a_force_with_no_leader_cannot_intercept():
    table = position("Hannibal 8 at Pisae", "6 at Rome").order("carthage", "move to Arretium")
    assert table.asked == ("carthage", "Campaign")


def test_s10_fabius_retreats_with_no_roll():
    table = position("Hannibal 8, 4 cavalry at Samnium", "Fabius 4 at Samnium")
    table.order("carthage", "attack").order("rome", "retreat to Capua", [1, 6])
    assert table.last(BattleRefused).succeeds
    assert (table.leader("Fabius").area, table.dice) == ("Capua", [1, 6])


def test_s11_units_destroyed_in_the_center_still_strike():
    table = position("Hanno 2 at Samnium", "Varro 2 at Samnium")
    table.fight(IN_LINE, IN_LINE, [6, 6, 6, 6, 1, 1, 1, 1])
    assert table.last(RoundFought).losses == {"carthage": 2, "rome": 2}


@pytest.mark.parametrize(("options", "disorganized"), [((), 1), (("steady-flight",), 0)])
def test_s12_steady_flight_spares_those_who_flee(options, disorganized):
    table = position("Hanno 2 at Samnium", "Varro 2 at Samnium", options=options)
    table.fight(IN_LINE, BRITTLE, [6, 1, 1, 1, 3, 1, 1])
    assert sum(batch.number for batch in table.last(BattleEnded).loser.fled) == 1
    assert sum(bool(unit.disorganized) for unit in table.units("rome")) == disorganized


def test_s13_pursuit_is_a_die_a_unit_and_two_for_flanking_cavalry():
    table = position("Hanno 2, 1 cavalry at Samnium", "Varro 4 at Samnium")
    hits, misses, flight, pursuit = [6, 6, 1, 1], [1] * 4, [3, 3], [5, 4, 1, 1]
    table.fight(f"{IN_LINE}, left cavalry", BRITTLE, hits + misses + flight + pursuit)
    assert table.last(Pursued).volley.faces == pursuit
    assert len(table.units("rome")) == 3


@pytest.mark.parametrize(
    ("romans", "dice", "carthage", "rome"),
    [(2, [6, 1, 1, 1, 1, 1, 1], (0, 1, 3), (0, 0, 1)), (1, [6, 1, 1, 1], (0, 3, 1), (0, 0, 0))],
)
def test_s14_beating_a_single_unit_promotes_only_one(romans, dice, carthage, rome):
    table = position("Hanno 4 at Samnium", f"Varro {romans} at Samnium")
    table.fight(IN_LINE, BRITTLE, dice)
    assert (table.grades("carthage"), table.grades("rome")) == (carthage, rome)


def test_s14_losing_to_a_single_unit_promotes_none():
    table = position("Hanno 2 at Samnium", "Varro 1 at Samnium")
    table.fight(BRITTLE, dice=[1, 1, 6, 1, 6, 6])
    assert (table.grades("carthage"), table.grades("rome")) == ((0, 1, 0), (0, 0, 1))


def test_s14_a_siege_promotes_only_one():
    table = position("Hanno 6 at Mutina").order("carthage", "assault", [6, 6, 1, 1, 1])
    assert table.holder("Mutina") == "carthage"
    assert table.grades("carthage") == (0, 5, 1)


def test_s14_a_starved_city_promotes_only_one():
    table = position("Hanno 6 at Mutina", turn="rome").order("rome", "done", [1, 3, 3, 3])
    assert table.last(Captured).by == "hunger"
    assert table.grades("carthage") == (0, 5, 1)


def test_s15_allies_are_never_promoted_on_the_march():
    table = position("Hannibal 1 recruit allied, 1 recruit at Gades").order("carthage", "promote")
    assert [batch.allied for batch in table.last(Promoted).units] == [False]
    assert table.refused("carthage", "promote").reason == "nobody_to_promote"


@pytest.mark.parametrize(
    ("voyage", "holder", "left"),
    [
        ("Genua via Pisae", {}, 3),
        ("Genua via Pisae", {"Pisae": "carthage"}, 0),
        ("Massilia via Genua", {}, 0),
        ("Panormus via Neapolis", {}, 3),
    ],
)
def test_s16_only_a_friendly_coast_of_one_theater_is_safe(voyage, holder, left):
    table = position(rome="Nero 3, 1 fleet at Rome", turn="rome", holder=holder)
    table.order("rome", f"sail to {voyage}", [1, 1, 1])
    assert len(table.units("rome")) == left + 1


def test_s16_the_open_sea_is_not_safe():
    table = position(
        rome="Nero 3, 1 fleet at Neapolis", turn="rome", holder={"Messana": "carthage"}
    )
    table.order("rome", "sail to Panormus", [1, 2, 2])
    assert table.last(Sailed).path == ("Neapolis", "Panormus")
    assert table.at("rome", "Panormus") == (2, 0, 1)


@pytest.mark.parametrize(("fleet", "left"), [("", 0), (", 1 fleet", 2)])
def test_s17_a_fleet_feeds_a_blockaded_city(fleet, left):
    table = position("Hannibal 8 at Neapolis", f"2{fleet} in Neapolis", turn="rome")
    table.order("rome", "done", [1, 1, 6, 6, 6])
    assert len(table.war.army("rome", "Neapolis")) == left


def test_s18_a_blockade_needs_no_order_and_no_points():
    table = position("Hannibal 8 at Samnium").order("carthage", "move to Capua")
    assert table.leader("Hannibal").points == 8
    table.order("carthage", "done").order("rome", "recruit none; done", [1, 1, 1])
    assert table.holder("Capua") == "carthage"


def test_s19_the_blockaded_roll_only_as_their_own_turn_ends():
    table = position("Hannibal 8 at Capua", "2 in Capua").order("carthage", "done")
    assert not table.order("rome", "recruit none").all(AttritionRolled)
    table.order("rome", "done", [2, 3, 3, 3, 3])
    assert table.at("rome", "Capua") == (0, 1, 0)
