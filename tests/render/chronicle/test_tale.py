from bot.dice.ledger import Entry, as_json
from bot.engine.events import Belligerent, Engaged, Report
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
