"""Rule 8."""

import pytest

from bot.engine.events import Engaged
from bot.games.punic_wars.events import AttritionRolled, Fought, HeldBack, WithdrawalRolled
from tests.games.punic_wars.positions import position


def attacked(carthage="Hannibal 12 at Arretium", rome="Flaminius 5 at Arretium"):
    return position(carthage, rome).order("carthage", "attack")


def test_a_battle_shows_its_sums_and_the_loser_retreats():
    table = attacked().order("rome", "stand", [4])
    assert (
        "2:1 · 🎲 4, +3 Hannibal, −1 Flaminius = 6, row 8 → Carthage loses 10% (1), Rome 75% (4)"
        in table.text
    )
    assert (table.at("rome", "Arretium"), table.asked) == ((0, 1, 0), ("carthage", "Campaign"))
    assert table.war.position.losses == {"carthage": 1, "rome": 4}


def test_a_beaten_defender_who_is_not_left_outnumbered_four_to_one_chooses_his_retreat():
    table = attacked().order("rome", "stand", [2]).order("rome", "retreat to 2606")
    assert (table.at("rome", "2606"), table.at("carthage", "Arretium")) == ((4, 0, 0), (11, 0, 0))


def test_a_picket_goes_inside_unasked_and_burns_no_attack():
    table = attacked(rome="3 at Arretium")
    assert (table.at("rome", "Arretium"), table.asked) == ((0, 3, 0), ("carthage", "Campaign"))
    assert table.war.leader("Hannibal").attacks == 0
    assert "Rome is too outnumbered to be asked" in table.text


def test_a_battle_is_summed_up_for_the_chronicle():
    engaged = attacked().order("rome", "stand", [4]).last(Engaged)
    # The six faces would kill 1, 1, 3, 4, 5 and 5 of the five.
    assert (engaged.winner, engaged.attacker.hits, engaged.attacker.expected) == (
        "carthage",
        4,
        317,
    )


def test_mountains_subtract_one():
    table = attacked("Hannibal 12 at 2806", "Fabius 5 at 2806").order("rome", "stand", [2])
    assert table.last(Fought).roll.total == 2 + 3 - 2 - 1


def test_on_a_tie_both_stay():
    table = attacked().order("rome", "stand", [1])
    assert (table.at("rome", "Arretium"), table.asked) == ((4, 0, 0), ("carthage", "Campaign"))


def test_an_attack_costs_four_and_a_leader_makes_two():
    table = (
        attacked()
        .order("rome", "stand", [1])
        .order("carthage", "attack")
        .order("rome", "stand", [1])
    )
    assert table.war.leader("Hannibal").moves == 16
    assert table.refused("carthage", "attack").reason == "no_attacks_left"


def test_an_attack_needs_the_movement_points():
    table = position("Hannibal 12 at Arretium", "5 at Arretium")
    table.war.leader("Hannibal").moves = 3
    assert table.refused("carthage", "attack").reason == "no_moves_left"


def test_worse_than_one_to_two_is_refused():
    refusal = position("Hannibal 2 at 2707", "5 at 2707").refused("carthage", "attack")
    assert "2 against 5 is worse than 1:2" in refusal.text


def test_an_attack_whose_condition_fails_is_skipped_at_no_cost():
    table = position("Hannibal 9 at 2707", "5 at 2707")
    table.order("carthage", "attack if 2:1 or better; move to Roma")
    assert table.all(HeldBack)
    assert table.war.leader("Hannibal").moves == 23


def test_the_defender_may_go_inside_and_the_attackers_other_orders_are_handed_back():
    table = position("Hannibal 12 at Arretium", "Flaminius 5 at Arretium")
    table.order("carthage", "attack; done").order("rome", "enter")
    assert table.at("rome", "Arretium") == (0, 5, 0)
    assert (table.dropped[0].lines, table.asked) == (["done"], ("carthage", "Campaign"))


@pytest.mark.parametrize(("face", "gets_away"), [(5, False), (6, True)])
def test_a_withdrawal_needs_five_with_both_ratings(face, gets_away):
    table = attacked(rome="Fabius 5 at Arretium").order("rome", "withdraw to 2606", [face, 1])
    assert table.last(WithdrawalRolled).succeeds == gets_away
    assert (table.place_of("Fabius") == "2606") == gets_away
    assert bool(table.all(Fought)) != gets_away


def test_only_a_leader_can_withdraw_and_only_to_a_free_neighbour():
    assert (
        attacked(rome="5 at Arretium").refused("rome", "withdraw").reason
        == "withdrawal_needs_leader"
    )
    table = attacked("Hannibal 12 at Arretium; 1 at 2606", "Fabius 5 at Arretium")
    assert {table.refused("rome", f"withdraw to {x}").rule for x in ("2606", "Capua")} == {"8.2"}


def test_an_army_with_no_choice_is_not_asked_and_the_report_says_so():
    table = position("Hannibal 12 at 2707", "5 at 2707").order("carthage", "attack", [2])
    assert table.asked == ("carthage", "Campaign")
    assert "Rome must stand" in table.text
    assert table.at("rome", "Roma") == (2, 0, 0)


def test_a_beaten_attacker_goes_back_the_way_he_came_and_is_done_for_the_year():
    table = position("Hanno 4 at Roma", "Scipio 8 at 2707").order(
        "carthage", "move to 2707; attack"
    )
    table.order("rome", "stand", [5]).order("carthage", "retreat")
    assert table.at("carthage", "Roma") == (3, 0, 0)
    assert table.refused("carthage", "move to Capua").rule == "8.5"


def test_an_army_with_nowhere_to_go_stays_and_rolls_for_attrition():
    table = position("Hannibal 8 at 1610", "8 at 1610").order("carthage", "attack", [2, 2])
    assert table.last(AttritionRolled).cause == "trapped"
    assert table.at("rome", "1610") == (3, 0, 0)


def test_an_attack_costs_nothing_if_the_enemy_goes_inside():
    table = attacked().order("rome", "enter")
    hannibal = table.war.leader("Hannibal")
    assert (hannibal.moves, hannibal.attacks) == (24, 0)


def test_a_leader_who_could_never_get_away_may_not_try():
    assert attacked().refused("rome", "withdraw").reason == "outgeneralled"
    table = position("Hannibal 12 at 2707", "Varro 5 at 2707").order("carthage", "attack", [1])
    assert table.asked == ("carthage", "Campaign")


def test_a_picket_that_cannot_go_inside_costs_movement_but_no_attack():
    table = position("Hannibal 12 at 2707", "1 at 2707").order("carthage", "attack", [6])
    hannibal = table.war.leader("Hannibal")
    assert (hannibal.moves, hannibal.attacks) == (20, 0)
