"""Such a game through beacon dice, a move to another channel, an outage and a restore."""

from datetime import timedelta

from bot.referee.admin.doctor import examine
from bot.referee.admin.restore import restore
from bot.referee.messages import Document
from bot.referee.referee import open_referee
from bot.store.backup import back_up
from tests.club import Club, said
from tests.relay import asking_time, open_relay


async def begin(club, *first):
    for text in ("new other War: Red, Blue", *first, "join red"):
        await club.must("ann", text)
    return (await club.must("bob", "join blue")).ledger


async def test_a_beacon_roll_is_its_seats():
    async with open_relay() as relay, open_referee(None, relays=[relay.url]) as referee:
        club = Club(referee, asking_time(100))
        await begin(club, "dice beacon")
        club.now = asking_time(123) - timedelta(seconds=1)
        await club.must("bob", "roll 2d6 # Verdun")
        assert not (await club.say("ann", "done")).ok
        await club.wait(seconds=11)
        assert "Blue rolls" in said(await club.must("ann", "report"))
        await club.verified()


async def test_a_silent_beacon_is_no_quick_way_to_open_secrets():
    async with open_referee(None, relays=()) as referee:
        club = Club(referee)
        await begin(club, "dice beacon")
        await club.must("ann", "seal Ambush", private=True)
        await club.must("bob", "roll d6")
        club.now += timedelta(days=29)
        assert not (await club.say("bob", "close")).ok
        club.now += timedelta(days=2)
        assert (await club.must("bob", "close")).entry.kind == "close"
        await club.verified()


async def test_a_move_to_another_server_needs_every_seat_and_takes_the_files_along(table):
    reply = await table.must("ann", "done", attachment=Document("move", b"move"))
    away = {"channel": "far", "server": "away"}
    await table.must("ann", f"game {reply.ledger} relocate", **away)
    for user in ("bob", "cat"):
        assert not (await table.say("eve", "status", **away)).ok
        await table.must(user, "accept")
    (status,) = (await table.must("eve", "status", **away)).messages
    assert await table.referee.mail.attachments(status) == [Document("move", b"move")]
    await table.verified(**away)


async def test_it_goes_on_after_a_restore_and_the_outage_costs_nobody_his_orders(tmp_path):
    path, backup = tmp_path / "fetial.db", tmp_path / "backup.db"
    async with open_referee(path, relays=(), isolated=False) as referee:
        club = Club(referee)
        await begin(club, "deadline 10 minutes")
        await club.must("ann", "seal Ambush", private=True)
        await club.wait(minutes=1)
    back_up(path, backup)
    club.now += timedelta(days=1)
    await restore(backup, path, club.now)
    async with open_referee(path, relays=(), isolated=False) as club.referee:
        assert "Ambush" not in "".join(message.text for message in await club.wait(minutes=1))
        assert "Ambush" in said(await club.must("bob", "seal Feint", private=True))
        assert "restored a backup" in said(await club.must("bob", "log"))
    assert not (await examine(path, club.now)).troubles
