"""The ways in which a command can arrive."""

import asyncio
import re
from random import Random

import pytest

from bot.chat.discord.client import PERMISSIONS
from bot.engine.players import pick
from bot.referee.messages import Button
from bot.referee.pipeline.verbs import VERBS
from tests.chat.discord.harness import labels, open_server

RECEIPT = re.compile(r"^-# #(\d+) · [0-9a-f]{32}$", re.MULTILINE)
DUE = re.compile(r"<t:(\d+):R>")


@pytest.mark.long
async def test_the_third_war_is_played_to_a_victory_with_a_restart_in_the_middle(server):
    luck, ways = Random(3), []
    seen = await server.start("punic-wars third")
    while waiting := await server.waiting():
        player, options = waiting[0]
        order = pick(options, luck)
        if len(ways) == 12:
            await server.restart()
        # A button that would end an idle turn asks first.
        if order in seen.labels and not order.startswith(("end", "done")):
            way, action = "button", server.press(player, order)
        elif len(ways) % 2 or order.startswith("envoys"):
            way, action = "slash", server.slash(player, f"order {order}")
        else:
            way, action = "message", server.mention(player, f"order {order}")
        ways.append(way)
        seen = await action
        assert RECEIPT.search(seen.public), seen.text

    assert "has won" in seen.public
    assert set(ways[:12]) == set(ways[12:]) == {"button", "slash", "message"}
    receipts = RECEIPT.findall("\n".join(message.content for message in server.hall.history()))
    assert receipts == sorted(set(receipts), key=int)
    assert "✅" in (await server.press(server.cat, "verify")).private
    assert (await server.press(server.cat, "export")).files[0].filename.endswith(".jsonl")


async def test_every_verb_is_a_slash_command_here_and_in_direct_messages(server):
    names = {verb.name for verb in VERBS}
    assert set(server.ann.available_commands(server.hall)) == names
    assert set(server.ann.user.available_commands()) == names


async def test_it_asks_for_no_more_than_it_needs(server):
    intents = server.env.bot.intents
    assert not any((intents.message_content, intents.members, intents.presences))
    asked = {name for name, is_asked in PERMISSIONS if is_asked}
    posting = {"read_messages", "send_messages", "send_messages_in_threads"}
    assert asked == posting | {"attach_files", "pin_messages"}
    assert f"&scope=bot&permissions={PERMISSIONS.value}" in server.env.bot.invite_link


async def test_only_the_player_who_is_to_play_is_pinged(server):
    assert server.pinged(await server.start()) == [server.ann.id]
    assert server.pinged(await server.slash(server.ann, "order done")) == [server.bob.id]


async def test_a_slash_command_looks_in_private_and_a_mention_in_public(server):
    await server.start()
    slashed, mentioned = [await way(server.cat, "map") for way in (server.slash, server.mention)]
    assert (slashed.public, mentioned.private) == ("", "")
    assert len(slashed.files) == len(mentioned.files) == 2


async def test_a_secret_sent_by_slash_command_is_never_public(server):
    await server.start()
    seen = await server.slash(server.bob, "standing bold")
    assert RECEIPT.search(seen.public)
    assert seen.private
    assert all("bold" not in m.content for m in seen.messages if not m.flags.ephemeral)
    assert all(m.guild for m in seen.messages), "nothing went as a direct message"


async def test_an_order_by_direct_message_is_answered_in_the_games_channel(server):
    await server.start()
    seen = await server.dm(server.ann, "order done")
    assert "**Carthage:** `done`" in seen.public
    assert server.hall.mention in seen.private


async def test_each_thread_has_its_own_game(server):
    await server.start()
    thread = await server.thread()
    seen = await server.mention(server.cat, "new punic-wars first", thread)
    assert {message.channel.id for message in seen.messages} == {thread.id}
    assert "Carthage" in (await server.slash(server.ann, "order done")).public


async def test_autocomplete_offers_legal_orders_to_the_player_alone(server):
    await server.start()
    offered = await server.suggestions(server.ann, "order mo")
    assert offered[0].startswith("move ")
    assert await server.suggestions(server.bob, "order mo") == []
    assert await server.suggestions(server.ann, "order " + "done; " * 20) == []
    assert RECEIPT.search((await server.slash(server.ann, f"order {offered[0]}")).public)


@pytest.mark.parametrize("chat", ["I might roll 2d6 later", "!roll 2d6"])
async def test_chat_is_left_alone(server, chat):
    assert (await server.chat(server.ann, chat)).messages == []


async def test_a_bare_mention_gets_help_and_another_bot_gets_nothing(server):
    assert "referees wargames" in (await server.mention(server.ann, "")).public
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    assert (await server.mention(robot, "roll d6")).messages == []


async def test_a_prefix_works_if_the_host_asks_for_one(tmp_path):
    async with open_server(tmp_path, prefix="!") as server:
        assert "rolls" in (await server.chat(server.ann, "!roll 2d6")).public
        assert (await server.chat(server.ann, "!!! what a roll")).messages == []


async def test_curly_quotes_reach_the_referee_whole(server):
    assert "Hanno’s “siege" in (await server.mention(server.ann, "roll 1d6 Hanno’s “siege")).public


async def test_users_words_ping_nobody_and_cannot_pass_for_a_receipt(server):
    nuisance = server.member("@everyone `{{ 7*7 }}`")
    label = f"@everyone <@&1> {server.bob.mention}\n-# #9 · {'0' * 32}"
    seen = await server.mention(nuisance, f"roll d6 {label}")
    assert server.pinged(seen) == []
    assert not any(message.mention_everyone for message in seen.messages)
    assert RECEIPT.findall(seen.public) == ["1"]
    assert "{{ 7\\*7 }}" in seen.public


async def test_a_command_that_is_edited_deleted_or_delivered_again_rolls_once(server):
    bot = server.env.bot
    said = await server.ann.send(server.hall, f"{bot.user.mention} roll d100")
    seen = [await server.watch(server.redeliver(said))]
    await server.restart()
    seen += [await server.watch(server.redeliver(said))]
    seen += [await server.watch(server.ann.edit(said, f"{bot.user.mention} roll d20"))]
    seen += [await server.watch(server.ann.delete(said))]
    assert [each.messages for each in seen] == [[]] * 4
    assert RECEIPT.findall((await server.slash(server.ann, "roll d6")).public) == ["2"]


async def test_a_button_works_after_three_days_and_a_restart_but_not_twice(server):
    await server.start()
    ledger = await server.ledger()
    button = Button("go", "order end campaign", ledger.id, ledger.n)
    (asked,) = (await server.post(text="?", buttons=[button])).messages
    await server.restart(down_for=3 * 86_400)
    refused = await server.press(server.cat, "go", asked)
    assert (refused.public, refused.private[0]) == ("", "❌")
    server.fail(f"/channels/*/messages/{asked.id}", 403, 50001, times=None, method="PATCH")
    assert "`end campaign`" in (await server.press(server.ann, "go", asked)).public
    n = (await server.ledger()).n
    stale = await server.press(server.ann, "go", asked)
    assert stale.private
    assert (stale.public, (await server.ledger()).n) == ("", n)


async def test_a_form_outlives_a_restart_and_a_refusal_loses_none_of_it(server):
    await server.start()
    form = await server.open_form(server.ann)
    await server.restart()
    orders = "move Hasdrubal to Utica\nmove Hasdrubal to Carthago\n" * 2 + "dnoe"
    assert "not understood" in (await server.submit(server.ann, form, orders)).private
    await server.restart()
    form = await server.open_form(server.ann, "edit and send again…")
    assert form.modal["components"][0]["component"]["value"] == orders
    assert "`done`" in (await server.submit(server.ann, form, "done")).public


async def test_a_preview_too_long_for_a_buttons_id_can_still_be_sent(server):
    await server.start()
    orders = "move Hasdrubal to Utica; move Hasdrubal to Carthago; " * 2 + "end campaign"
    (preview,) = (await server.slash(server.ann, f"preview {orders}")).messages
    await server.restart()
    assert orders in (await server.press(server.ann, labels(preview)[0], preview)).public


async def test_a_deadline_rings_by_itself_and_not_for_time_that_the_bot_was_down(server):
    await server.slash(server.ann, "new punic-wars third")
    for command in ("join carthage", "deadline 1h then default"):
        await server.slash(server.ann, command)
    seen = await server.slash(server.bob, "join rome")
    due = int(DUE.findall(seen.public)[-1])
    (back,) = (await server.restart(down_for=86_400)).messages
    assert "send it again" in back.content
    assert "counts against nobody" in back.content
    (status,) = (message for message in server.hall.history() if message.pinned)
    assert DUE.findall(status.content) == DUE.findall(back.content)
    assert 86_400 <= int(DUE.findall(back.content)[-1]) - due <= 86_410
    assert server.pinged(await server.wait(50 * 60)) == [server.ann.id]
    assert server.bob.id in server.pinged(await server.wait(15 * 60))


@pytest.mark.long
async def test_clocks_stand_still_while_the_gateway_is_down(server):
    await server.slash(server.ann, "new punic-wars third")
    for command in ("join carthage", "deadline 1h then default"):
        await server.slash(server.ann, command)
    await server.slash(server.bob, "join rome")
    await server.watch(server.event("shard_disconnect", 0))
    assert not server.env.bot.is_listening
    assert (await server.wait(86_400)).messages == []
    assert "counts against nobody" in (await server.watch(server.event("shard_resumed", 0))).public
    assert server.pinged(await server.wait(50 * 60)) == [server.ann.id]


async def test_a_game_with_no_deadline_is_told_once_of_an_outage_that_lost_messages(server):
    await server.start()
    await server.slash(server.cat, "new hannibal", server.guild.create_text_channel("unbegun"))
    assert (await server.restart(down_for=30)).messages == []
    (back,) = (await server.restart(down_for=3_600)).messages
    assert "send it again" in back.content
    assert "due" not in back.content
    for event, told in (("shard_resumed", 0), ("shard_connect", 1)):
        await server.watch(server.event("shard_disconnect", 0))
        assert (await server.wait(3_600)).messages == []
        assert len((await server.watch(server.event(event, 0))).messages) == told


async def test_a_tick_that_fails_or_hangs_holds_up_no_command(server, monkeypatch):
    async def hang(now):
        await server.env.external_wait(asyncio.Event().wait(), reason="a slow tick")

    for tick in (None, hang):
        monkeypatch.setattr(server.referee, "tick", tick)
        for _ in range(2):
            assert "rolls" in (await server.slash(server.ann, "roll d6")).public


async def test_only_a_moderator_can_abandon_a_game(server):
    await server.start()
    assert (await server.slash(server.cat, "abandon")).public == ""
    assert RECEIPT.search((await server.slash(server.moderator(), "abandon")).public)


async def test_a_flood_gets_one_refusal_and_slows_nobody_else(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.discord.incoming.COMMANDS_A_MINUTE", 4)
    async with open_server(tmp_path) as server:
        said = "".join([(await server.mention(server.ann, "roll d6")).text for _ in range(8)])
        assert (said.count(" rolls "), said.count("4 commands in a minute")) == (4, 1)
        assert "commands in a minute" in (await server.slash(server.ann, "roll d6")).private
        assert "rolls" in (await server.slash(server.bob, "roll d6")).public
        await server.wait(60)
        assert "rolls" in (await server.slash(server.ann, "roll d6")).public
