"""A sealed bid for envoys, as players and cheats meet it."""

from random import Random

import pytest

from bot.chat.selfplay import seeded_referee
from bot.referee import replay
from tests.club import Club, public, said, to_play, told
from tests.referee.replay.test_forgeries import forgeries_that_pass


@pytest.fixture
async def war(club):
    await club.start("punic-wars third")
    return club


async def finish(club, user, before=""):
    return await club.must(user, f"order {before}; done", private=True)


async def sent(club):
    """The bids of the latest roll that had any, from a ledger that replays."""
    for entry in reversed(await club.verified()):
        events = entry.result.get("events", ())
        if bids := {e["side"]: e["number"] for e in events if e["event"] == "EnvoysSent"}:
            return bids
    return {}


async def unproved(club):
    return replay.verify(await club.export(), club.referee.library).sealed


async def test_the_bidder_alone_is_shown_his_bid_and_it_is_proved_once_opened(war):
    reply = await war.must("ann", "envoys 2", private=True)
    assert "Chances in 6 if Rome sends 0, 1 or 2" in told(reply, "ann")
    assert "a sealed order" in public(reply)
    assert to_play(reply) == ["carthage"]
    await finish(war, "ann")
    assert await unproved(war) == [reply.entry.n]
    assert "+2 Carthage’s envoys, −1 Rome’s envoys" in public(await finish(war, "bob", "envoys 1"))
    assert not await unproved(war)
    assert "Carthage sent 2 envoys" in said(await war.must("bob", "log"))
    assert not list(forgeries_that_pass(await war.entries(), Random(1), 25))


async def test_all_that_the_enemy_can_see_is_the_same_whatever_the_bid():
    async def seen(bid):
        async with seeded_referee(1) as referee:
            club = Club(referee)
            await club.start("punic-wars third")
            texts = [public(await club.must("ann", f"envoys {bid}", private=True))]
            for text in ("status", "forces", "log", "options envoys", "verify"):
                texts.append(said(await club.must("bob", text)))
            entry = (await club.entries())[-1]
            hashes = (entry["hash"], entry["text"].removeprefix("sealed:"))
            whole = "\n".join([*texts, await club.export()])
            for digits in (64, 32, 16, 12, 8):
                for each in hashes:
                    whole = whole.replace(each[:digits], "#")
            return whole

    assert await seen(0) == await seen(2)


async def test_the_enemys_preview_is_blind_to_it(war):
    await finish(war, "ann", "envoys 2")
    preview = said(await war.must("bob", "preview envoys 1; done"))
    assert "if Carthage sends 0, 1 or 2" in preview
    assert "Carthage sent" not in preview


async def test_it_is_not_taken_in_public_out_of_turn_or_as_a_standing_order(war):
    assert "must stay secret" in said(await war.say("ann", "envoys 1"))
    assert not (await war.say("bob", "envoys 1", private=True)).ok
    assert "for one roll" in said(await war.say("ann", "standing envoys 1", private=True))


async def test_undo_does_not_take_it_back(war):
    await war.must("ann", "envoys 1", private=True)
    assert not (await war.say("ann", "undo")).ok
    await war.must("ann", "disband 1 at Carthago")
    await war.must("ann", "undo")
    await finish(war, "ann")
    await finish(war, "bob")
    assert await sent(war) == {"carthage": 1}


async def test_a_rewind_in_romes_turn_does_not_wipe_carthages_bid(war):
    n = (await finish(war, "ann", "envoys 2")).entry.n
    await war.must("bob", "disband 1 at Roma")
    await war.agree(f"rewind {n}")
    await finish(war, "bob")
    assert await sent(war) == {"carthage": 2}


async def test_a_bid_that_was_left_ahead_is_shown_once_made_and_missed_once_rewound(war):
    n = (await finish(war, "ann")).entry.n
    await war.must("ann", "later envoys 2", private=True)
    await finish(war, "bob")
    assert "`envoys 2` is sealed" in told(await war.must("ann", "later", private=True), "ann")
    assert "envoys" not in told(await war.must("bob", "later", private=True), "bob")
    reply = await war.agree(f"rewind {n}")
    assert "taken back your bid, `envoys 2`" in told(reply, "ann")
    assert "envoys" not in public(reply) + told(reply, "bob")
    await war.verified()


async def test_a_rewind_that_brings_back_a_replaced_bid_says_so(war):
    n = (await war.must("ann", "envoys 2", private=True)).entry.n
    await finish(war, "ann", "envoys 0")
    assert "`envoys 2` stands" in told(await war.agree(f"rewind {n}"), "ann")


async def test_after_a_rewind_past_the_roll_the_opened_bids_stand(war):
    n = (await finish(war, "ann", "envoys 2")).entry.n
    await finish(war, "bob", "envoys 1")
    await war.agree(f"rewind {n}")
    assert "opened before the rewind" in told(await war.must("bob", "later", private=True), "bob")
    reply = await finish(war, "bob", "envoys 2")
    assert "stand as they were" in told(reply, "bob")
    assert "Sealed" not in told(reply, "bob")
    assert "+2 Carthage’s envoys, −1 Rome’s envoys" in public(reply)
    await war.must("ann", "envoys 1", private=True)
    await war.verified()


async def test_a_substitute_is_told_the_bid_that_goes_with_his_seat(war):
    await finish(war, "ann", "envoys 2")
    reply = await war.must("ann", "substitute cy")
    assert "`envoys 2`" in told(reply, "cy")
    assert "envoys" not in public(reply)


async def test_beacon_dice_open_no_bid_and_take_no_other_until_the_roll(war, any_round):
    await finish(war, "ann", "envoys 2")
    await war.must("bob", "order end campaign")
    await war.agree("dice beacon")
    assert (await finish(war, "bob", "envoys 1")).entry.kind == "ask"
    assert "envoys" not in await war.export()
    assert not (await war.say("bob", "envoys 2", private=True)).ok
    await war.verified()
    await war.wait(seconds=30)
    assert await sent(war) == {"carthage": 2, "rome": 1}


async def test_it_can_be_left_among_orders_ahead(war):
    await war.must("bob", "later envoys 2; done", private=True)
    await finish(war, "ann")
    assert await sent(war) == {"rome": 2}
    await war.must("ann", "resign")
    assert not await unproved(war)


async def test_a_game_that_ends_first_opens_it_unpaid(war):
    await finish(war, "ann", "envoys 2")
    await war.must("bob", "resign")
    assert "envoys 2" in (await war.verified())[-1].result["opens"][0]["text"]
    assert not await sent(war)


async def test_it_can_be_tapped_once_in_a_message(war):
    def commands(reply):
        (message,) = reply.messages
        return [x.command for x in (*message.buttons, *(y for m in message.menus for y in m.items))]

    assert "pad envoys" in commands(await war.must("ann", "pad"))
    assert "pad envoys 2" in commands(await war.must("ann", "pad envoys"))
    chosen = await war.must("ann", "pad envoys 2")
    assert "order envoys 2" in commands(chosen)
    assert "Chances in 6" in said(chosen)
    assert "pad envoys 2; envoys" not in commands(await war.must("ann", "pad envoys 2;"))


async def test_the_computer_seals_its_bid_and_plays_on_after_a_rewind(club, monkeypatch):
    monkeypatch.setattr("bot.games.punic_wars.computer.envoys.weights", lambda _: [0.5, 0.5, 0])
    await club.must("ann", "new punic-wars third")
    await club.must("ann", "join rome")
    n = (await club.must("ann", "computer carthage easy")).entry.n
    assert "envoys" not in "".join(message.text for message in await club.wait(seconds=1))
    assert "envoys" not in await club.export()
    await finish(club, "ann", "envoys 1")
    await club.wait(seconds=1)
    bids = await sent(club)
    assert bids.keys() == {"carthage", "rome"}
    await club.must("ann", f"rewind {n}")
    await club.wait(seconds=1)
    await finish(club, "ann")
    assert await sent(club) == bids
