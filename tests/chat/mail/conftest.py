import pytest

from bot.chat.selfplay import seeded_referee
from tests.chat.mail.harness import Office
from tests.seeding import dice_by_key_alone


@pytest.fixture
async def office():
    with dice_by_key_alone():
        async with seeded_referee(1) as referee:
            yield Office(referee)
