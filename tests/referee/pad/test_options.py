from random import Random

import pytest

from tests.club import said
from tests.pad import Thumb


async def drafts(club, text):
    return [choice.draft for choice in (await club.must("ann", f"options {text}")).choices]


@pytest.mark.parametrize(
    ("game", "scenario"),
    [("punic-wars", "first"), ("hannibal", "invasion"), ("rome-at-war", "watchtower")],
)
async def test_choices_taken_at_random_are_never_refused_or_at_a_dead_end(club, game, scenario):
    rng, reply = Random(1), await club.start(f"{game} {scenario}")
    for _ in range(12):
        user = reply.waiting[0].user
        chosen = rng.choice((await club.must(user, "options")).choices)
        while not chosen.complete:
            chosen = rng.choice((await club.must(user, f"options {chosen.draft}")).choices)
        reply = await club.must(user, f"order {chosen.draft}", private=True)
        assert reply.entry


async def test_a_beginning_may_be_typed_in_any_words(game):
    assert await drafts(game, "hanni") == await drafts(game, "Hannibal")
    assert (await drafts(game, "Hanno to Utica"))[0] == "move Hanno to Utica"
    assert await drafts(game, "Hanno Utica") == ["move Hanno to Utica", "sail Hanno to Utica"]
    assert "Hannibal" in await drafts(game, "zeppelin")
    assert "goes on with `zeppelin`" in said(await game.must("ann", "options zeppelin"))


async def test_autocomplete_offers_the_same_choices(game):
    typed = "order move Mago to Castulo; move Hanno to Ut"
    assert "move Mago to Castulo; move Hanno to Utica" in await game.referee.suggest(
        game.command("ann", typed)
    )
    offered = await game.referee.suggest(game.command("ann", "order Hannibal"))
    assert "move Hannibal to Narbo" in offered[:25]


@pytest.mark.parametrize(
    "line", ["Hannibal crosses the Alps to Placentia", "get Hannibal Placentia"]
)
async def test_a_line_that_is_not_understood_gets_the_orders_that_use_its_names(game, line):
    ann = Thumb(game, "ann", await game.say("ann", line))
    assert not ann.reply.ok
    reply = await ann.tap("move Hannibal to Placentia", "Send")
    assert reply.entry.text == "order move Hannibal to Placentia"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how do I win?", "To win"),
        ("what happened", "to play"),
        ("Whose turn is it?", "to play"),
        ("what is PR2", "PR2"),
        ("show I6", "I6"),
        ("what can I do?", "can begin so"),
        ("how do charges work?", "harge"),
    ],
)
async def test_questions_are_answered_and_write_nothing(club, question, answer):
    await club.start("rome-at-war zama")
    reply = await club.must("ann", question)
    assert answer in said(reply)
    assert not reply.entry


async def test_odds_between_pieces_are_a_preview_and_any_others_a_table(club):
    await club.start("rome-at-war watchtower")
    await club.must("ann", "amend position NU1 to F5")
    asked = (await club.must("bob", "accept")).waiting[0]
    _, target, _, unit = next(o for o in asked.options if len(o.split()) == 4).split()
    assert "**Preview**" in said(await club.must(asked.user, f"odds {unit} vs {target}"))
    assert "table" in said(await club.say("ann", "odds crt 12 vs 5"))


async def test_options_and_suggestions_pass_over_a_question_as_an_order_would(club):
    await club.start("hannibal invasion")
    assert "recruit; move Hannibal to Taurasia" in await drafts(club, "Hannibal")
    assert "recruit; move Hannibal with 9 to Narbo" in await drafts(club, "Hannibal to Narbo")
    assert "recruit none" in await drafts(club, "")
    ann = Thumb(club, "ann", await club.say("ann", "Hannibal crosses the Alps to Placentia"))
    reply = await ann.tap("move Hannibal to Cisalpine Gaul", "Send")
    assert reply.entry.text == "order recruit; move Hannibal to Cisalpine Gaul"


@pytest.mark.parametrize(
    ("game", "question", "odds"),
    [
        ("punic-wars second", "odds Hannibal vs Massilia", "losses on each face"),
        ("hannibal invasion", "odds of Hannibal against Emporiae", "The city would fall about"),
    ],
)
async def test_the_odds_of_a_leader_against_a_place_are_a_preview(club, game, question, odds):
    await club.start(game)
    reply = await club.must("ann", question)
    assert odds in said(reply)
    assert not reply.entry


async def test_a_verb_alone_lists_everyones_orders(club):
    await club.start("hannibal invasion")
    moves = await drafts(club, "move")
    assert {"recruit; move from Saguntum", "recruit; move Hanno to Utica"} <= set(moves)


async def test_a_suggestion_is_the_city_and_not_the_hexes_of_its_region(game):
    reply = await game.say("ann", "besiege Massilia")
    assert all("Massilia" in button.label for button in reply.messages[0].buttons)


async def test_the_odds_of_an_order_are_its_preview_unless_a_table_has_that_name(game):
    assert "which leader" in said(await game.say("ann", "odds assault"))
    assert "table" in said(await game.say("ann", "odds wether"))
    await game.must("ann", "table add assault\nDie,Result\n1-3,Held\n4-6,Taken")
    assert "Taken" in said(await game.must("ann", "odds assault"))
