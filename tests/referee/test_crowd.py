"""Whatever honest people send, every ledger verifies and `doctor` finds nothing wrong."""

import os
from random import Random

import pytest

from bot.referee import replay
from bot.referee.admin.doctor import examine
from bot.referee.admin.restore import _restart
from bot.referee.referee import open_referee
from tests.club import Club
from tests.referee.crowd import OPENINGS, Crowd

CROWDS = int(os.environ.get("CROWDS", "5"))
"""docs/benchmarks.md has the long run."""
ACTS = 60 if CROWDS < 10 else 300

pytestmark = pytest.mark.usefixtures("any_round")


async def require_sound(club, path):
    """`doctor` replays every ledger, and compares each position with the one that was stored."""
    found = await examine(path, club.now)
    assert (found.troubles, found.remarks) == ([], [])


@pytest.mark.parametrize("seed", range(CROWDS))
async def test_a_crowd_leaves_sound_ledgers(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "fetial.db"
    async with open_referee(path, lambda: rng.randbytes(32), (), isolated=False) as referee:
        crowd = Crowd(club := Club(referee), seed, OPENINGS[seed % len(OPENINGS)])
        await crowd.begin()
        for turn in range(ACTS):
            await crowd.act()
            is_restored = seed % 4 == 3 and turn == ACTS // 2
            if is_restored and (ledger := await referee.ledgers.get(crowd.id)).is_open:
                await _restart(referee.ledgers, ledger, club.now)
        await club.wait(seconds=15)
        await require_sound(club, path)
        lines = [f"{x}\n" for x in (await referee.ledgers.export(crowd.id)).split("\n")[:-1]]
        for cut in rng.choices(range(1, len(lines) + 1), k=3):
            assert not replay.verify("".join(lines[:cut]), referee.library).unreplayed
        await crowd.end()
        await club.wait(seconds=15)
        await require_sound(club, path)
