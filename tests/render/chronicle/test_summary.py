"""The opening lines, and where they lead, in whole games that a release stored."""

import lzma
import re
from functools import cache
from pathlib import Path

import msgspec
import pytest

from bot.dice.ledger import Entry
from bot.referee.history.exports import Form, _setting, tell
from bot.referee.library import shipped_library
from bot.render.chronicle import battles, markup
from bot.render.chronicle.summary import Summary
from bot.render.chronicle.tale import Tale

STORED = Path(__file__).parents[2] / "fixtures" / "0.1.0" / "stored"
LIBRARY = shipped_library()


def tale_of(export):
    entries = [msgspec.json.decode(line, type=Entry) for line in export.splitlines()]
    return Tale(entries, _setting(entries[0], LIBRARY))


@cache
def stored(name):
    return tale_of(lzma.decompress((STORED / f"{name}.jsonl.xz").read_bytes()).decode())


def plain(text):
    return markup.html(text).striptags()


ENDINGS = {
    "punic-wars-first": "Rome won because its revenue had fared better. When time ran out in 241 "
    "BC, Rome’s had gone from 28 to 42, and Carthage’s had gone from 28 to 18.",
    "punic-wars-third": "Rome won by taking Carthago, the enemy’s capital, in 147 BC.",
    "hannibal-invasion": "Carthage won because its power to raise troops had fared better.",
    "rome-at-war-tunes": "Carthage won a tactical victory. Rome’s army broke on turn 8, having "
    "lost 19 steps to the enemy’s 15.",
    "rome-at-war-watchtower": "Both armies broke on turn 4, so the score decided: 10 for Rome",
    "rome-at-war-zama": "Rome won a decisive victory. Carthage’s army broke on turn 3",
    "peace": "Rome won because the rules give it a tie. When peace was made in 218 BC",
    "resigned": "Carthage won when Rome resigned, in 218 BC.",
    "abandoned": "Neither side won: the game was abandoned in 218 BC.",
    "running-rome-at-war": "The game is still being played. This account breaks off on turn 1.",
}


@pytest.mark.parametrize("name", ENDINGS)
def test_the_ending_says_why_and_every_link_leads_somewhere(name):
    tale = stored(name)
    summary = Summary(tale)
    assert ENDINGS[name] in plain(summary.ending)
    assert "another release" not in summary.course
    places = {each.id for each in (*tale.leaves, *(battle for _, battle in tale.battles))}
    links = set(re.findall(r'href="#(.*?)"', markup.html(summary.ending + summary.course)))
    assert links
    assert links <= places


def test_the_course_of_a_war_is_told_in_order():
    assert plain(Summary(stored("punic-wars-first")).course) == (
        "In 264 BC Rome made the first conquest, taking Panormus. "
        "In 260 BC Carthage stood at its best, with its revenue up 6 since the start and Rome’s "
        "down 6. In 257 BC Syracusa sided with Rome. "
        "In 251 BC Rome, under Lutatius, stormed Arretium, destroying 3 points without loss. "
        "In 248 BC Carthage, under Hamilcar, beat Rome at sea off Syracusa in the bloodiest fight "
        "of the war, losing 1 point to the enemy’s 4. "
        "In 242 BC Rome drew ahead in the growth of its revenue, and stayed there. "
        "Assaults on cities aside, Carthage won 14 of the 20 battles, and Rome 3."
    )


def test_a_lead_is_not_mistaken_for_the_victory():
    assert "though that did not save it" in Summary(stored("rome-at-war-tunes")).course
    assert "drew ahead" not in Summary(stored("rome-at-war-watchtower")).course


def score(side, total, lost):
    return {"side": side, "total": total, "lost": lost}


def won(side, by, measure, rome):
    now, opening = {"carthage": 30, "rome": rome}, {"carthage": 30, "rome": 40}
    return {"side": side, "by": by, measure: now, f"opening_{measure}": opening}


@pytest.mark.parametrize(
    ("name", "event", "told"),
    [
        ("punic-wars-first", won("rome", "islands", "revenue", 50), "Sicilia and Sardinia for 2"),
        ("punic-wars-second", won("rome", "revenue", "revenue", 99), "its revenue reached 99"),
        ("punic-wars-first", won("carthage", "growth", "revenue", 40), "the rules give it a tie"),
        ("peace", won("carthage", "collapse", "limit", 13), "from 40 units to 13"),
        (
            "rome-at-war-zama",
            {
                "verdict": {"winner": "rome", "decisive": False},
                "scores": [score("carthage", 4, 4), score("rome", 4, 4)],
                "broken": [],
                "shifted": True,
            },
            "4 each, and the rules give Carthage a tie. Carthage’s free set-up then cost it",
        ),
    ],
)
def test_the_rarer_victories_are_explained(name, event, told):
    assert told in plain(stored(name).words("chronicle.Won", event, "then", "end", False))


@pytest.mark.parametrize("game", ["punic-wars third", "hannibal invasion", "rome-at-war zama"])
@pytest.mark.parametrize(("terms", "told"), [("draw", "agreed to a draw"), ("peace", "peace|stop")])
async def test_an_agreement_is_told_in_every_game_and_in_the_forum_post(club, game, terms, told):
    await club.must("ann", f"new {game}")
    await club.must("ann", "join carthage")
    await club.must("bob", "join rome")
    await club.must("ann", f"offer {terms}")
    await club.must("bob", "accept")
    export = await club.export()
    ending = Summary(tale_of(export)).ending
    assert re.search(told, ending)
    assert str(markup.unlinked(ending)) in tell(export, Form.FORUM, LIBRARY).decode()


@pytest.mark.parametrize("name", ["hannibal-invasion", "punic-wars-third", "rome-at-war-zama"])
def test_a_battle_is_set_apart_with_its_own_dice_and_no_event_is_lost(name):
    tale = stored(name)
    for leaf in tale.leaves:
        for scene in leaf.scenes:
            told = list(battles.stretches(scene, leaf.battles))
            assert [event for events, _ in told for event in events] == scene.events
            for events in (events for events, battle in told if battle):
                assert tale.words("chronicle.begins_battle", events[0])


def test_a_picture_stands_among_the_lines_that_it_shows():
    leaf = next(leaf for leaf in stored("rome-at-war-zama").leaves if leaf.id == "turn-2")
    assert len(leaf.lines) == len(leaf.pictures) + 1
    assert sum("assault" in lines for lines in leaf.lines) > 1
    assert "\ufffc" not in leaf.report


def test_only_the_page_can_link_and_only_to_itself():
    assert "<a " not in markup.html(r"[a](//b.invalid) [c](javascript:d) \[e\](#f)")
