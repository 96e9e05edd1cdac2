"""Who can open, replace or hand on whose secret, take whose seat, or declare the result."""

from datetime import timedelta

import pytest

from bot.referee.background import timers
from bot.referee.state.clocks import DAY
from bot.store import uptime
from tests.club import said, told

NEUTRALS = [("gil", {}), ("mod", {"moderator": True})]


async def sealed(club, user="ann"):
    await club.must(user, "seal Ambush", private=True)


async def is_over(club):
    return (await club.verified())[-1].kind == "close"


@pytest.mark.parametrize(("user", "fields"), NEUTRALS)
async def test_no_neutral_hands_on_or_opens_a_secret(table, user, fields):
    await sealed(table)
    for text in ("substitute England eve", f"substitute England {user}", "substitute England"):
        assert "holds secrets" in said(await table.say(user, text, **fields))
    await table.must(user, "abandon", **fields)
    assert not (await table.say("bob", "accept")).ok
    assert "Ambush" not in await table.export()
    await table.must("ann", "accept")
    assert await is_over(table)


async def test_orders_that_were_replaced_are_a_secret_too(table):
    for user in ("ann", "ann", "bob", "cat"):
        await sealed(table, user)
    assert "`accept` from England." in said(await table.must("gil", "abandon"))


async def test_a_seat_offered_by_the_organiser_cannot_be_taken_once_it_has_a_secret(table):
    await table.must("gil", "substitute England")
    await sealed(table)
    assert "holds secrets" in said(await table.say("eve", "join England"))


async def test_a_seal_passes_with_its_seat(table):
    await sealed(table)
    assert "Ambush" in told(await table.must("ann", "substitute eve"), "eve")
    assert not (await table.say("ann", "seal", private=True)).ok
    await table.must("eve", "resign")
    assert "Ambush" in told(await table.must("dan", "join england"), "dan")
    await table.verified()


async def test_nobody_sees_the_secrets_of_two_seats(table):
    await sealed(table)
    await table.must("ann", "resign")
    assert not (await table.say("bob", "join england")).ok
    await table.must("bob", "resign")
    assert "secrets of both" in said(await table.say("bob", "join england"))
    assert "secrets of both" in said(await table.say("gil", "substitute england bob"))
    await table.must("bob", "join france")


async def test_an_organiser_who_has_sat_down_is_only_a_player(table):
    await table.must("cat", "substitute gil")
    assert not (await table.say("gil", "abandon")).ok
    await table.must("gil", "resign")
    for text in ("abandon", "substitute England eve", "pass to France", "turn 2"):
        assert not (await table.say("gil", text)).ok


async def test_an_organiser_has_no_power_over_the_servers_tables(table):
    await table.must("eve", "table add weather\nd6,Result\n1-3,Fair\n4-6,Rain", channel="den")
    assert not (await table.say("gil", "table remove weather")).ok


async def test_a_seat_lapses_by_silence_and_any_word_saves_it(table):
    await sealed(table)
    await table.must("gil", "abandon")
    table.now += timedelta(days=29)
    await table.must("ann", "roll d6")
    table.now += timedelta(days=29)
    assert not (await table.say("gil", "substitute England eve")).ok
    await table.must("gil", "abandon")
    table.now += timedelta(days=30)
    assert "Ambush" in told(await table.must("gil", "substitute England eve"), "eve")
    await table.verified()


@pytest.mark.parametrize("down", ["the referee", "his front end"])
async def test_an_outage_is_no_part_of_his_silence(table, monkeypatch, down):
    for module in (uptime, timers):
        monkeypatch.setattr(module, "BEAT", DAY)
    await sealed(table)
    await table.must("gil", "abandon")
    await table.wait(days=20)
    for _ in range(15):
        if down == "his front end":
            await table.referee.tick(table.now, [{"ann"}.__contains__])
        table.now += timedelta(days=1)
    await table.wait(days=9)
    assert "holds secrets" in said(await table.say("gil", "substitute England eve"))
    await table.must("gil", "abandon")
    assert "England" in (await table.verified())[-1].result["excused"]
    assert "Ambush" not in await table.export()
    await table.wait(days=1)
    assert "Ambush" in told(await table.must("gil", "substitute England eve"), "eve")
    assert "excused" not in (await table.verified())[-1].result


async def test_a_late_player_who_comes_back_keeps_his_seat(duel):
    await duel.agree("deadline 10 minutes, then seat")
    await duel.wait(minutes=11)
    await duel.must("ann", "note back")
    assert not (await duel.say("eve", "join central powers")).ok
    await duel.verified()


@pytest.mark.parametrize("text", ["deadline 10 minutes", "dice beacon", "offer England wins"])
async def test_what_needs_consent_needs_every_seats(table, text):
    await table.must("ann", text)
    assert not (await table.say("ann", "accept")).ok
    assert (await table.must("bob", "accept")).entry.kind == "assent"
    for user in ("bob", "gil", "eve"):
        assert not (await table.say(user, "accept")).ok
    assert (await table.must("cat", "accept")).entry.kind == text.split()[0].replace(
        "offer", "accept"
    )
    await table.verified()


async def test_consent_to_one_offer_is_not_consent_to_the_next(table):
    await table.must("ann", "offer draw")
    await table.must("bob", "accept")
    n = (await table.must("ann", "offer victory to England and France")).entry.n
    assert f"`accept {n}`" in said(await table.say("cat", "accept"))
    await table.must("cat", f"accept {n}")
    assert not await is_over(table)
    assert "won by England and France" in said(await table.must("bob", f"accept {n}"))
    assert await is_over(table)


async def test_an_offer_does_not_outlast_the_move_of_one_who_has_not_accepted(duel):
    await duel.must("ann", "offer draw")
    await duel.must("ann", "done")
    await duel.must("bob", "done")
    assert not (await duel.say("bob", "accept")).ok


async def test_a_lapsed_seat_still_has_a_say_in_the_result(duel):
    await duel.agree("deadline 10 minutes, then seat")
    await duel.wait(minutes=11)
    await duel.must("bob", "offer I win")
    assert not (await duel.say("bob", "accept")).ok


async def test_a_late_player_cannot_give_himself_a_fresh_clock(duel):
    await duel.must("bob", "done")
    await duel.agree("deadline 10 minutes")
    await duel.wait(minutes=9)
    for text in ("turn 2", "note soon", "pass to CP", "deadline off", "deadline 1 week"):
        await duel.say("ann", text)
    assert "time is up" in (await duel.wait(minutes=2))[-1].text


async def test_the_last_to_resign_ends_the_game_with_no_winner(table):
    for user in ("ann", "bob"):
        await table.must(user, "resign")
    assert "with no winner" in said(await table.must("cat", "resign"))
    assert await is_over(table)


async def test_an_offer_that_is_withdrawn_lets_no_seat_lapse(duel):
    await duel.must("bob", "secret roll d6")
    for text in ("offer draw", "decline"):
        await duel.must("ann", text)
    duel.now += timedelta(days=31)
    await duel.must("ann", "offer draw")
    assert not (await duel.say("mod", "substitute @bob @eve", moderator=True)).ok
    await duel.verified()


@pytest.mark.parametrize("then", ["seat", "default"])
async def test_a_word_from_a_late_player_does_not_end_the_deadline(duel, then):
    await duel.agree(f"deadline 1h then {then}")
    await duel.wait(hours=5)
    await duel.must("ann", "note still here")
    assert await duel.wait(hours=2)
    await duel.verified()


async def test_looking_neither_saves_a_late_seat_nor_seems_to(duel):
    await duel.agree("deadline 1h then seat")
    await duel.wait(hours=2)
    (status,) = (await duel.must("ann", "status")).messages
    assert any(button.command.startswith("join") for button in status.buttons)


async def test_a_bridge_is_told_whose_move_it_is(duel):
    assert [(x.user, x.options) for x in (await duel.must("ann", "done")).waiting] == [("bob", [])]
    assert [x.user for x in (await duel.must("bob", "seal hold", private=True)).waiting] == ["ann"]
    assert not (await duel.must("ann", "resign")).waiting


async def test_a_user_who_goes_by_a_seats_name_does_not_see_its_hand(duel):
    await duel.must("bob", "deck new pack: Zeal, Zeal")
    await duel.must("bob", "draw 1 pack to hand")
    assert "Zeal" not in said(await duel.say("Allies", "hand", private=True))
    assert "Zeal" in said(await duel.must("bob", "hand", private=True))


async def test_a_seat_cannot_be_handed_to_the_referee_who_could_never_move(duel):
    assert not (await duel.say("ann", "substitute @referee")).ok
