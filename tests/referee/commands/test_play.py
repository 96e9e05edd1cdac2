import asyncio

import pytest

from tests.club import public, said, to_play, told

MARCH = "move Hannibal to Saguntum"


@pytest.mark.parametrize(
    "text",
    [
        f"Order {MARCH}",
        f"orders: {MARCH}",
        f"order ```\n{MARCH}\n```",
        f"```\norder {MARCH}\n```",
        f"order\n- {MARCH}",
        "order move Hannibal to “Saguntum”",
        "order move HANNIBAL to “Sagúntum.",
        "order move Hann\u200bibal to\u00a0Sagun",
        MARCH,
    ],
)
async def test_an_order_reads_however_a_phone_types_it(game, text):
    (given,) = (await game.must("ann", text)).entry.result["orders"]
    assert given["order"] == MARCH


@pytest.mark.parametrize(
    ("user", "text", "cause"),
    [
        ("ann", f"ordr {MARCH}", "Did you mean `order`"),
        ("ann", "order move Hannibal to Sagumtum", "Did you mean **Saguntum**"),
        ("ann", "order move Hannibal to Ma", "is ambiguous"),
        ("ann", f"order {MARCH}; mvoe Hanno to Utica", "Line 2"),
        ("ann", f"order {MARCH}; attack", "(Rule "),
        ("ann", f"order {MARCH} move Hanno to Utica", "not understood"),
        ("ann", "order " + "done;" * 61, "at most 60"),
        ("ann", "order " + "x" * 6000, "at most 6,000"),
        ("ann", "order", "The form is"),
        ("bob", f"order {MARCH}", "not your turn"),
        ("cat", f"order {MARCH}", "no seat"),
        ("referee", f"order {MARCH}", "is taken"),
    ],
)
async def test_a_refusal_names_its_cause_and_changes_nothing(game, user, text, cause):
    before = await game.export()
    reply = await game.say(user, text)
    assert not reply.ok
    assert cause in said(reply)
    assert await game.export() == before


async def test_every_option_is_accepted_in_a_preview(game):
    reply = await game.must("ann", "options")
    for option in reply.waiting[0].options:
        await game.must("ann", f"preview {option}")


async def test_a_preview_is_private_and_writes_nothing(clash):
    before = await clash.export()
    reply = await clash.must("ann", "preview move Hannibal to Pisae; attack")
    assert not public(reply)
    assert "3:1" in told(reply, "ann")
    assert await clash.export() == before


async def test_a_preview_learns_nothing_of_the_enemys_standing_orders(clash):
    preview = "preview move Hannibal to Pisae; attack"
    before = said(await clash.must("ann", preview))
    await clash.must("bob", "standing never fight", private=True)
    assert said(await clash.must("ann", preview)) == before


async def test_undo_gives_exactly_the_opening_position_each_time(game):
    opening = (await game.entries())[-1]["result"]["view"]
    for _ in range(2):
        assert (await game.must("ann", MARCH)).entry.result["view"] != opening
        assert (await game.must("ann", "undo")).entry.result["view"] == opening
    assert not (await game.say("ann", "undo")).ok
    await game.verified()


async def test_undo_is_refused_after_a_die(clash):
    await clash.must("bob", "standing fight", private=True)
    assert (await clash.must("ann", "order move Hannibal to Pisae; attack")).entry.rolls
    assert not (await clash.say("ann", "undo")).ok


async def test_of_an_undo_and_the_enemys_answer_only_the_answer_stands(clash):
    assert to_play(await clash.must("ann", "order move Hannibal to Pisae; attack")) == ["rome"]
    undo, answer = await asyncio.gather(clash.say("ann", "undo"), clash.say("bob", "order stand"))
    assert (undo.ok, answer.ok) == (False, True)
    assert "is to play" in said(undo)


async def test_lines_after_the_enemys_question_wait_for_his_answer(clash):
    await clash.must("ann", "order move Hannibal to Pisae; attack; move Hanno to Utica")
    assert "`move Hanno to Utica`" in said(await clash.must("bob", "status"))
    await clash.must("bob", "standing fight", private=True)
    played = [g["order"] for e in await clash.verified() for g in e.result.get("orders", ())]
    assert "move Hanno to Utica" in played


async def test_a_button_outlives_a_restart_and_goes_stale_with_its_question(hosted):
    await hosted.start()
    button = (await hosted.must("ann", "preview move Hanno to Utica")).messages[-1].buttons[0]
    await hosted.restart()
    pressed = {"ledger": button.ledger, "question": button.question}
    await hosted.must("ann", button.command, **pressed)
    assert "stale" in said(await hosted.say("ann", button.command, **pressed))


async def test_autocomplete_finishes_a_name_and_keeps_earlier_lines(game):
    offers = await game.referee.suggest(game.command("ann", f"order {MARCH}; move Hanno to Uti"))
    assert offers[0] == f"{MARCH}; move Hanno to Utica"
    assert await game.referee.suggest(game.command("cat", "order mo")) == []


async def test_a_preview_of_a_voyage_counts_who_would_drown(club):
    await club.start()
    reply = await club.must("ann", "preview sail Hanno with 4 to Gades")
    assert "2 army points drowned" in said(reply)


async def test_a_question_mark_explains_a_final_command_and_does_not_give_it(club):
    await club.start()
    reply = await club.say("ann", "resign?")
    assert (reply.winner, reply.entry) == (None, None)


async def test_help_knows_the_words_of_the_game(club):
    await club.start("third")
    assert "**9.4 " in said(await club.must("ann", "help sally"))
    assert "**9.3 " in said(await club.must("ann", "rules how to starve"))
