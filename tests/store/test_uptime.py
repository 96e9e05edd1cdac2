from datetime import timedelta

from bot.store.database import open_database
from bot.store.uptime import BEAT, Uptime

DAY = 86_400


async def test_a_clock_that_jumps_ahead_and_back_delays_no_deadline(club):
    await club.start("punic-wars third")
    await club.agree("deadline 1 hour, then default")
    await club.wait(minutes=10)
    before = len(await club.entries())
    await club.referee.tick(club.now + timedelta(days=30))
    await club.wait(minutes=30)
    assert len(await club.entries()) == before
    await club.wait(minutes=25)
    assert any(entry["result"].get("events") for entry in (await club.entries())[before:])


async def test_a_beat_says_how_far_due_times_have_moved():
    async with open_database(None) as database:
        uptime = await Uptime.load(database)
        times = [DAY, DAY + BEAT, DAY + BEAT - 1, 2 * DAY + BEAT, 2 * DAY + BEAT - 3_600]
        assert [await uptime.beat(now) for now in times] == [0, 0, 0, DAY, -3_600]
        restarted = await Uptime.load(database)
        assert (await restarted.beat(times[-1] + 20), restarted.downtime) == (20, DAY - 3_580)
