"""What is done about each of Discord's refusals."""

import sqlite3

import pytest

from bot.referee.messages import Button, Document

POSTS = "/channels/*/messages"


def attempts(server, channel):
    return sum(r.path == f"/channels/{channel.id}/messages" for r in server.env.http_requests)


async def test_a_roll_that_cannot_be_sent_is_delivered_later_and_in_order(server):
    server.fail(POSTS, 503, times=None)
    for label in ("first", "second"):
        assert (await server.slash(server.ann, f"roll d6 {label}")).messages == []
    server.mend()
    first, second = (await server.wait(10)).messages
    assert "first" in first.content
    assert "second" in second.content


async def test_what_was_unsent_at_a_restart_goes_with_the_same_nonce(server):
    server.fail(POSTS, 503, times=None)
    await server.mention(server.ann, "roll d6")
    server.mend()
    assert "rolls" in (await server.restart()).public
    posts = [r.json for r in server.env.http_requests if r.path.endswith("/messages")]
    assert len(posts) > 1
    assert len({(post["nonce"], post["content"], post["enforce_nonce"]) for post in posts}) == 1


async def test_a_message_is_not_repeated_while_it_cannot_be_marked_as_sent(server, monkeypatch):
    async def full(*messages):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(server.referee.mail, "mark_sent", full)
    await server.mention(server.ann, "roll d6")
    assert (await server.wait(600)).messages == []
    monkeypatch.undo()
    await server.wait(600)
    assert attempts(server, server.hall) == 1
    assert await server.referee.mail.destinations() == []


@pytest.mark.parametrize(
    ("status", "code"), [(403, 50001), (403, 50013), (403, 160005), (404, 10003)]
)
async def test_a_shut_channel_is_parked_until_its_next_command(server, status, code):
    other = server.guild.create_text_channel("other")
    server.fail(f"/channels/{server.hall.id}/messages", status, code, times=None)
    assert "I cannot post" in (await server.mention(server.ann, "roll d6 kept")).private
    tried = attempts(server, server.hall)
    assert "rolls" in (await server.slash(server.bob, "roll d6", other)).public
    await server.restart(down_for=60)
    await server.wait(86_400)
    assert attempts(server, server.hall) == tried <= 2
    server.mend()
    assert "kept" in (await server.slash(server.ann, "help")).public


async def test_a_game_whose_channel_is_deleted_can_be_moved_with_its_reports(server):
    await server.start()
    await server.slash(server.ann, "order done")
    ledger = await server.referee.ledgers.open_in(str(server.hall.id))
    server.fail(f"/channels/{server.hall.id}/messages", 404, 10003, times=None)
    other = server.guild.create_text_channel("other")
    moved = await server.mention(server.ann, f"game {ledger.id} relocate", other)
    assert "to play" in moved.public
    assert moved.private == ""
    assert "149 BC" in (await server.mention(server.bob, "report", other)).public


async def test_where_the_bot_may_not_post_a_slash_commands_follow_up_shows_the_die(server):
    server.fail(f"/channels/{server.hall.id}/messages", 403, 50013, times=None)
    seen = await server.slash(server.ann, "roll d6 shown")
    assert "shown" in seen.public
    assert "I cannot post" in seen.private
    server.mend()
    assert "shown" not in (await server.slash(server.ann, "roll d6")).public


async def test_a_summons_is_tried_again_if_direct_messages_are_opened_too_fast(server):
    await server.start()
    await server.slash(server.bob, "notify dm")
    server.fail("/users/@me/channels", 400, 40003, times=3)
    assert (await server.slash(server.ann, "order done")).private == ""
    assert server.hall.mention in (await server.wait(10)).private


async def test_an_error_that_is_not_known_loses_no_text(server):
    server.fail(POSTS, 400, 987654, times=None)
    assert (await server.mention(server.ann, "roll d6 kept")).public == ""
    server.mend()
    assert "kept" in (await server.mention(server.ann, "roll d6")).public


async def test_messages_for_another_front_end_are_left_to_it(server):
    await server.post(channel="terminal", text="Not for Discord.")
    assert await server.referee.mail.destinations() == ["terminal"]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_direct_messages_are_offered_in_the_channel_without_the_secret(server, code):
    await server.start()
    server.fail(f"/channels/{server.ann.user.dm_channel.id}/messages", 403, code, times=None)
    seen = await server.mention(server.ann, "preview move Hasdrubal to Utica")
    assert (len(seen.messages), server.pinged(seen)) == (1, [server.ann.id])
    assert "Utica" not in seen.text
    await server.restart()
    assert "Nothing is waiting" in (await server.press(server.bob, "read in private")).private
    collected = await server.press(server.ann, "read in private")
    assert "Utica" in collected.private
    assert collected.public == ""
    assert "Nothing is waiting" in (await server.press(server.ann, "read in private")).private


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_expired_interaction_is_answered_another_way(server, status, code):
    server.fail("/interactions/*", status, code, times=None)
    assert "rolls" in (await server.slash(server.ann, "roll d6")).public
    (message,) = (await server.slash(server.ann, "mygames")).messages
    assert message.channel.id == server.ann.user.dm_channel.id


async def test_a_private_answer_whose_token_has_lapsed_goes_as_a_direct_message(server):
    server.fail("/webhooks/*", 404, 10015, method="PATCH")
    (message,) = (await server.slash(server.ann, "mygames")).messages
    assert message.channel.id == server.ann.user.dm_channel.id


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_message_that_automod_blocks_goes_without_the_users_words(server, code):
    server.fail(POSTS, 400, code)
    said = (await server.slash(server.ann, "roll 1d6+100 rude words")).public
    assert "rude" not in said
    assert "rolls **10" in said
    assert "-# #1 · " in said


async def test_a_message_that_discord_will_never_take_leaves_its_receipts(server):
    server.fail(POSTS, 400, 50035)
    said = (await server.slash(server.ann, "roll d6")).public
    assert "would not let me post" in said
    assert "-# #1 · " in said


@pytest.mark.parametrize(("code", "cause"), [(50013, "Attach Files"), (400001, "take the files")])
async def test_if_files_are_refused_the_text_and_buttons_still_go(server, code, cause):
    server.fail(POSTS, 403, code)
    files, buttons = [Document("map.png", b"PNG")], [Button("join", "join")]
    seen = await server.post(text="A new game.", files=files, buttons=buttons)
    assert seen.public.startswith("A new game.")
    assert cause in seen.public
    assert (seen.files, seen.labels) == ([], ["join"])


async def test_a_map_that_cannot_be_drawn_holds_up_nothing(server, monkeypatch):
    monkeypatch.setattr(server.referee.mail, "attachments", None)
    said = (await server.slash(server.ann, "new punic-wars third")).public
    assert "could not be made" in said
    assert "-# #0 · " in said
