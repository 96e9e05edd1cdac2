import asyncio
import sys

import psutil
import pytest

from benchmarks.faults.host import PATIENCE, launch
from benchmarks.faults.stand_in import open_stand_in
from bot.chat.web.server import Site, serving
from tests.chat.discord.harness import open_server
from tests.chat.web.client import Visitor, open_session, token_in


async def test_one_player_moves_on_the_board_and_the_other_in_the_channel(tmp_path):
    async with open_server(tmp_path) as server, open_session() as session:
        site = Site(0, url="https://fetial.test/")
        async with serving(server.referee, server.env.bot.clock, site) as served:
            await server.start("punic-wars third")
            seen = await server.press(server.ann, "Open the board")
            assert "https://fetial.test/board#" in seen.private
            assert not seen.public
            ann = Visitor(session, served.local, token_in(seen.private))

            seen = await server.watch(ann.send("move Phameas to Utica; done"))
            assert "move Phameas to Utica" in seen.public
            assert server.pinged(seen) == [server.bob.id]
            state = await ann.ask("state")
            assert state["headline"] == "Waiting for Rome"

            waiting = asyncio.create_task(ann.ask("wait", after=state["n"]))
            await server.slash(server.bob, "order move Manilius to Messana; done")
            assert (await waiting)["n"] > state["n"]
            step = (await ann.ask("news", after=state["n"]))["steps"][0]
            assert (step["heading"], step["is_foreseen"]) == ("Rome", False)
            assert "Messana" in step["html"]
            assert step["scene"]["trails"]
            assert (await ann.ask("state"))["is_my_move"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.parametrize("flags", [(), ("--url", "https://fetial.test")])
async def test_the_bot_opens_a_port_only_if_it_has_an_address(tmp_path, flags):
    async with open_stand_in() as discord:
        process = await launch(discord, tmp_path / "fetial.db", "run", "--port", "0", *flags)
        try:
            await asyncio.wait_for(discord.gateway.connected.wait(), PATIENCE)
            sockets = psutil.Process(process.pid).net_connections()
        finally:
            process.terminate()
            await process.communicate()
    listening = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == (["127.0.0.1"] if flags else [])
    assert process.returncode == 0
