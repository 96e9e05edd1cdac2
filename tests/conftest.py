import pytest
from hypothesis import settings

from bot.chat.selfplay import seeded_referee
from tests.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
async def club():
    async with seeded_referee(1) as referee:
        yield Club(referee)
