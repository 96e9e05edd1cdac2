import json
import os
from random import Random

import pytest

from bot.chat.selfplay import seeded_referee
from bot.referee import replay
from tests.club import Club
from tests.referee.cards.random_play import RandomPlay
from tests.referee.replay.test_forgeries import forgeries_that_pass

GAMES = int(os.environ.get("CARD_GAMES", "4"))
"""docs/cards.md has the long run."""


@pytest.mark.usefixtures("any_round")
@pytest.mark.parametrize("seed", range(GAMES))
async def test_an_honest_ledger_is_sound_wherever_it_is_cut_and_whole_once_closed(seed):
    async with seeded_referee(seed) as referee:
        play, restores = RandomPlay(Club(referee), seed, seated=seed % 2), seed % 3 == 2
        await play.begin(beacon=(uses_beacon := seed % 5 == 3))
        for turn in range(80):
            await play.move()
            if restores and turn == 40:
                await play.restore()
        # A replay reads no further than the entry at hand, so this covers every earlier cut.
        before = await play.findings()
        assert before.hidden
        for cut in Random(seed).sample(range(1, len(before.entries)), 2):
            export = b"".join(entry.line() for entry in before.entries[:cut]).decode()
            assert not replay.verify(export, referee.library).stop
        await play.end()
        after = await play.findings()
        assert after.entries[-1].kind == "close"
        assert restores or not after.hidden
        if seed % 4 == 0 and not uses_beacon:
            entries = [json.loads(entry.line()) for entry in before.entries]
            assert list(forgeries_that_pass(entries, Random(seed), 25)) == []
