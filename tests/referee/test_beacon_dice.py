import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from bot.chat.selfplay import seeded_referee
from bot.dice.ledger import Beacon
from bot.dice.ledger.audit import Unsound, audit
from bot.referee.referee import open_referee
from tests.club import Club, said
from tests.dice.forgery import forged, rerolled
from tests.relay import ROUNDS, asking_time, due, open_relay


@pytest.fixture
async def relay():
    async with open_relay() as relay:
        yield relay


@asynccontextmanager
async def club_at(relay, path=None):
    async with open_referee(path, relays=[relay.url]) as referee:
        club = Club(referee)
        club.now = asking_time(100)
        yield club


@pytest.fixture
async def club(relay):
    async with club_at(relay) as club:
        await club.must("ann", "dice beacon")
        yield club


async def ask(club, text, round=123):
    club.now = asking_time(round) - timedelta(seconds=1)
    return await club.must("ann", text)


async def test_a_roll_is_announced_and_then_made_with_its_round(club, relay):
    asked = (await ask(club, "roll 2d6 siege")).entry
    assert (asked.kind, asked.result, asked.rolls) == ("ask", {"round": 123}, [])
    assert not await club.wait(seconds=9)
    assert not relay.asked
    assert not (await club.say("bob", "roll d6")).ok
    (message,) = await club.wait(seconds=1)
    rolled = (await club.verified())[-1]
    assert (rolled.by, rolled.source, rolled.text) == ("referee", "beacon:123", "")
    assert rolled.beacon == Beacon(123, ROUNDS[123])
    assert f"ann rolls **{rolled.result['total']}** for “siege”" in message.text
    assert f"{ROUNDS[123]}00000000" in said(await club.must("ann", "verify 3"))
    assert "ann · 2 d6" in said(await club.must("ann", "stats"))


async def test_a_restart_before_the_round_still_uses_that_round(relay, tmp_path):
    async with club_at(relay, tmp_path / "db") as club:
        await club.must("ann", "dice beacon")
        await ask(club, "roll 2d6")
    async with club_at(relay, tmp_path / "db") as club:
        club.now = due(129)
        assert "rolls" in (await club.wait(seconds=1))[-1].text
        assert (await club.verified(id="export"))[-1].beacon == Beacon(123, ROUNDS[123])
    assert relay.asked == [123]


@pytest.mark.parametrize("served", [{}, {123: ROUNDS[126]}], ids=["no beacon", "a forgery"])
async def test_without_a_true_signature_the_roll_waits_and_says_so_once(club, relay, served):
    relay.rounds = served
    await ask(club, "roll 2d6")
    (message,) = await club.wait(seconds=25)
    assert "cannot be reached" in message.text
    assert (await club.verified())[-1].kind == "ask"
    relay.rounds = ROUNDS
    await club.wait(seconds=30)
    assert (await club.verified())[-1].beacon.round == 123


async def test_a_ledger_that_waits_can_be_closed(club):
    await ask(club, "roll 2d6")
    await club.must("bob", "close")
    assert not await club.wait(seconds=20)
    assert [entry.kind for entry in await club.verified()][-2:] == ["ask", "close"]


async def test_a_roll_whose_round_is_out_is_made_once_before_its_ledger_closes(club):
    await ask(club, "roll 2d6")
    club.now = due(123)
    await asyncio.gather(club.must("ann", "close"), club.referee.tick(club.now))
    assert [entry.kind for entry in await club.verified()][-3:] == ["ask", "roll", "close"]


async def test_tables_and_hidden_draws_use_the_beacon_too(club):
    await club.must("ann", "deck new events 1-9")
    await ask(club, "resolve punic-wars/combat 12 5")
    await club.wait(seconds=10)
    await ask(club, "draw 2 to hand", round=129)
    assert [message.user for message in await club.wait(seconds=10)] == [None, "ann"]
    await club.must("ann", "close")
    assert "Every entry was replayed" in said(await club.must("ann", "verify"))
    assert [entry.beacon.round for entry in await club.verified() if entry.beacon] == [123, 129]


@pytest.mark.parametrize("meddling", ["table add fate\nd6,Result\n1-6,Ruin", "table remove fate"])
async def test_a_roll_is_read_on_the_table_as_it_was_when_asked_for(club, meddling):
    await club.must("bob", "table add fate\nd6,Result\n1-6,Glory", channel="annex")
    await ask(club, "resolve fate")
    await club.must("bob", meddling, channel="annex")
    (message,) = await club.wait(seconds=10)
    assert "Glory" in message.text
    await club.verified()


async def test_a_bad_roll_is_refused_without_asking(club):
    reply = await club.say("ann", "roll d6; d0")
    assert (reply.ok, reply.entry) == (False, None)


async def test_the_audit_leaves_the_host_nothing_to_choose(club):
    await ask(club, "roll 2d6")
    await club.wait(seconds=10)
    entries = await club.entries()
    later = {"round": 126, "signature": ROUNDS[126]}
    for export, reason in [
        (rerolled(entries, 3, beacon=later | {"round": 123}), "forged_beacon"),
        (rerolled(entries, 3, beacon=later), "round_not_used"),
        (rerolled(entries, 3, beacon=None), "round_not_used"),
        (rerolled(entries, 3, text="luckier"), "round_not_used"),
        (rerolled(entries, 3, at=entries[2]["at"]), "round_not_used"),
        (forged(entries, 2, result={"round": 100}), "wrong_round"),
        (forged(entries, 2, at="soon"), "wrong_round"),
        (forged(entries, 2, kind="roll", rolls=entries[3]["rolls"]), "round_not_announced"),
    ]:
        with pytest.raises(Unsound, match=reason):
            audit(export)


async def test_an_ask_that_only_a_sealed_standing_order_made_necessary_is_sound(club):
    await club.start()
    await club.agree("dice beacon")
    for place in ("Hannibal to Genua", "Cornelius to Pisae"):
        await club.agree(f"amend position {place}")
    await club.must("bob", "standing fight", private=True)
    assert (
        await ask(club, "order move Hannibal to Pisae; attack with Hannibal")
    ).entry.kind == "ask"
    await club.verified()
    await club.wait(seconds=10)
    assert "standing" in [given["by"] for given in (await club.verified())[-1].result["orders"]]


@pytest.mark.usefixtures("any_round")
async def test_a_game_won_by_a_roll_that_came_late_is_sound():
    async with seeded_referee(1) as referee:
        club = Club(referee)
        await club.start("punic-wars third")
        for amendment in ("position Manilius to Carthago", "strength Manilius to 90"):
            await club.agree(f"amend {amendment}")
        await club.agree("amend strength Hasdrubal to 0")
        await club.agree("dice beacon")
        while asked := (await club.must("ann", "dice")).waiting:
            options = asked[0].options
            wanted = (x for x in options if x.startswith(("assault", "keep Manilius", "done")))
            order = next(wanted, "end campaign" if "end campaign" in options else options[-1])
            await club.must(asked[0].user, f"order {order}")
            club.now += timedelta(minutes=1)
            await referee.tick(club.now)
        *_, won, closed = await club.verified()
    assert won.beacon
    assert won.at < closed.at
