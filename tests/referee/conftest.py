from contextlib import AsyncExitStack

import pytest

from bot.dice.ledger import Beacon, beacon
from bot.referee.background.drand import Drand
from bot.referee.referee import open_referee
from tests.club import Club


@pytest.fixture
async def game(club):
    """The Second Punic War, with Ann to play Carthage's first campaign."""
    await club.start()
    return club


@pytest.fixture
async def clash(game):
    """Hannibal stands one march from Cornelius, whom he outnumbers three to one."""
    for amendment in (
        "position Hannibal to Genua",
        "position Cornelius to Pisae",
        "strength Hannibal to 18",
        "strength Cornelius to 6",
    ):
        await game.agree(f"amend {amendment}")
    return game


@pytest.fixture
def any_round(monkeypatch):
    """Only three real rounds are at hand, so these are made up."""

    async def fetch(_, round):
        return Beacon(round, f"{round:096x}")

    monkeypatch.setattr(Drand, "fetch", fetch)
    monkeypatch.setattr(beacon, "is_genuine", lambda _: True)


@pytest.fixture
async def hosted(tmp_path):
    """A club on a real file, whose referee can be stopped and started."""
    async with AsyncExitStack() as running:

        async def start(**options):
            await running.aclose()
            club.referee = await running.enter_async_context(
                open_referee(tmp_path / "fetial.db", relays=(), **options)
            )

        club = Club(None)
        club.restart = start
        await start()
        yield club
