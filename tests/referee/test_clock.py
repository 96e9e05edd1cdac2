"""The clock that front ends share."""

import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count

import pytest

from bot.referee.background import timers
from bot.referee.background.clock import Clock
from bot.referee.pipeline.locate import Locator


class Listener:
    def __init__(self, club):
        self.hears_players, self.due, self._mail = True, [], club.referee.mail

    async def deliver_due(self):
        self.due = [message for message in await self._mail.unsent("hall") if not message.status_of]


class Broken:
    hears_players = True

    async def deliver_due(self):
        raise OSError("no route")


class ClubClock(Clock):
    """Goes by the club's time, and shows when it has nothing left to do."""

    def __init__(self, club):
        super().__init__(club.referee)
        self._club, self.idle, self.alarm = club, asyncio.Event(), None

    def now(self):
        return self._club.now

    async def sleep(self, seconds):
        self.alarm = seconds
        self.idle.set()
        await super().sleep(None)

    async def after(self, seconds):
        self._club.now += timedelta(seconds=seconds)
        self.idle.clear()
        self.wake()
        await self.idle.wait()

    async def until_pinged_in(self, channel):
        async with asyncio.timeout(30):
            while True:
                self.idle.clear()
                if any(x.pings for x in await self._club.referee.mail.unsent(channel)):
                    return
                await self.idle.wait()


@asynccontextmanager
async def running(club, *front_ends):
    for command in ("new punic-wars third", "join carthage", "deadline 12m"):
        await club.must("ann", command)
    await club.must("bob", "join rome")
    clock = ClubClock(club)
    for front_end in front_ends:
        clock.attach(front_end)
    task = asyncio.create_task(clock.run())
    await clock.idle.wait()
    yield clock
    task.cancel()


async def test_every_front_end_is_told_of_a_reminder_even_if_one_fails(club):
    first, second = Listener(club), Listener(club)
    async with running(club, first, Broken(), second) as clock:
        await clock.after(clock.alarm)
        assert first.due == []
        await clock.after(clock.alarm)
    assert [message.pings for message in first.due] == [["ann"]]
    assert second.due == first.due


async def test_an_outage_stops_only_the_clocks_of_its_own_players_games(club):
    hall, other = Listener(club), Listener(club)
    async with running(club, hall) as clock:
        clock.attach(other, {"cat"}.__contains__)
        for user, text in (
            *(("cat", step) for step in ("new punic-wars third", "join carthage", "deadline 12m")),
            ("dan", "join rome"),
        ):
            await club.must(user, text, channel="den")
        other.hears_players = False
        await clock.after(0)
        await club.must("dan", "new zama solo", channel="loft")
        await club.must("dan", "join rome", channel="loft")
        for _ in range(12):
            await clock.after(300)
        assert [message.pings for message in hall.due] == [["ann"], ["ann"]]
        assert all(message.status_of for message in await club.referee.mail.unsent("den"))
        await clock.until_pinged_in("loft")  # The computer has had its turn.

        other.hears_players = True
        await clock.after(0)
        *_, back, status = await club.referee.mail.unsent("den")
        due = f"<t:{int(club.now.timestamp()) + 12 * 60}:f>"
        assert due in back.text
        assert due in status.text
    assert not any(m.pings for m in await club.wait(minutes=8) if m.channel == "den")
    assert [message.pings for message in await club.wait(minutes=1)] == [["cat"]]


async def test_no_deadline_runs_while_a_front_end_cannot_hear_its_players(club):
    deaf, other = Listener(club), Listener(club)
    async with running(club, deaf, other) as clock:
        deaf.hears_players = False
        await clock.after(86_400)
        deaf.hears_players = True
        await clock.after(1)
        await clock.after(clock.alarm)
        (back,) = other.due
        assert "counts against nobody" in back.text
        await clock.after(clock.alarm)
    assert [message.pings for message in other.due] == [[], ["ann"]]


async def test_a_reminder_does_not_wait_for_the_computer_in_another_game(club, monkeypatch):
    listener, may_think, think = Listener(club), asyncio.Event(), club.referee.workers.think

    async def slowly(*job):
        await may_think.wait()
        return await think(*job)

    monkeypatch.setattr(club.referee.workers, "think", slowly)
    await club.must("cat", "new punic-wars third solo", channel="den")
    (asked,) = (await club.must("cat", "join rome", channel="den")).waiting
    assert asked.side == "carthage"
    async with asyncio.timeout(30), running(club, listener) as clock:
        await clock.after(clock.alarm)
        await clock.after(clock.alarm)
        assert [message.pings for message in listener.due] == [["ann"]]
        may_think.set()
        await clock.until_pinged_in("den")


@pytest.mark.parametrize("busy_for", [0, 3, 1_000])
async def test_the_computer_gives_way_to_others_but_not_for_ever(club, monkeypatch, busy_for):
    await club.must("cat", "new punic-wars third easy")
    await club.must("cat", "join rome")
    before, looks = len(await club.entries()), count()
    monkeypatch.setattr(timers, "GIVES_WAY_FOR", 0)
    monkeypatch.setattr(Locator, "is_busy", property(lambda _: next(looks) < busy_for))
    await club.referee.tick(club.now)
    assert next(looks) == min(busy_for + 1, timers.GIVES_WAY)
    assert len(await club.entries()) > before
