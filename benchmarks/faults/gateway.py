"""Discord's gateway on loopback: one shard, which can be dropped and resumed."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

Json = dict[str, Any]

BOT, SERVER = "900000000000000001", "900000000000000002"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION = 0, 1, 2, 6, 7, 9
HELLO, ACKNOWLEDGED = 10, 11


def user(id: str) -> Json:
    return {"id": id, "username": f"u{id}", "discriminator": "0", "avatar": None, "bot": id == BOT}


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.turn_away_with: int | None = None
        """A close code with which to answer the next login."""
        self.logins = 0
        self.connected = asyncio.Event()
        self._socket: web.WebSocketResponse | None = None
        self._session: list[Json] = []

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, frame.json())
        if self._socket is socket:
            self.let_go()
        return socket

    async def dispatch(self, event: str, data: Json) -> None:
        """What is sent while the line is down is sent again if the session is resumed."""
        frame = {"op": DISPATCH, "t": event, "s": len(self._session) + 1, "d": data}
        self._session.append(frame)
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_json(frame)

    def let_go(self) -> web.WebSocketResponse | None:
        socket, self._socket = self._socket, None
        self.connected.clear()
        return socket

    async def _answer(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": ACKNOWLEDGED})
        elif frame["op"] == IDENTIFY and self.turn_away_with:
            await socket.close(code=self.turn_away_with)
        elif frame["op"] == IDENTIFY:
            self._socket, self._session = socket, []
            self.logins += 1
            session = {"session_id": "s", "resume_gateway_url": self.url, "shard": [0, 1]}
            guilds = [{"id": SERVER, "unavailable": True}]
            await self.dispatch("READY", session | {"user": user(BOT), "guilds": guilds})
            await self.dispatch("GUILD_CREATE", {"id": SERVER, "name": "club", "member_count": 1})
            self.connected.set()
        elif frame["op"] == RESUME:
            seen = frame["d"]["seq"]
            while seen < len(self._session):
                await socket.send_json(self._session[seen])
                seen += 1
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.connected.set()
