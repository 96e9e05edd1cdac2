from random import Random

from bot.dice.ledger import Entry, as_json
from bot.engine.events import Belligerent, Engaged, Picture, Report
from bot.engine.view import Tally, View
from bot.render.chronicle import charts, luck
from bot.render.chronicle.tale import Setting, Tale
from bot.render.wording import REFEREE


def view(turn, score):
    tallies = (Tally("Score", "rome", score), Tally("Score", "carthage", -score))
    return View(f"Turn {turn}", (), tallies=tallies, turn=turn)


def battle(hits, expected):
    rome = Belligerent("rome", "Scipio", 9, 1, hits, expected)
    return Engaged("battle", "Zama", rome, Belligerent("carthage", "", 5, hits, 1, 150), "rome")


def tale(*results):
    entries = [
        Entry(n, "", "2026-01-01", "ann", str(n), "", "order", [], as_json({"view": ""} | result))
        for n, result in enumerate(results)
    ]
    sides = {"rome": "Rome", "carthage": "Carthage"}
    return Tale(entries, Setting("", "", "", sides, "", view(1, 0), REFEREE, None))


def test_an_entry_that_ends_a_turn_is_told_on_both_leaves():
    told = tale({"events": [battle(1, 100), Report(view(1, 3)), battle(2, 100)]})
    assert [leaf.id for leaf in told.leaves] == ["opening", "turn-1", "latest"]
    assert [len(leaf.battles) for leaf in told.leaves] == [0, 1, 1]
    assert len(told.passages) == 1


def test_luck_is_hits_less_what_the_odds_gave():
    told = tale({"events": [battle(4, 250), Report(view(1, 3)), battle(0, 75)]})
    assert {side: f.luck for side, f in luck.fortunes(told).items()} == {
        "rome": 0.75,
        "carthage": -1,
    }
    assert luck.running_luck(told).lines["rome"] == [0, 1.5, 0.75]


def test_fair_dice_are_called_unusual_about_once_in_twenty_and_loaded_ones_are_caught():
    rng = Random(1)

    def fight(chance):
        dice = rng.randint(2, 14)
        hits = sum(rng.random() < chance for _ in range(dice))
        rome = Belligerent("rome", "", dice, 0, hits, round(100 * dice / 3))
        return Engaged("battle", "", rome, Belligerent("carthage", "", 1, 0, 0, 0), "")

    def unusual(chance, games):
        wars = ([fight(chance) for _ in range(20)] for _ in range(games))
        edges = (luck.Edge.of(war, "rome", "carthage") for war in wars)
        return sum(edge.hits > edge.usual for edge in edges) / games

    assert 0.03 < unusual(1 / 3, 1_000) < 0.07
    assert unusual(1 / 2, 100) > 0.9
    assert luck.Edge.of([battle(0, 100)], "rome", "carthage") == luck.Edge("carthage", 0.5, None)


def test_the_greatest_battles_are_named_first_in_a_long_list():
    told = tale({"events": [battle(hits, 100) for hits in (1, 5, 2, 0, 4, 3, 5)]})
    assert [each.id for _, each in told.greatest] == [f"battle-{n}" for n in (2, 7, 5, 6, 3)]
    assert not tale({"events": [battle(1, 100)] * 3}).greatest


def test_a_battle_is_shown_on_the_next_map_of_the_board():
    pictures = [Picture(view(1, score)) for score in (1, 2)]
    events = [pictures[0], battle(1, 100), pictures[1], battle(2, 100), Report(view(1, 3))]
    told = tale({"events": events})
    assert [each.position for _, each in told.battles] == [view(1, 2), view(1, 3)]


def test_a_rewound_turn_stays_in_the_record_but_not_in_the_story():
    told = tale({}, {"events": [battle(4, 250), Report(view(1, 3))]}, {"back_to": 0})
    assert not told.battles
    assert [passage.set_aside for passage in told.passages] == [False, True, False]


def test_a_chart_takes_in_every_value():
    told = tale({"events": [Report(view(1, 3)), Report(view(1, 27))]})
    (chart,) = charts.tallied(told.leaves)
    assert chart.lines == {"rome": [0, 3, 27], "carthage": [0, -3, -27]}
    assert list(chart.ticks) == [-40, -20, 0, 20, 40]
    assert [leaf.id for leaf in chart.leaves] == ["opening", "turn-1", "turn-1-2"]


def test_an_event_from_another_release_does_not_stop_the_telling():
    told = tale({"events": [{"event": "Eclipsed"}]})
    assert "another release" in told.account(told.leaves[-1].scenes[0])
