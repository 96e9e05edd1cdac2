import asyncio
from random import Random

import pytest

from bot.engine.players import pick
from bot.games.punic_wars.game import PunicWars
from tests.club import said


async def test_a_command_delivered_twice_runs_once_also_across_a_restart(hosted):
    command = hosted.command("ann", "roll 10d100")
    first, second = await asyncio.gather(*(hosted.referee.handle(command) for _ in range(2)))
    await hosted.restart()
    third = await hosted.referee.handle(command)
    assert first.entry == second.entry == third.entry
    assert said(first) == said(second) == said(third)
    assert len(await hosted.entries()) == 2


async def test_an_answer_that_was_never_sent_is_still_there_after_a_restart(hosted):
    reply = await hosted.referee.handle(hosted.command("ann", "roll 10d100"))
    await hosted.restart()
    assert await hosted.referee.mail.unsent("hall") == reply.messages


async def test_a_restart_at_every_question_loses_nothing(hosted):
    reply, luck = await hosted.start("punic-wars third"), Random(1)
    while not reply.winner:
        await hosted.restart()
        assert (await hosted.must("cat", "status")).waiting == reply.waiting
        (asked,) = reply.waiting
        reply = await hosted.must(asked.user, f"order {pick(asked.options, luck)}", private=True)
    await hosted.verified()


async def test_every_command_leaves_one_receipt_that_covers_its_entries(club):
    await club.must("ann", "new punic-wars third")
    commands = ["join rome", "join carthage", "standing bold", "roll d6", "resign"]
    replies = [await club.must("ann", text, private=True) for text in commands]
    channel = "\n".join(m.text for reply in replies for m in reply.messages if not m.user)
    *earlier, _, close = (await club.verified())[1:]
    receipts = [line for line in channel.splitlines() if line.startswith("-# #")]
    assert receipts == [f"-# #{entry.n} · {entry.hash[:32]}" for entry in (*earlier, close)]


@pytest.mark.parametrize(("dice", "kinds"), [(0, []), (2, ["fault"])])
async def test_a_failure_changes_nothing_but_shows_any_dice_drawn(game, monkeypatch, dice, kinds):
    def fail(self, war, given):
        for _ in range(dice):
            war.dice.d6("doom")
        raise ZeroDivisionError

    before, forces = await game.entries(), said(await game.must("ann", "forces"))
    with monkeypatch.context() as broken:
        broken.setattr(PunicWars, "apply", fail)
        assert not (await game.say("ann", "order done")).ok
    new = (await game.entries())[len(before) :]
    assert [entry["kind"] for entry in new] == kinds
    assert sum(len(entry["rolls"]) for entry in new) == dice
    assert said(await game.must("ann", "forces")) == forces
    await game.must("ann", "order done")


async def test_a_nickname_stays_text(club):
    name = "@everyone `{{ 7*7 }}`\n-# #1 · 00"
    await club.must("ann", "new punic-wars third")
    text = said(await club.must("ann", "join rome", name=name))
    assert "@\u200beveryone \\`{{ 7\\*7 }}\\` -# #1" in text
    assert "\n-# #1 · 00" not in text
