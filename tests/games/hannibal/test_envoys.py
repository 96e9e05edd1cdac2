"""Rule 5.7."""

from fractions import Fraction
from random import Random

import pytest

from bot.dice.ledger import as_json
from bot.engine import bidding
from bot.engine.envoys import Envoys
from bot.engine.players import Advice
from bot.games.hannibal import diplomacy
from bot.games.hannibal.computer import envoys as computer
from bot.games.hannibal.data import Defection
from bot.games.hannibal.events import DiplomacyRolled
from bot.games.hannibal.orders import Done, Levy
from tests.games.hannibal.camp import position

PEOPLES = ["Numidia", "Spanish tribes", "Syracuse", "Macedon"]


def armies(**fields):
    return position("Hannibal 6 infantry at Gades", "Scipio 6 infantry at Rome", **fields)


def year(carthage, rome, *faces):
    """Each side's turn of a year in which nobody moves, the roll, and Carthage's new leader."""
    table = armies().order("carthage", f"{carthage}; done", dice=[1] * 9)
    while table.war.question.kind != "Campaign":
        table.order("rome", str(table.war.question.default(table.war)))
    table.dice = [*faces, *[1] * 9]
    return table.order("rome", f"{rome}; done")


def reach_campaign(table, side):
    while table.war.question.kind != "Campaign":
        table.order(side, str(table.war.question.default(table.war)))
    return {
        leader.name: table.war.data.general[leader.name].points - leader.points
        for leader in table.war.leaders(side)
    }


def test_the_bids_shift_the_roll_and_the_report_shows_the_sum():
    table = year("envoys 2", "envoys 1", 5, 5)
    assert table.last(DiplomacyRolled).result == Defection("Syracuse", "carthage")
    assert "- Diplomacy: 🎲 5 5, +2 Carthage’s envoys, −1 Rome’s envoys = 11 →" in table.text


@pytest.mark.parametrize(("carthage", "rome", "paid"), [(2, 1, (2, 1)), (0, 2, (0, 2))])
def test_every_leader_old_or_new_pays_for_one_turn(carthage, rome, paid):
    table = year(f"envoys {carthage}", f"envoys {rome}", 3, 4)
    for side, points in (*zip(("carthage", "rome"), paid, strict=True), ("carthage", 0)):
        short = reach_campaign(table, side)
        assert len(short) > 1
        assert set(short.values()) == {points}
        table.dice = [3, 3, *[1] * 9] if side == "rome" else [1] * 9
        table.order(side, "done")


def test_a_bid_changes_nothing_in_the_position_until_the_roll():
    bids = ("", "no envoys", "send 2 envoys")
    assert len({armies().order("carthage", f"{x}; done", [1] * 9).war.save() for x in bids}) == 1


def test_a_deployment_is_never_sealed_with_a_bid_since_it_would_open_it():
    assert armies().refused("carthage", "envoys 1; deploy").reason == "one_secret_at_a_time"


def test_there_is_no_bid_in_the_last_year_or_the_first_edition():
    table = armies()
    table.war.position.year = table.war.data.scenario.last_year
    assert table.refused("carthage", "envoys 1").reason == "no_roll_to_shift"
    war = armies().war
    war.edition = 1
    assert diplomacy.embassy(war) is None


def test_the_chances_are_exact_against_each_bid():
    table = armies()
    chances = as_json(diplomacy.embassy(table.war).chances("rome", Envoys(1)))
    assert table.edition.words("envoys.chances", chances).splitlines()[1:4] == [
        "Chances in 36 if Carthage sends 0, 1 or 2, as things stand, with nothing for battles:",
        "> ` 3   1   ·` Numidia for Rome",
        "> ` 3   2   1` Spanish tribes for Rome",
    ]
    assert [sum(x) for x in zip(*(row for _, row in chances["results"]), strict=True)] == [36] * 3


@pytest.mark.parametrize(("now", "throws"), [(218, 4), (217, 0)])
def test_the_chances_count_on_fabius_only_if_he_will_be_in_italy(now, throws):
    results = diplomacy.embassy(armies(year=now).war).results("rome", 0, 0)
    assert results["defense of italy"] == throws


def gain(war):
    """What one envoy brings Carthage beyond its price, if Rome sends none.

    A people is worth 6, any other result nothing, and the AP one half.
    """

    def worth(result):
        sign = {"carthage": 1, "rome": -1}[result.joins] if isinstance(result, Defection) else 0
        return Fraction(6 * sign)

    halves = dict.fromkeys(("carthage", "rome"), Fraction(1, 2))
    none, one, _ = bidding.payoffs(diplomacy.embassy(war), worth, halves)
    return one[0] - none[0]


def test_an_envoy_pays_while_peoples_can_be_won_and_not_afterwards():
    """It adds 3 throws in 36 that win a people, and takes away 2 that lose one."""
    assert gain(armies().war) == Fraction(5 * 6, 36) - Fraction(1, 2) > 0
    assert gain(armies(joined=PEOPLES).war) == -Fraction(1, 2)


def test_the_computer_bids_by_lot_and_only_as_it_ends_its_turn():
    war = position(
        "Hannibal 6 infantry at Gades; Mago 6 infantry at Carthage; Hanno 6 infantry at Utica"
    ).war
    texts = {computer.with_bid(war, Advice([Done()]), Random(seed)).text for seed in range(20)}
    assert len(texts) > 1
    assert texts <= {f"envoys {number}; done" for number in range(3)}
    assert computer.with_bid(war, Advice([Levy("Mago")]), Random(1)).text == "levy with Mago"


def test_the_computer_bids_less_when_there_is_less_to_win():
    fresh, spent = (computer.weights(armies(joined=x).war) for x in ([], PEOPLES))
    assert spent[0] > fresh[0]
