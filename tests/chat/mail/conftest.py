import pytest

from bot.chat.selfplay import seeded_referee
from tests.chat.mail.harness import Office


@pytest.fixture
async def office():
    async with seeded_referee(1) as referee:
        yield Office(referee)
