"""Orders as players type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.rolls import DieNeeded
from bot.engine.refusals import Ambiguous, NotUnderstood, Refusal
from bot.engine.runner import Runner, read
from bot.referee.pipeline.refusals import explain
from tests.games.punic_wars.positions import dawn, edition, opening

EDITION = edition()
WAR = opening("second", 3).war

CANONICAL = [
    "move Hannibal with 12 to Massilia via Emporiae, 1505",
    "move with all to Nova Carthago",
    "sail Hanno with 4 and 2 fleets to Lilybaeum",
    "sail consul 1 with 0 to 2515",
    "move Hannibal from Nova Carthago to Tarraco leaving 2",
    "besiege Massilia with Hannibal",
    "pick up all with Hannibal",
    "pick up 3 at Tarraco",
    "drop 2 at Gades outside from Mago",
    "assault Saguntum with Hannibal if 2:1 or better until it falls",
    "drop 2 outside from Hannibal",
    "enter Capua with Hanno",
    "attack with Hannibal if 2:1 or better",
    "attack fleet at Roma with Hanno",
    "assault Saguntum",
    "sally from Capua",
    "stand",
    "withdraw to Tolosa",
    "intercept from Lilybaeum",
    "let pass",
    "keep none",
    "place consul 2 at Roma",
    "disband 1 fleet at Gades",
    "end campaign",
    "leave garrison at Gades unpaid",
    "pay",
    "raise 4 in Hispania",
    "build 2 fleets at Carthago",
    "done",
]
WORDS = sorted({word for line in CANONICAL for word in line.split()})
ODDITIES = [
    "0",
    "-3",
    "9999",
    "0:0",
    "٣",
    "²",
    "Ma",
    "consul",
    "alone",
    "via",
    ";",
    "“",
    "🐘",
    "\n",
]


def understood(text):
    return [str(line.order) for line in read(EDITION.game, WAR, "carthage", text)]


@pytest.mark.parametrize("line", CANONICAL)
def test_an_order_is_written_as_it_is_read(line):
    assert understood(line) == [line]


def test_one_verb_serves_a_list_of_recruits():
    assert understood("raise 2 in Hispania, 1 in Gallia and build 1 fleet at Carthago") == [
        "raise 2 in Hispania",
        "raise 1 in Gallia",
        "build 1 fleet at Carthago",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move Hannibal to “Nova Carthago”", "move Hannibal to Nova Carthago"),
        ("move Hannibal to “Nova Carthago", "move Hannibal to Nova Carthago"),
        ("MOVE hannib TO Sagun.", "move Hannibal to Saguntum"),
        ("Hannibal marches to Illerda", "move Hannibal to Ilerda"),
        ("move Hannibal to Spain", "move Hannibal to Numantia"),
        ("move Hánnibal to hex 914", "move Hannibal to Nova Carthago"),
        ("move 12 with Hannibal to Tarraco", "move Hannibal with 12 to Tarraco"),
        ("move Hannibal to Tarraco with 12 troops", "move Hannibal with 12 to Tarraco"),
        ("Hanno back to Carthago", "move Hanno to Carthago"),
        ("Hanno returns to Carthago", "move Hanno to Carthago"),
        ("Hanno goes back to Carthago", "move Hanno to Carthago"),
        ("Hanno from Carthago to Utica", "move Hanno from Carthago to Utica"),
        ("Hannibal to Tarraco, leaving 2 behind", "move Hannibal to Tarraco leaving 2"),
        ("leave 2 in Arretium", "drop 2 at Arretium"),
        ("Hannibal leaves 2 behind", "drop 2 from Hannibal"),
        ("drop 2 outside Roma", "drop 2 at Roma outside"),
        ("garrison Arretium with 2", "drop 2 at Arretium"),
        ("pick up 3 from Tarraco", "pick up 3 at Tarraco"),
        ("leave 2515 unpaid", "leave 2515 unpaid"),
        ("storm Capua till it is taken", "assault Capua until it falls"),
        ("assault until it falls with Hannibal", "assault with Hannibal until it falls"),
        ("send the fleet from Pisae to Lilybaeum", "sail with 0 from Pisae to Lilybaeum"),
        ("move 2 ships to Utica with 3 troops", "sail with 3 and 2 fleets to Utica"),
        ("build 2 Carthago", "build 2 fleets at Carthago"),
        ("```\nmove Hannibal to Tarraco\n```", "move Hannibal to Tarraco"),
        ("- move Hannibal to Tarraco", "move Hannibal to Tarraco"),
        ("Hannibal attacks if 3-1", "attack with Hannibal if 3:1 or better"),
        ("attack Hannibal", "attack with Hannibal"),
        ("recruit 2 ships in Carthage", "build 2 fleets at Carthago"),
        ("build a fleet", "build 1 fleet"),
        ("build 3 armies at Gades", "raise 3 in Gades"),
        ("end turn", "done"),
        ("send Hannibal into Tarraco", "move Hannibal to Tarraco"),
        ("Hannibal besieges Massilia", "besiege Massilia with Hannibal"),
        ("Hannibal falls back to Tarraco", "withdraw to Tarraco"),
        ("Hannibal stands", "stand"),
        ("go inside the walls", "enter"),
        ("assault again", "assault"),
        ("don’t intercept", "let pass"),
        ("buy two ships", "build 2 fleets"),
        ("raise max legions", "raise all"),
    ],
)
def test_orders_as_people_write_them(typed, meant):
    assert understood(typed) == [meant]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("raise 3 in Gades, build 1 ship", ["raise 3 in Gades", "build 1 fleet"]),
        ("Hanno marches to Utica and goes inside", ["move Hanno to Utica", "enter"]),
        ("stand and fight", ["stand"]),
        ("Hannibal and Mago to Tarraco", ["move Hannibal to Tarraco", "move Mago to Tarraco"]),
        ("attack and march to Tarraco", ["attack", "move to Tarraco"]),
        ("raise 4 Capua, 2 Ariminum", ["raise 4 in Capua", "raise 2 in Ariminum"]),
        (
            "Hannibal to Tarraco, pick up 3, then on to Placentia",
            ["move Hannibal to Tarraco", "pick up 3", "move to Placentia"],
        ),
        ("Hanno to Utica then to Zama", ["move Hanno to Utica", "move to Zama"]),
        ("Hanno to Utica and on to Zama", ["move Hanno to Utica", "move to Zama"]),
        ("Hanno to Utica, leave 2 in Utica", ["move Hanno to Utica", "drop 2 at Utica"]),
        ("Hanno to Utica, leave 2 in Carthago", ["drop 2 at Carthago", "move Hanno to Utica"]),
    ],
)
def test_a_comma_or_and_divides_what_is_not_one_order(typed, meant):
    assert understood(typed) == meant


def test_a_name_alone_answers_the_question_that_asks_for_one():
    table = dawn(turn="rome", rome="Fabius 4 at Capua; Nero 2 at Pisae")
    table.order("rome", "Fabius", [1, 1]).order("rome", "Scipio to Pisae").order("rome", "at Rome")
    assert [leader.name for leader in table.war.leaders("rome")][:2] == ["Fabius", "Scipio"]
    assert (table.place_of("Scipio"), table.asked) == ("Pisae", ("rome", "Campaign"))
    assert table.refused("rome", "Fabius").reason == "not_an_order"


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(Ambiguous) as refusal:
        understood("move Hannibal to Ma")
    assert {"Massilia", "Massylii"} <= set(refusal.value.facts["candidates"])


def test_a_misspelling_gets_a_suggestion_and_no_line_runs():
    table = opening("second", 3)
    refusal = table.refused("carthage", "move Hanno to Utica; move Hannibal to Sagumtum")
    assert (refusal.facts["nearest"], refusal.line[0]) == ("Saguntum", 2)
    assert table.place_of("Hanno") == "Carthago"


@pytest.mark.parametrize(
    "typed",
    [
        "move Hannibal to Tarraco move Hanno to Utica",
        "move Hannibal to Tarraco attack",
        "move Hannibal to Tarraco to Narbo",
        "raise 2 in Gades done",
        "move Hannibal with -3 to Tarraco",
        "move Hannibal to 9999",
        "move Hannibal",
    ],
)
def test_what_is_not_one_order_is_refused_whole(typed):
    with pytest.raises(NotUnderstood):
        understood(typed)


def _is_played_or_explained(text):
    try:
        with suppress(DieNeeded):
            Runner(EDITION.game, EDITION.game.copy(WAR)).submit("carthage", text)
    except Refusal as refusal:
        return bool(explain(EDITION.words, refusal))
    return all(understood(order) == [order] for order in understood(text))


@given(st.text(max_size=40))
def test_any_text_is_an_order_or_a_refusal(text):
    assert _is_played_or_explained(text)


@settings(max_examples=200)
@given(
    st.sampled_from(CANONICAL),
    st.integers(0, 8),
    st.integers(0, 2),
    st.sampled_from(WORDS + ODDITIES),
)
def test_any_garbled_order_is_an_order_or_a_refusal(line, at, cut, word):
    words = line.split()
    words[at : at + cut] = [word]
    assert _is_played_or_explained(" ".join(words))
