"""A drand relay on loopback, which serves three real rounds of quicknet."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.dice.ledger.beacon import NOTICE, round_time

QUICKNET = json.loads((Path(__file__).parents[1] / "data/drand-quicknet.json").read_text())
ROUNDS = {int(round): signature for round, signature in QUICKNET["rounds"].items()}


def due(round):
    return datetime.fromtimestamp(round_time(round), UTC)


def asking_time(round):
    """A command that is given then has to wait for this round."""
    return datetime.fromtimestamp(round_time(round) - NOTICE, UTC)


class Relay:
    """Clear `rounds` to put it out of service, or change one to make it lie."""

    def __init__(self):
        self.url = None
        self.rounds = dict(ROUNDS)
        self.asked = []

    async def answer(self, request):
        round = int(request.match_info["round"])
        self.asked.append(round)
        if round not in self.rounds:
            raise web.HTTPNotFound
        return web.json_response({"round": round, "signature": self.rounds[round]})


@asynccontextmanager
async def open_relay():
    relay, app = Relay(), web.Application()
    app.router.add_get(f"/{QUICKNET['chain_hash']}/public/{{round}}", relay.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        relay.url = f"http://127.0.0.1:{server.port}"
        yield relay
