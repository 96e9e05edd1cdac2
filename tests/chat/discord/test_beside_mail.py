"""One seat on Discord, and one by mail."""

import asyncio
import re
from datetime import UTC, datetime
from unittest.mock import Mock

import discord
import pytest

from bot.chat import service
from bot.chat.discord import connection
from bot.chat.discord.client import Fetial
from bot.chat.mail.settings import Settings
from bot.referee import replay
from bot.referee.followers import is_follower_id
from tests.chat.mail.harness import MAILBOX, SETTINGS, Office, said


@pytest.fixture
async def server(server):
    """Mail goes by the real clock, and simcord begins in the past."""
    await server.env.advance_time((datetime.now(UTC) - server.env.now()).total_seconds())
    return server


async def invited(server, seat):
    """Ann taps the button, and Zoe mails in the code."""
    office = Office(server.referee)
    await server.slash(server.ann, f"join {seat[0]}")
    seen = await server.press(server.ann, f"Invite {seat[1]} by email")
    assert (seen.public, MAILBOX in seen.private) == ("", True)
    return office, await office.member("Zoe", re.search(r"\w{4}-\w{4}-\w{4}", seen.private)[0])


async def heard(server):
    """What the channel is told when mail wakes the clock."""
    return await server.watch(server.event("shard_resumed", 0))


async def test_each_sees_the_others_moves_and_only_his_own_secrets(server):
    await server.slash(server.ann, "new punic-wars third")
    office, zoe = await invited(server, ("carthage", "Rome"))
    assert "Zoe" in (await heard(server)).public

    await server.slash(server.ann, "standing Phameas withdraws")
    seen = await server.slash(server.ann, "order move Phameas to Utica; done")
    assert server.pinged(seen) == []
    await office.settle()
    assert "Your move" in said(zoe.last)
    assert "move Phameas to Utica" in said(zoe.last)
    assert "withdraws" not in said(zoe.last)

    answer = await zoe.reply("seal a quinquereme\n\nmove Manilius to Messana\ndone")
    seen = await heard(server)
    assert "move Manilius to Messana" in seen.public
    assert server.pinged(seen) == [server.ann.id]
    assert "quinquereme" in said(answer)
    assert "quinquereme" not in seen.text

    await server.slash(server.ann, "seal a xebec")
    seen = await server.slash(server.ann, "reveal")
    assert "Zoe, sealed in entry" in seen.public
    assert "<@0" not in seen.public

    await zoe.reply("stop")
    assert "no longer reaches Zoe" in (await heard(server)).public
    export = await server.referee.ledgers.export((await server.ledger()).id)
    assert not replay.verify(export, server.referee.library).unreplayed
    assert zoe.address not in export + "".join(m.content for m in server.hall.history())
    assert await server.referee.mail.destinations() == []


async def test_a_hand_dealt_on_discord_reaches_a_player_by_mail(server):
    await server.slash(server.ann, "new other Verdun: France, Germany")
    office, zoe = await invited(server, ("France", "Germany"))
    await server.slash(server.ann, "deck new events Mustard")
    seen = await server.slash(server.ann, "deck deal 1 to Germany")
    await office.settle()
    assert "Mustard" in said(zoe.last)
    assert "Mustard" not in seen.text


async def test_no_deadline_runs_for_players_whose_front_end_is_switched_off(server):
    await server.slash(server.ann, "new other Verdun: France, Germany")
    await server.slash(server.ann, "deadline 1 day")
    for seated, front_ends in ((False, 0), (True, 1)):
        if seated:
            await invited(server, ("France", "Germany"))
        clock = Mock()
        await service._expect(server.referee, clock, {is_follower_id: False})
        assert clock.attach.call_count == front_ends


async def test_mail_goes_on_while_discord_cannot_connect(tmp_path, monkeypatch, caplog):
    failures = [OSError("no route"), discord.LoginFailure()]
    is_refused = asyncio.Event()

    async def login(client, token):
        if len(failures) == 1:
            is_refused.set()
        raise failures.pop(0)

    async def run(front_end):
        await is_refused.wait()
        await asyncio.sleep(0.1)

    async def nothing(workers):
        pass

    monkeypatch.setattr(Fetial, "login", login)
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0)
    monkeypatch.setattr(service.MailFrontEnd, "run", run)
    monkeypatch.setattr(service, "get_ready", nothing)
    mailbox = Settings.from_environment(SETTINGS)
    await service.serve("token", tmp_path / "fetial.db", None, print, mailbox=mailbox)
    assert "Cannot reach Discord" in caplog.text
    assert "by email alone" in caplog.text
    assert not (tmp_path / "fetial.db.alive").exists()
