import pytest

from tests.club import public, said


def pinged(reply):
    return [user for message in reply.messages for user in message.pings]


async def test_the_move_goes_round_the_table_and_past_an_empty_seat(table):
    assert pinged(await table.must("ann", "done")) == ["bob"]
    assert "not your move" in said(await table.say("ann", "done"))
    await table.must("cat", "resign")
    assert pinged(await table.must("bob", "pass")) == ["ann"]
    assert "Nobody holds that seat" in said(await table.say("ann", "pass to USSR"))
    await table.verified()


async def test_any_seat_may_begin(duel):
    assert (await duel.must("bob", "done")).entry.result["to"] == "Central Powers"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("pass to Central Powers", None),
        ("Pass to CP: retreat?", "retreat?"),
        ("pass back to the central powers. Your card", "Your card"),
        ("pass back: no response", "no response"),
        ("pass cen, over to you", "over to you"),
        ("pass the turn to @ann good luck", "good luck"),
    ],
)
async def test_a_seat_is_named_as_players_name_it(duel, text, note):
    await duel.must("ann", "done")
    result = (await duel.must("bob", text)).entry.result
    assert (result["to"], result.get("note")) == ("Central Powers", note)


@pytest.mark.parametrize(
    ("text", "kind", "note"),
    [
        ("End turn", "pass", None),
        ("I’m done. Good luck", "pass", "Good luck"),
        ("your move!", "pass", None),
        ("over to Allies: retreat?", "pass", "retreat?"),
        ("next turn", "turn", None),
        ("comment: nice roll", "note", "nice roll"),
    ],
)
async def test_other_ways_of_saying_it_are_understood_and_replay(duel, text, kind, note):
    entry = (await duel.must("ann", text)).entry
    assert (entry.kind, entry.result.get("note")) == (kind, note)
    await duel.verified()


async def test_a_chit_is_pulled_and_returned(duel):
    for text in ("cup new chits: Stavka", "pull a chit", "return Stavka", "pull chit"):
        await duel.must("ann", text)
    assert (await duel.verified())[-1].result["cards"] == ["Stavka"]


async def test_questions_are_answered_and_change_nothing(duel):
    await duel.must("ann", "deck new events Landwehr, Entrench")
    for text in (
        "who’s turn?",
        "what can I do?",
        "players",
        "show Landwehr",
        "draw?",
        "done?",
        "history",
    ):
        assert not (await duel.must("ann", text)).entry
    assert not (await duel.say("ann", "your move?")).entry


async def test_turns_are_named_and_counted(duel):
    names = [
        (await duel.must("bob", f"turn {typed}")).entry.result["turn"]
        for typed in ("1", "next", "6 June", "Spring 1915\nMud everywhere")
    ]
    assert names == ["Turn 1", "Turn 2", "6 June", "Spring 1915"]
    assert "cannot tell what follows" in said(await duel.say("bob", "turn next"))


async def test_a_second_tap_on_done_does_not_end_a_second_move(club):
    for text in ("new other War: Red, Blue", "join red", "join blue"):
        reply = await club.must("ann", text)
    button = next(b for b in reply.messages[-1].buttons if b.label == "done")
    tap = {"ledger": button.ledger, "question": button.question}
    await club.must("ann", button.command, **tap)
    assert "stale" in said(await club.say("ann", button.command, **tap))


async def test_in_fetials_own_games_the_same_words_are_orders(game):
    assert (await game.must("ann", "done")).entry.kind == "order"
    for text in ("note to self", "turn 3"):
        reply = await game.say("bob", text)
        assert not reply.ok
        assert not reply.understood


async def test_the_clock_passes_the_move_once_round_a_silent_table(duel):
    await duel.agree("deadline 10 minutes, then default")
    await duel.wait(hours=1)
    timers = [e.result for e in await duel.verified() if e.result.get("alarm") == "expiry"]
    assert [result.get("to") for result in timers] == ["Allies", "Central Powers", None]


async def test_the_record_is_told_turn_by_turn(duel):
    await duel.must("ann", "turn August 1914")
    await duel.must("ann", "table add crt\nd6,1:1,2:1\n1-3,Hold,Retreat\n4-6,Retreat,Rout")
    rolled = public(await duel.must("ann", "roll 3d6kh2+1 # Sedan"))
    resolved = public(await duel.must("ann", "resolve crt 4 vs 2 +1 # Liège"))
    await duel.must("ann", "done Sedan *falls*")
    await duel.must("bob", "turn September 1914")
    await duel.must("bob", "note Miracle on the Marne")

    report = said(await duel.must("cat", "report"))
    for shown in (rolled, resolved):
        assert shown.partition("\n-#")[0].replace("ann", "Central Powers") in report
    assert "Sedan \\*falls\\*" in report
    assert "Marne" not in report
    assert "Marne" in said(await duel.must("cat", "report september"))
    assert "Rout" in said(await duel.must("cat", "log turn 1"))
    for words in ("turn 2 notes", "allies", "marne", "September 1914"):
        page = said(await duel.must("cat", f"log {words}"))
        assert "Marne" in page
        assert "Sedan" not in page
    assert "Sedan" in said(await duel.must("bob", "status"))
    assert "Sedan" not in said(await duel.must("ann", "status"))


async def test_one_who_holds_several_seats_chooses_whose_hand_he_uses(club):
    await club.must("ann", "new other War: Red, Blue, Green")
    await club.must("bob", "join green")
    for text in ("join red", "join blue", "deck new a Ambush", "deck new b Truce"):
        await club.must("ann", text)
    for text in ("draw a to hand", "seat blue", "draw b to hand", "roll d6"):
        await club.must("ann", text)
    hand = said(await club.must("ann", "hand"))
    assert "Ambush" not in hand
    assert "Truce" in hand
    assert not (await club.say("ann", "seat green")).ok
    page = said(await club.must("bob", "log blue cards"))
    assert page.count("draws") == 1
    assert "Blue rolls" in said(await club.must("bob", "log rolls"))
    await club.verified()


async def test_luck_stays_with_the_seat(duel):
    await duel.must("ann", "roll 2d6")
    await duel.must("ann", "substitute eve")
    await duel.must("eve", "roll 3d6")
    assert "Central Powers · 5 d6" in said(await duel.must("bob", "stats"))
