import re
from datetime import timedelta

import pytest

from tests.club import said, to_play

ALARMS = ("are due", "overdue", "time is up")


def rung(messages):
    return [alarm for message in messages for alarm in ALARMS if alarm in message.text]


async def time_left(club):
    ends = re.search(r"Due <t:(\d+):f>", said(await club.must("cat", "status")))[1]
    return timedelta(seconds=int(ends) - club.now.timestamp())


def about(**span):
    """Commands take a second each, and a referee that stops may lose count of five minutes."""
    return pytest.approx(timedelta(**span), abs=timedelta(minutes=6))


async def test_reminder_grace_and_expiry_each_come_once_across_restarts(hosted):
    await hosted.start()
    await hosted.must("ann", "deadline 2 hours, remind 1h, grace 1h")
    heard = []
    for _ in range(9):
        heard.append(await hosted.wait(minutes=30))
        await hosted.restart()
    assert [rung(messages) for messages in heard if messages] == [[alarm] for alarm in ALARMS]
    assert {ping for messages in heard for m in messages for ping in m.pings} == {"ann"}
    await hosted.verified()


async def test_the_clock_starts_afresh_only_when_the_game_turns_to_the_other_player(game):
    await game.must("ann", "deadline 10 hours")
    await game.wait(hours=1)
    await game.must("ann", "order move Hanno to Utica")
    assert await time_left(game) == about(hours=9)
    await game.must("ann", "order done")
    assert await time_left(game) == about(hours=10)


async def test_a_penalty_needs_both_players_and_then_plays_the_defaults(game):
    await game.must("bob", "deadline 1 hour, then default")
    assert await game.wait(hours=2) == []
    await game.must("ann", "accept")
    heard = await game.wait(minutes=61)
    assert "Carthage’s time is up, so the referee plays" in "".join(m.text for m in heard)
    assert to_play(await game.must("cat", "status")) == ["rome"]
    await game.verified()


async def test_an_expired_seat_is_open_until_its_player_comes_back(game):
    await game.agree("deadline 1 hour, then seat")
    assert not (await game.say("cat", "join carthage")).ok
    await game.wait(minutes=61)
    await game.must("ann", "order done")
    assert not (await game.say("cat", "join carthage")).ok
    await game.wait(minutes=61)
    assert (await game.must("cat", "join rome")).waiting[0].user == "cat"


async def test_a_pause_with_five_hours_left_leaves_five_hours_a_week_later(game):
    await game.must("ann", "deadline 6 hours")
    await game.wait(hours=1)
    await game.must("ann", "pause")
    assert await game.wait(weeks=1) == []
    await game.must("bob", "resume")
    assert await time_left(game) == about(hours=5)


async def test_downtime_across_a_deadline_costs_nobody_and_play_resumes_by_itself(hosted):
    await hosted.start()
    await hosted.agree("deadline 3 hours, remind 1h, then default")
    await hosted.wait(hours=1)
    await hosted.restart()
    hosted.now += timedelta(days=3)
    (back,) = await hosted.wait(seconds=1)
    assert "counts against nobody" in back.text
    assert await time_left(hosted) == about(hours=2)
    assert rung(await hosted.wait(minutes=70)) == ["are due"]


async def test_a_substitute_gets_a_fresh_clock_but_a_swap_gains_nothing(game):
    await game.must("ann", "deadline 1 hour")
    await game.wait(minutes=50)
    assert not (await game.say("ann", "substitute ann")).ok
    assert await time_left(game) == about(minutes=10)
    await game.must("ann", "substitute dan")
    assert await time_left(game) == about(hours=1)
    await game.wait(minutes=50)
    await game.must("dan", "substitute ann")
    assert await time_left(game) == about(minutes=10)


@pytest.mark.parametrize(("how", "pings", "dms"), [("ping", 1, 0), ("dm", 0, 1), ("off", 0, 0)])
async def test_notify_chooses_a_ping_a_direct_message_or_neither(game, how, pings, dms):
    await game.must("bob", f"notify {how}")
    messages = (await game.must("ann", "order done")).messages
    assert sum("bob" in message.pings for message in messages) == pings
    assert sum(message.user == "bob" for message in messages) == dms


@pytest.mark.parametrize("text", ["soon", "5 minutes", "2 days, remind 3 days", "100 weeks"])
async def test_a_deadline_that_makes_no_sense_is_refused(game, text):
    assert not (await game.say("ann", f"deadline {text}")).ok
