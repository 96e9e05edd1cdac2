import gc

import pytest
from hypothesis import settings

from bot.chat.selfplay import seeded_referee
from tests.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the collector would look again and again at all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
async def club():
    async with seeded_referee(1) as referee:
        yield Club(referee)
