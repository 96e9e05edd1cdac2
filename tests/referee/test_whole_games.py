"""Random games in which the players also leave orders, bargain, rewind and fall silent."""

from random import Random

import pytest

from bot.engine.players import pick
from bot.engine.standing import DOCTRINES
from bot.referee.referee import shipped_library
from tests.club import said

LEARNING = [f"{n} {box.cover.learning_scenario}" for n, box in shipped_library().boxes.items()]
CONDITIONS = ("", "if outnumbered", "if odds 2:1", "unless stronger", "this turn")


async def meddle(club, reply, stances, luck):
    """Something other than an order. It may be refused, but must not fail."""
    user, other = luck.sample(["ann", "bob"], 2)
    n = (await club.referee.ledgers.get(reply.ledger)).n
    first, *answers = luck.choice(
        [
            [f"standing {luck.choice(stances)} {luck.choice(CONDITIONS)}"],
            [f"later {luck.choice(reply.waiting[0].options)}"],
            [luck.choice(["standing clear", "later clear", "undo"])],
            [f"offer {luck.choice(['draw', 'peace'])}", "accept" if n > 150 else "decline"],
            [f"rewind {n - luck.randint(1, 4)}", "accept"],
        ]
    )
    for who, text in [(user, first), *((other, answer) for answer in answers)]:
        reply = await club.say(who, text, private=True)
        assert "referee has failed" not in reply.messages[-1].text
    if luck.random() < 0.1:
        await club.wait(minutes=11)
    return await club.must(user, "forces")


async def play(club, scenario, seed):
    luck = Random(seed)
    stances = [*DOCTRINES, *club.referee.library.boxes[scenario.split()[0]].cover.stances]
    await club.start(scenario)
    reply = await club.agree("deadline 10 minutes, then default")
    while not reply.winner:
        if luck.random() < 0.3:
            reply = await meddle(club, reply, stances, luck)
        else:
            asked = luck.choice(reply.waiting)
            reply = await club.must(asked.user, f"order {pick(asked.options, luck)}", private=True)
            assert "\\`" not in said(reply), "a template has escaped its own markup"
    return await club.verified()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", LEARNING)
@pytest.mark.long
async def test_the_game_ends_and_verifies(club, scenario, seed):
    assert (await play(club, scenario, seed))[-1].kind == "close"
