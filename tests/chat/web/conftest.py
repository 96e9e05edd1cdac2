import pytest
import pytest_asyncio

from tests.chat.web.harness import CHROMIUM, open_chromium
from tests.seeding import dice_by_key_alone


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH, so the board was not opened")
    async with open_chromium() as browser:
        yield browser


@pytest.fixture
def seeded():
    with dice_by_key_alone():
        yield
