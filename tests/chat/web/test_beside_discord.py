import asyncio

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
