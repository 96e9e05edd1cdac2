"""What Discord is told of the slash commands, and payloads that simcord does not make."""

import simcord

from bot.chat.discord.slash import NOTHING

GUILD_INSTALL = 0
SERVER, BOTS_DIRECT_MESSAGES, OTHER_PRIVATE_CHANNEL = 0, 1, 2


def declared(server):
    (sync,) = server.requests("PUT", "/applications/*/commands")
    return sync.json


async def test_commands_are_declared_only_where_the_bot_can_post(server):
    for command in declared(server):
        assert command["integration_types"] == [GUILD_INSTALL]
        assert command["contexts"] == [SERVER, BOTS_DIRECT_MESSAGES]


async def test_options_are_described_and_typed_text_always_has_one_to_go_to(server):
    for command in declared(server):
        options = command["options"]
        assert all(len(option["description"]) > 1 for option in options), command["name"]
        assert len(options) < 2 or options[0]["required"], command["name"]


async def test_a_command_whose_text_only_seems_required_can_be_sent_bare(server):
    assert (await server.suggestions(server.ann, "new"))[0] == NOTHING
    bare = await server.slash(server.ann, f"new {NOTHING}")
    assert bare.private == (await server.mention(server.ann, "new")).public


async def test_an_option_may_hold_several_lines(server):
    added = await server.slash(server.ann, "table add weather\n1-3 Fair\n4-6 Rain")
    assert "Rain" in added.public


async def test_in_peoples_own_direct_messages_a_private_answer_is_ephemeral(server, monkeypatch):
    user, usual = server.ann.user, simcord.interactions.base_payload

    def in_a_group(*arguments, **keywords):
        record, payload = usual(*arguments, **keywords)
        return record, payload | {"context": OTHER_PRIVATE_CHANNEL}

    heard = server.overhear()
    (own,) = (await server.watch(user.slash("mygames"))).messages
    monkeypatch.setattr(simcord.interactions, "base_payload", in_a_group)
    (shared,) = (await server.watch(user.slash("mygames"))).messages
    assert (own.flags.ephemeral, shared.flags.ephemeral) == (False, True)
    assert [command.direct for command in heard] == [True, False]
