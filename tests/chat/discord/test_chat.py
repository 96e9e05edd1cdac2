"""Replies, mentions in the middle of a message, and edits."""

import pytest

CHAT = [
    "done for today",
    "close one!",
    "Close!",
    "done?",
    "nice roll",
    "resign yourself to it",
    "roll on Friday",
    "agree with you there",
    "accept my apologies",
    "undo that and I win",
    "pause for lunch",
    "dice hate me",
    "deadline is tight",
    "computer says no",
    "draw your own conclusions",
    "reveal yourself",
    "move along, nothing to see",
    "Hasdrubal is doomed",
    "r u there",
    "later all",
    "🎉",
]


async def test_a_reply_to_the_bot_is_heard_as_a_command(server):
    await server.start()
    assert (
        "move Hasdrubal to Utica" in (await server.reply(server.ann, "Hasdrubal to Utica")).public
    )
    assert "`done`" in (await server.reply(server.ann, "Done!")).public
    assert "rolls" in (await server.reply(server.cat, "roll d6")).public


@pytest.mark.parametrize("text", ["roll d6 {}", "ok {} roll d6", "Roll d6, {} please!"])
async def test_the_bots_name_need_not_come_first(server, text):
    assert (
        "rolls" in (await server.chat(server.ann, text.format(server.env.bot.user.mention))).public
    )


async def test_chat_runs_nothing_and_gets_at_most_a_line(server):
    await server.start()
    before, answers = await server.ledger(), {server.ann: [], server.cat: []}
    for user, seen in answers.items():
        for text in CHAT:
            seen.append((await server.reply(user, text)).text)
            assert "\n" not in seen[-1], text
    for text in ("you could send {} resign", "ask {} to roll d6", "done {}?", "done for now {}"):
        said = await server.chat(server.ann, text.format(server.env.bot.user.mention))
        assert "\n" not in said.text
    assert (await server.ledger()).n == before.n
    assert sum("took that for chat" in text for text in answers[server.cat]) == 1


async def test_a_reply_cannot_close_a_record_but_is_told_how_to(server):
    await server.mention(server.ann, "roll d6")
    assert "`/close`" in (await server.reply(server.ann, "close!")).public
    assert (await server.ledger()).is_open


async def test_a_mistyped_order_in_a_reply_is_explained_at_a_tap(server):
    await server.start()
    (hint,) = (await server.reply(server.ann, "move Hasdrubal to Xanadu")).messages
    assert "nothing was done" in hint.content
    assert "Xanadu" in (await server.press(server.ann, "why not?", hint)).private


async def test_a_reply_to_another_person_is_left_alone(server):
    theirs = await server.bob.send(server.hall, "Your move.")
    assert (await server.reply(server.ann, "roll d6", theirs)).messages == []


async def test_a_reply_whose_text_discord_withholds_is_told_so(server):
    await server.mention(server.ann, "roll d6")
    assert "with the @ on" in (await server.reply(server.ann, "roll d6", ping=False)).public


async def test_a_refused_command_that_is_edited_is_told_once_to_be_sent_anew(server):
    bot = server.env.bot.user.mention
    said = await server.ann.send(server.hall, f"{bot} rlol d6")
    await server.restart()
    assert "new message" in (await server.watch(server.ann.edit(said, f"{bot} roll d6"))).public
    assert (await server.watch(server.ann.edit(said, f"{bot} roll d8"))).messages == []
    assert await server.ledger() is None
