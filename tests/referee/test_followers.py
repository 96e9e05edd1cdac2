"""Players who read no channel: their copies of messages, their own games, and invitations."""

import re
from datetime import timedelta
from unittest.mock import Mock

import pytest

from bot.referee import followers, replay
from bot.referee.followers import new_follower_id, own_channel
from bot.store.invitations import LIFE, MOST_FOR_A_PLAYER, Invitation
from tests.club import said

HOME = {"server": "home"}


class Follower:
    def __init__(self, club, name):
        self.club, self.id, self.name, self.ledger = club, new_follower_id(), name, None

    def command(self, text, **fields):
        own = {"channel": own_channel(self.id), "private": True, "direct": True}
        usual = {"name": self.name, "ledger": self.ledger}
        return self.club.command(self.id, text, **own | usual | fields)

    async def say(self, text, **fields):
        reply = await self.club.referee.handle(self.command(text, **fields))
        self.ledger = reply.ledger or self.ledger
        return reply

    async def must(self, *texts):
        for text in texts:
            reply = await self.say(text)
            assert reply.ok, said(reply)
        return reply

    async def redeem(self, code):
        invitation = await self.club.referee.ledgers.invitations.find(code, self.club.now)
        reply = await self.club.referee.redeem(invitation.id, self.command(""))
        self.ledger = reply.ledger
        return reply

    async def news(self):
        messages = await self.club.referee.mail.unsent(f"@{self.id}")
        await self.club.referee.mail.mark_sent(*messages)
        return [message for message in messages if not message.status_of]


async def code_in(club, reply):
    (message,) = reply.messages
    assert message.user
    return re.search(r"`(\w{4}-\w{4}-\w{4})`", (await club.referee.mail.with_link(message)).text)[1]


@pytest.fixture
def club(club):
    club.referee.ledgers.invitations.address = "referee@example.org"
    return club


@pytest.fixture
async def code(club):
    """For Rome, in a channel where Ann plays Carthage."""
    await club.must("ann", "new punic-wars third", **HOME)
    joined = await club.must("ann", "join carthage", **HOME)
    assert "invite rome" in [button.command for button in joined.messages[-1].buttons]
    return await code_in(club, await club.must("ann", "invite rome", **HOME))


@pytest.fixture
async def bob(club, code):
    bob = Follower(club, "Bob")
    assert (await bob.redeem(code)).entry.text == "join rome"
    return bob


async def test_a_follower_is_sent_what_the_channel_is_told_and_no_secret(club, bob, code):
    await bob.news()
    await club.must("ann", "standing bold", private=True)
    moved = await club.must("ann", "done")
    news = await bob.news()
    assert "bold" not in "".join(message.text for message in news)
    assert (news[-1].text, news[-1].pings) == (moved.messages[-1].text, [bob.id])
    assert {message.ledger for message in news} == {bob.ledger}

    await bob.must("done")
    assert "Bob" in "".join(m.text for m in await club.referee.mail.unsent("hall"))
    assert await club.verified()
    assert code not in await club.export()


async def test_a_repeated_command_makes_no_second_game_or_copy(club):
    ann = Follower(club, "Ann")
    first, again = [await ann.say("new punic-wars third", id="same") for _ in range(2)]
    assert (again.entry, again.stored) == (first.entry, False)
    assert [m.text for m in await ann.news()] == [m.text for m in again.messages]


async def test_games_wholly_by_followers_share_nothing_and_leave_nothing_unsent(club):
    ann, bob, cat = (Follower(club, name) for name in ("Ann", "Bob", "Cat"))
    await ann.must("new other Sicily: Red, Blue, Green", "join red")
    for guest, seat in ((bob, "blue"), (cat, "green")):
        assert (await guest.redeem(await code_in(club, await ann.must(f"invite {seat}")))).ok
    sicily = ann.ledger
    await ann.must("table add crt\nDie,Result\n1-3,A\n4-6,B", "seal attack Messana")
    await ann.must("new punic-wars third", "join rome")
    assert not (await ann.say("resolve crt")).ok
    assert (await ann.say(f"game {sicily[:6]} roll d6")).ledger == sicily
    assert not (await bob.say("status", ledger=(await ann.say("new zama")).ledger)).ok

    assert {message.ledger for message in await bob.news()} == {sicily}
    assert "Messana" not in "".join(message.text for message in await cat.news())
    assert len({message.ledger for message in await ann.news()}) == 3
    assert await club.referee.mail.destinations() == []
    assert not replay.verify(
        await club.referee.ledgers.export(sicily), club.referee.library
    ).unreplayed


async def test_a_follower_can_open_only_so_many_games(club, monkeypatch):
    monkeypatch.setattr(followers, "MOST_GAMES_OPENED", 2)
    ann = Follower(club, "Ann")
    await ann.must("new other A: 2", "new other B: 2")
    assert "2 games" in said(await ann.say("new other C: 2"))
    await Follower(club, "Bob").must("new other C: 2")
    await ann.must("close", "new other C: 2")


async def test_he_hears_of_losing_his_seat_and_then_no_more(club, bob):
    await bob.news()
    await club.must("mod", "substitute rome eve", moderator=True, **HOME)
    assert "now plays" in (await bob.news())[0].text
    await club.must("ann", "done")
    assert await bob.news() == []
    assert not (await bob.say("status")).ok


async def test_he_follows_a_game_that_moves_but_cannot_move_it(club, bob):
    assert "only to a channel" in said(await bob.say("relocate"))
    await club.must("ann", f"game {bob.ledger} relocate", channel="den", **HOME)
    await bob.news()
    await club.must("ann", "done", channel="den")
    assert (await bob.news())[-1].pings == [bob.id]


async def test_a_user_of_channels_is_told_in_private_of_a_game_that_has_none(club):
    ann, bob = Follower(club, "Ann"), Follower(club, "Bob")
    await ann.must("new punic-wars third", "join carthage")
    await bob.redeem(await code_in(club, await ann.must("invite")))
    await bob.must("substitute <@77>")
    await ann.must("done")
    assert (await club.referee.mail.unsent("@77"))[-1].pings == ["77"]


async def test_his_opponent_is_told_once_that_he_cannot_be_reached(club, bob):
    await club.wait(seconds=0)
    for _ in range(2):
        await club.referee.mail.tell_unreachable(bob.id, "bounce 1")
    (told,) = await club.wait(seconds=0)
    assert (told.destination, told.pings) == ("hall", ["ann"])
    assert "no longer reaches Bob" in told.text


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: f"Fwd: here is your code {code}.",
        lambda code: f"this code {code.replace('-', ' ')} from Anne",
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", " – ", 1).replace("-", "-\n> "),
        lambda code: code.replace("0", "o").replace("1", "l"),
    ],
)
async def test_a_code_is_found_however_it_is_typed(club, monkeypatch, typed):
    invitations = club.referee.ledgers.invitations
    invitation = Invitation("host's", int((club.now + LIFE).timestamp()))
    await invitations.add(invitation, club.now)
    monkeypatch.setattr("secrets.choice", Mock(side_effect="7K0M19XD4TPA"))
    code = await invitations.make_code(invitation.id)
    assert await invitations.find(typed(code), club.now) == invitation


async def test_a_code_works_once_expires_and_is_stored_nowhere(club, code):
    referee, bob, eve = club.referee, Follower(club, "Bob"), Follower(club, "Eve")
    assert "stay out" in said(await club.say("ann", f"roll d6 for {code.lower()}"))
    assert not await referee.ledgers.invitations.find(code, club.now + LIFE + timedelta(hours=1))
    invitation = await referee.ledgers.invitations.find(code, club.now)
    first, again = [await referee.redeem(invitation.id, bob.command("", id="x")) for _ in range(2)]
    assert first.entry == again.entry is not None
    assert "has been used" in said(await referee.redeem(invitation.id, eve.command("")))
    assert not await referee.ledgers.invitations.find(code, club.now)
    assert code[-4:] + "'" not in repr(await referee.database.rows("SELECT * FROM invitations"))


async def test_a_code_for_one_vacancy_does_not_take_a_later_one(club, code):
    await club.must("cat", "join rome")
    await club.must("cat", "substitute")
    assert "no longer open" in said(await Follower(club, "Eve").redeem(code))
    bob = Follower(club, "Bob")
    assert (await bob.redeem(await code_in(club, await club.must("cat", "invite")))).ok
    assert await club.verified()


async def test_invite_is_refused_plainly(club, code):
    assert "friend@" not in said(await club.say("ann", "invite friend@example.org"))
    assert "`invite rome`" in said(await club.say("ann", "invite carthage"))
    replies = [await club.say("ann", "invite") for _ in range(MOST_FOR_A_PLAYER)]
    assert [reply.ok for reply in replies[-2:]] == [True, False]
    club.referee.ledgers.invitations.address = None
    assert "no mailbox" in said(await club.say("ann", "invite rome"))
