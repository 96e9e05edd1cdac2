"""What comes with a command: its files and its place."""

import pytest

from bot.referee.messages import LARGEST_ATTACHMENT, Document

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


async def test_of_files_that_a_verb_does_not_take_the_referee_gets_only_the_names(server):
    heard = server.overhear()
    photos = [("board.jpg", bytes(LARGEST_ATTACHMENT + 1)), ("dice.jpg", b"JPG")]
    assert "rolls" in (await server.mention(server.ann, "roll d6", files=photos)).public
    assert heard[0].attachment == Document("board.jpg, dice.jpg", b"")


async def test_the_referee_is_told_which_channel_a_thread_is_in(server):
    heard = server.overhear()
    thread = await server.thread()
    for way in (server.slash, server.mention):
        for channel in (thread, server.hall):
            await way(server.ann, "roll d6", channel)
    assert [command.parent for command in heard] == [str(server.hall.id), None] * 2


async def test_a_roll_in_a_games_thread_says_which_record_it_is_on(server):
    await server.start()
    seen = await server.mention(server.ann, "roll d6", await server.thread())
    assert server.hall.mention in seen.public
