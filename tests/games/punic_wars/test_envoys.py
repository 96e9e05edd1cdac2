"""Rule 5.6."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from bot.dice.ledger import as_json
from bot.engine import bidding
from bot.engine.envoys import Envoys, EnvoysSent
from bot.engine.players import at_random
from bot.games.punic_wars import diplomacy
from bot.games.punic_wars.computer import envoys as computer
from bot.games.punic_wars.events import DiplomacyRolled, EnvoysPaid
from tests.games.punic_wars.positions import position

STARRED = ["Syracusa defects", "Roman-Illyrian war", "Massylii defects", "Massasylii defects"]


def year(carthage, rome, face, **fields):
    """Each side's half of a year in which nobody moves, and then the roll."""
    table = position(**fields).order("carthage", f"{carthage}; done", dice=[1, 1])
    return table.order("rome", f"{rome}; done", dice=[face])


@pytest.mark.parametrize(
    ("carthage", "rome", "total"),
    [("envoys 2", "envoys 1", 4), ("envoys 1", "envoys 1", 3), ("envoys 1", "", 4), ("", "", 3)],
)
def test_carthages_envoys_raise_the_roll_and_romes_lower_it(carthage, rome, total):
    assert year(carthage, rome, 3).last(DiplomacyRolled).roll.total == total


def test_the_report_shows_both_bids_and_the_sum():
    text = year("envoys 2", "envoys 1", 3).text
    assert "- 🔓 Carthage sent 2 envoys, for 16.\n- 🔓 Rome sent 1 envoy, for 7." in text
    assert "- Diplomacy: 🎲 3, +2 Carthage’s envoys, −1 Rome’s envoys = 4 → No effect." in text


def test_a_bid_changes_nothing_in_the_position_until_the_roll():
    states = {
        position().order("carthage", f"{bid}; raise 2; done", dice=[1, 1]).war.save()
        for bid in ("", "envoys 0", "envoys 2")
    }
    assert len(states) == 1


def test_envoys_are_paid_once_and_no_bid_costs_nothing():
    paying, idle = year("envoys 1", "", 3), year("", "envoys 0", 3)
    assert paying.war.position.treasury["carthage"] == idle.war.position.treasury["carthage"] - 7
    assert not idle.all(EnvoysPaid)
    paying.order("carthage", "done", dice=[1, 1]).order("rome", "keep none; done", dice=[3])
    assert (len(paying.all(EnvoysPaid)), len(paying.all(EnvoysSent))) == (1, 1)


def test_what_cannot_be_paid_stays_owed():
    table = position(turn="rome", owed={"carthage": 40}, treasury={"carthage": 0})
    table.order("rome", "done", dice=[3])
    assert table.last(EnvoysPaid) == EnvoysPaid("carthage", 34, 6, 0)
    assert table.war.position.owed == {"carthage": 6}


def test_a_side_whose_next_revenue_is_already_owed_cannot_bid():
    def owing(debt):
        return position(owed={"carthage": debt}, treasury={"carthage": 0})

    assert owing(33).order("carthage", "envoys 1").pending.bids
    assert owing(34).refused("carthage", "envoys 1").reason == "no_roll_to_shift"


def test_a_later_bid_replaces_an_earlier():
    table = position().order("carthage", "envoys 2").order("carthage", "envoys 1; done", [1, 1])
    assert table.order("rome", "done", [3]).all(EnvoysSent) == [EnvoysSent("carthage", 1, 7)]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("Send two envoys", 2), ("bid 1", 1), ("1 envoy", 1), ("no envoys", 0), ("envoys: 2", 2)],
)
def test_it_is_read_as_people_write_it(typed, number):
    assert position().order("carthage", typed).pending.bids["carthage"].order == f"envoys {number}"


def test_refusals():
    assert "at most 2 envoys" in position().refused("carthage", "envoys 3").text
    assert "`envoys 1`" in position().refused("carthage", "envoys").text
    assert position(year=201).refused("carthage", "envoys 1").reason == "no_roll_to_shift"
    assert position(year=201, options=["open-ended"]).order("carthage", "envoys 1").pending.bids
    table = position("Hannibal 9 at Capua", "Fabius 8 at Capua").order("carthage", "attack")
    assert table.refused("rome", "envoys 1").reason == "bid_in_own_turn"


def test_the_first_edition_has_no_envoys():
    war = position().war
    war.edition = 1
    assert diplomacy.embassy(war) is None


def test_the_chances_are_exact_against_each_bid():
    table = position(losses={"rome": 4}, spent_events=["Roman-Illyrian war"])
    chances = as_json(diplomacy.embassy(table.war).chances("carthage", Envoys(2)))
    assert table.edition.words("envoys.chances", chances).splitlines() == [
        "**2 envoys:** you pay 16 next year, before supply.",
        "Chances in 6 if Rome sends 0, 1 or 2, as things stand, with +1 for the balance of losses:",
        "> `1  ·  ·` South Italy defects",
        "> `1  1  1` Syracusa defects",
        "> `1  1  1` Hispania revolts",
        "> `1  1  2` Gallia revolts",
        "> `2  3  2` No effect",
    ]


def gains(war):
    """What one envoy brings beyond its price, against each bid of the enemy's."""
    embassy = diplomacy.embassy(war)
    none, one, _ = bidding.payoffs(
        embassy, lambda row: Fraction(computer.worth(war, row)), {"carthage": 1, "rome": 1}
    )
    return [a - b for a, b in zip(one, none, strict=True)]


def test_an_envoy_pays_while_syracusa_can_be_won_and_not_afterwards():
    """Against no bid, one envoy turns one face from a revolt of Hispania, which costs Carthage 8,
    into a 7. That is Syracusa: 6 years of 4 won and 4 lost to Rome, 4 points and a fleet: 59.
    """
    assert gains(position().war)[0] == Fraction(8 + 59, 6) - 7 > 0
    assert gains(position(spent_events=STARRED).war)[0] == Fraction(8, 6) - 7 < 0


def test_the_computer_mixes_its_bids_and_its_recruits_do_not_show_which():
    table = position().order("carthage", "end campaign")
    consult = partial(table.edition.game.consult, table.war, "carthage")
    messages = [consult(Random(seed)).orders for seed in range(12)]
    assert len({orders[-2] for orders in messages}) > 1
    assert len({(*orders[:-2], orders[-1]) for orders in messages}) == 1


def test_the_computer_bids_nothing_where_nothing_can_be_won():
    assert computer.weights(position(spent_events=STARRED).war) == [1, 0, 0]


def test_a_random_player_bids_sometimes():
    war = position().war
    texts = {at_random(war, war.question, Random(seed)).text for seed in range(12)}
    assert {"envoys 1", "end campaign"} <= texts


def test_the_forecast_for_next_year_counts_what_is_owed_for_envoys():
    table = position(
        "Hasdrubal 9 in Carthago",
        "3 in Roma",
        scenario="third",
        owed={"carthage": 20},
        treasury={"carthage": 8},
    )
    forecast = table.order("carthage", "end campaign").text.splitlines()[-1]
    assert forecast.startswith("⚠️")
    assert forecast.endswith("less 20 owed for envoys.")
