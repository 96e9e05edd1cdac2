"""Rule 12."""

from bot.games.punic_wars.events import LeftUnpaid, RevenueCollected, SupplyPaid
from tests.games.punic_wars.positions import dawn, edition, position

SCATTERED = "6 in Carthago; 6 in Cirta; 6 in Gades"


def short():
    return position(SCATTERED, treasury={"carthage": 10}).order("carthage", "end campaign")


def test_revenue_is_added_to_what_was_carried_over():
    assert dawn(3, treasury={"carthage": 7}).war.position.treasury["carthage"] == 7 + 34


def test_other_wars_take_their_share():
    table = dawn(1, 1, turn="rome", scenario="third").order("rome", "end campaign")
    collected = table.last(RevenueCollected)
    assert (collected.regions, collected.collected) == (
        70,
        70 - edition("third").data.scenario.powers["rome"].other_wars,
    )


def test_armies_cost_two_for_three_and_fleets_one_for_two_each_rounded_up():
    table = position("4 at Roma; 3 in Gades; 3 fleet at Gades").order("carthage", "end campaign")
    bill = table.last(SupplyPaid).bill
    assert (bill.army_cost, bill.fleet_cost, table.war.position.treasury["carthage"]) == (5, 2, 43)


def test_by_default_the_farthest_go_unpaid_and_roll_for_attrition():
    table = short().order("carthage", "pay", [2])
    assert [unpaid.place for unpaid in table.all(LeftUnpaid)] == ["Gades"]
    assert (table.at("carthage", "Gades"), table.last(SupplyPaid).treasury) == ((0, 3, 0), 2)


def test_the_owner_may_choose_who_goes_unpaid():
    table = short().order("carthage", "leave Cirta unpaid", [2])
    assert (table.at("carthage", "Cirta"), table.at("carthage", "Gades")) == ((0, 3, 0), (0, 6, 0))


def test_disbanding_enough_avoids_the_shortfall_and_is_no_loss_for_diplomacy():
    table = short().order("carthage", "disband 5 at Cirta", [1, 1])
    assert not table.all(LeftUnpaid)
    assert table.war.position.losses["carthage"] == 0


def test_the_field_is_disbanded_before_the_garrison():
    table = position("2 at Gades; 3 in Gades").order("carthage", "disband 3 at Gades")
    assert table.at("carthage", "Gades") == (0, 2, 0)
    assert table.refused("carthage", "disband 3 at Gades").rule == "12.4"


def test_a_player_is_warned_before_he_falls_short():
    table = position(f"Hanno {SCATTERED}", treasury={"carthage": 9}).order(
        "carthage", "move to Utica"
    )
    assert "Supply will cost 12, and you have only 9" in table.text
