"""Files that come with a command."""

import pytest

from bot.referee.messages import LARGEST_ATTACHMENT

WEATHER = ("weather.csv", "d6,Result\r\n1-3,Fair\r\n4-6,Rain\r\n".encode("utf-8-sig"))


@pytest.mark.parametrize("way", ["slash", "mention"])
async def test_a_table_can_be_attached(server, way):
    if way == "slash":
        added = await server.slash(server.ann, "table add weather", file=WEATHER)
    else:
        added = await server.mention(server.ann, "table add weather", files=[WEATHER])
    assert "Rain" in added.public
    assert "-# #" in (await server.slash(server.bob, "resolve weather")).public


@pytest.mark.parametrize(
    ("files", "cause"),
    [([WEATHER, WEATHER], "one file"), ([("a.csv", bytes(LARGEST_ATTACHMENT + 1))], "at most")],
)
async def test_too_many_or_too_large_is_refused(server, files, cause):
    assert cause in (await server.mention(server.ann, "table add weather", files=files)).public


async def test_a_photo_beside_a_roll_is_ignored(server):
    photo = ("board.jpg", bytes(LARGEST_ATTACHMENT + 1))
    assert "rolls" in (await server.mention(server.ann, "roll d6", files=[photo])).public
