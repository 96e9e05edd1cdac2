"""Through the referee, and through Discord."""

from random import Random

import pytest

from bot.chat.selfplay import SelfPlay, seeded_referee
from bot.dice.rolls import Dice
from bot.engine.players import at_random, pick
from bot.engine.runner import Runner
from tests.chat.discord.harness import open_server
from tests.club import said
from tests.games.rome_at_war.drill import BOX


@pytest.mark.parametrize("name", BOX.cover.scenarios)
def test_the_computer_plays_a_random_player_to_a_verdict_and_nothing_overstacks(name):
    edition, luck = BOX.edition(name), Random(1)
    war = edition.load(edition.set_up(["free-setup"]), Dice(lambda sides: luck.randint(1, sides)))
    Runner(edition.game, war).start()
    while not war.winner:
        side = war.question.side
        advice = edition.game.consult(war, side, luck, at_random if side == "carthage" else None)
        war.dice.rolls.clear()
        runner = Runner(edition.game, war)
        runner.submit(side, advice.text)
        assert not runner.dropped
        assert all(war.has_room(area, *stack) for area, stack in war.field.stacks.items())
    assert war.position.verdict.winner == war.winner


async def test_under_a_doctrine_only_a_change_of_side_is_a_wait():
    async with seeded_referee(2) as referee:
        match = SelfPlay(referee, "rome-at-war", "cirta", 2, "bold")
        async for _ in match.play():
            pass
        await match.verified_export()
    assert match.outcome.waits == match.outcome.changes


async def test_the_watchtower_is_played_to_its_end_in_discord(tmp_path):
    luck = Random(3)
    async with open_server(tmp_path) as server:
        seen = await server.start("rome-at-war watchtower")
        while waiting := await server.waiting():
            player, options = waiting[0]
            order = pick(options, luck)
            seen = await server.slash(player, f"order {order}")
    assert "The battle ends in a" in seen.text
    assert "has won" in seen.text


@pytest.mark.parametrize(
    ("correction", "shown"),
    [
        ("strength HA1 to 2 steps", "HA1 F10 3/2"),
        ("position HA1 to C7", "HA1 C7"),
        ("position Scipio to TR2", "**Scipio** 4-2-4, at H12"),
    ],
)
async def test_an_agreed_correction(club, correction, shown):
    await club.start("rome-at-war zama")
    await club.must("ann", f"amend {correction}")
    await club.must("bob", "accept")
    assert shown in said(await club.must("ann", "forces"))


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ("strength HA1 to 5", "from 1 to 4"),
        ("strength Scipio to 2", "not one unit"),
        ("position HA1 to G11", "no room"),
        ("treasury Rome to 5", "no such thing"),
    ],
)
async def test_an_impossible_correction(club, correction, cause):
    await club.start("rome-at-war zama")
    assert cause in said(await club.say("ann", f"amend {correction}"))


async def test_a_peace_scores_the_battle_as_it_stands(club):
    await club.start("rome-at-war zama")
    await club.must("ann", "offer peace")
    assert "tactical victory for Carthage" in said(await club.must("bob", "accept"))


async def test_a_standing_order_can_name_troops_and_an_area(club):
    await club.start("rome-at-war zama")
    reply = await club.must("bob", "standing Velites withdraw at F9 if outnumbered", private=True)
    assert "Velites" in said(reply)
    assert "F9" in said(reply)
