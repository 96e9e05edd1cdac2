import pytest

from tests.chat.discord.harness import open_server


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path) as server:
        yield server
