import pytest

from bot.engine.players import Advice
from bot.games.punic_wars.game import PunicWars
from tests.club import public, said, to_play, told


async def sit_down(club):
    await club.must("ann", "new punic-wars third")
    await club.must("ann", "join rome")
    await club.must("ann", "computer carthage easy")


async def test_it_takes_up_its_turn_after_a_restart_and_each_order_is_an_entry(hosted):
    await sit_down(hosted)
    await hosted.restart()
    heard = await hosted.wait(seconds=1)
    assert to_play(await hosted.must("ann", "status")) == ["rome"]
    assert [message.pings for message in heard if message.pings] == [["ann"]]
    orders = [entry for entry in await hosted.verified() if entry.kind == "order"]
    assert orders
    assert [(e.by, e.source) for e in orders] == [
        ("referee", f"computer:{e.n - 1}") for e in orders
    ]


async def test_it_is_given_no_dice_and_cannot_change_the_game_by_thinking(club, monkeypatch):
    def peek(self, war, question, luck):
        war.position.leaders.clear()
        war.dice.d6("peek")

    monkeypatch.setattr(PunicWars, "advise", peek)
    await sit_down(club)
    await club.wait(seconds=1)
    assert to_play(await club.must("ann", "status")) == ["rome"]
    assert "peek" not in await club.export()
    await club.verified()


async def test_an_illegal_order_of_its_own_does_not_stop_the_game(club, monkeypatch):
    monkeypatch.setattr(PunicWars, "advise", lambda *_: Advice(["raise 999 in Latium"]))
    await sit_down(club)
    await club.wait(seconds=1)
    assert to_play(await club.must("ann", "status")) == ["rome"]


@pytest.mark.parametrize(
    ("offer", "kind"), [("amend treasury Rome to 50", "amend"), ("offer draw", "decline")]
)
async def test_it_allows_corrections_but_gives_up_no_win(club, offer, kind):
    await sit_down(club)
    await club.wait(seconds=1)
    await club.must("ann", offer)
    await club.wait(seconds=1)
    assert (await club.verified())[-1].kind == kind


async def test_it_takes_over_only_ones_own_seat(game):
    assert not (await game.say("bob", "computer carthage")).ok
    await game.must("ann", "computer carthage")
    await game.wait(seconds=1)
    assert to_play(await game.must("bob", "status")) == ["rome"]
    await game.verified()


async def test_a_hint_is_private_gives_a_reason_and_can_be_played(game):
    reply = await game.must("ann", "hint")
    assert not public(reply)
    assert "`. " in told(reply, "ann")
    await game.must("ann", reply.messages[0].buttons[0].command)
    assert "no seat" in said(await game.say("cat", "hint"))


@pytest.mark.parametrize(
    ("opening", "seating", "is_strong"),
    [
        ("", "computer carthage", True),
        ("", "computer", True),
        ("", "computer Carthage, hard", True),
        ("", "computer carthage easy", False),
        ("", "computer easy", False),
        ("solo", None, True),
        ("easy", None, False),
        ("solo easy", None, False),
    ],
)
async def test_it_looks_ahead_unless_it_is_asked_to_be_easy(
    club, monkeypatch, opening, seating, is_strong
):
    thoughts = []

    def deliberate(self, war, question, luck):
        thoughts.append(question)
        return self.advise(war, question, luck)

    monkeypatch.setattr(PunicWars, "deliberate", deliberate)
    for command in filter(None, (f"new punic-wars third {opening}", "join rome", seating)):
        reply = await club.must("ann", command)
    assert ("The easy computer" in said(reply)) != is_strong
    await club.wait(seconds=1)
    assert bool(thoughts) == is_strong
    await club.verified()


async def test_it_cannot_be_both_easy_and_strong(club):
    await club.must("ann", "new punic-wars third")
    assert not (await club.say("ann", "computer rome easy strong")).ok
