"""A game's status message, and the buttons on its earlier prompts."""

import discord
import pytest

from bot.referee.messages import Button, Document, Menu, Message
from tests.chat.discord.harness import labels, menus

EDITS = "/channels/*/messages/*"


async def post_status(server, text, channel=None):
    channel = str((channel or server.hall).id)
    ledger = await server.referee.ledgers.open_in(channel)
    files = [Document(f"{text}.png", b"PNG")]
    return await server.post(channel=channel, text=text, status_of=ledger.id, files=files)


def pinned(channel):
    return [message for message in channel.history() if message.pinned]


async def test_one_pinned_message_is_edited_even_after_a_restart(server):
    await server.start()
    await post_status(server, "first")
    await server.restart()
    assert (await post_status(server, "second")).messages == []
    (status,) = pinned(server.hall)
    assert (status.content, [file.filename for file in status.attachments]) == (
        "second",
        ["second.png"],
    )


async def test_it_is_kept_current_where_the_bot_may_not_pin(server):
    server.fail("/channels/*/messages/pins/*", 403, 50013, times=None, method="PUT")
    await server.start()
    await post_status(server, "first")
    await post_status(server, "second")
    assert [m.content for m in server.hall.history() if m.content in ("first", "second")] == [
        "second"
    ]
    assert len(server.requests("PUT", "/channels/*/messages/pins/*")) == 1


@pytest.mark.parametrize("cause", ["deleted", "too old"])
async def test_one_that_cannot_be_edited_is_made_anew(server, cause):
    await server.start()
    await post_status(server, "first")
    if cause == "deleted":
        await server.moderator().delete(*pinned(server.hall))
    else:
        server.fail(EDITS, 400, 30046, method="PATCH")
    assert (await post_status(server, "second")).public == "second"
    assert [message.content for message in pinned(server.hall)] == ["second"]


async def test_it_moves_with_its_game(server):
    await server.start()
    await post_status(server, "first")
    ledger, other = await server.ledger(), server.guild.create_text_channel("other")
    await server.relocate(other)
    await post_status(server, "second", other)
    await server.post(text="late", status_of=ledger.id)
    assert pinned(server.hall) == []
    assert [message.content for message in pinned(other)] == ["second"]


async def test_it_is_edited_once_for_all_that_waited_or_that_the_computer_did(server):
    await server.slash(server.ann, "new punic-wars third easy")
    await server.slash(server.ann, "join carthage")
    (status,) = pinned(server.hall)
    edits = f"/channels/*/messages/{status.id}"
    before = len(server.requests("PATCH", edits))
    server.fail("/channels/*/messages", 503, times=None)
    for place in ("Utica", "Carthago"):
        await server.slash(server.ann, f"order move Hasdrubal to {place}")
    server.mend()
    await server.wait(10)
    assert len(server.requests("PATCH", edits)) == before + 1
    await server.slash(server.ann, "order done")
    assert len(server.requests("PATCH", edits)) == before + 2


async def test_it_is_unpinned_when_its_game_is_over(server):
    await server.start()
    (status,) = pinned(server.hall)
    await server.slash(server.ann, "resign")
    assert "has won" in server.now_reads(status).content
    assert pinned(server.hall) == []


async def test_spent_buttons_go_and_the_others_stay_even_after_a_restart(server):
    await server.start()
    ledger = await server.ledger()
    spent, lasting = Button("spent", "order done", ledger.id, ledger.n), Button("map", "map")
    both = [spent, lasting]
    (prompt,) = (
        await server.post(text="?", buttons=both, menus=[Menu("a", both), Menu("b", [spent])])
    ).messages
    await server.slash(server.cat, "roll d6")
    assert labels(server.now_reads(prompt)) == ["spent", "map"]
    await server.restart()
    await server.slash(server.ann, "order done")
    prompt = server.now_reads(prompt)
    assert (prompt.content, labels(prompt)) == ("?", ["map"])
    assert [[item.label for item in menu.options] for menu in menus(prompt)] == [["map"]]
    assert (await server.pick(server.cat, "map", prompt)).files


async def test_only_the_main_button_stands_out(server):
    buttons = [Button("a", "status", main=True), Button("b", "order done", question=3)]
    ((row,),) = [m.components for m in (await server.post(text="?", buttons=buttons)).messages]
    styles = [button.style for button in row.children]
    assert styles == [discord.ButtonStyle.primary, discord.ButtonStyle.secondary]


async def test_buttons_that_release_0_1_0_posted_still_work(server):
    await server.start()
    ledger = await server.ledger()
    long = Button("long", "roll d6 " + "x" * 100)
    stored = Message(channel=str(server.hall.id), text="?", buttons=[Button("a", "a"), long])
    await server.referee.mail.remember(stored)
    ids = {"long": f"kept:{stored.nonce}:1", "short": f"send:{ledger.id}:{ledger.n}:order done"}
    view = discord.ui.View(timeout=None)
    for label, id in ids.items():
        view.add_item(discord.ui.Button(label=label, custom_id=id))
    view.stop()
    old = await server.env.bot.get_channel(server.hall.id).send("?", view=view)
    assert "rolls" in (await server.press(server.ann, "long", old)).public
    assert "`done`" in (await server.press(server.ann, "short", old)).public
