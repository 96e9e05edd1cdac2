"""As much of Discord as the bot uses, on loopback. It keeps what is posted, and can refuse it."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any

from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.utils import time_snowflake

from benchmarks.faults.gateway import BOT, SERVER, Gateway, Json, user

TOKEN = "stand.in.token-that-must-never-be-logged"
DIRECT = "7"
"""The id of a user's direct channel is his own, after this."""

_MEMBER = {"roles": [], "flags": 0, "joined_at": None}
_FIRST_RESPONSE_IS_A_MESSAGE = 4
_EPHEMERAL = 1 << 6


@dataclass
class Refusal:
    path: str
    """A pattern for the method and the path, as in `POST /channels/5/`."""
    status: int
    code: int = 0
    times: int = 1
    after_accepting: bool = False
    """The message is posted all the same, and only the answer is lost."""
    holding: str = ""
    """Only a request with these words in it is refused."""
    used: int = 0

    def meets(self, route: str, body: object) -> bool:
        return (
            self.used < self.times
            and bool(re.match(self.path, route))
            and self.holding in str(body)
        )


@dataclass
class Sent:
    """A command, and what became of it."""

    event: str
    data: Json
    answered: asyncio.Event
    private: str = ""
    succeeded: bool = False
    """An interaction that was acknowledged, and then wholly answered in public."""
    spoilt: bool = False
    """The response to it was refused, so any answer came another way."""


class StandIn:
    def __init__(self) -> None:
        self.url, self.gateway = "", Gateway()
        self.refusals: list[Refusal] = []
        self.posts: defaultdict[str, list[Json]] = defaultdict(list)
        self.sent: dict[str, Sent] = {}
        self.repeats_dropped = 0
        self._nonces: set[str] = set()
        self._awaited: defaultdict[str, list[Sent]] = defaultdict(list)
        self._serial = count()

    def text_in(self, channel: str) -> str:
        return "\n".join(post["content"] or "" for post in self.posts[channel])

    async def mention(self, who: str, channel: str, text: str, at: datetime | None = None) -> Sent:
        said = _message(self._id(at), channel, who, f"<@{BOT}> {text}")
        sent = await self._send("MESSAGE_CREATE", said | {"guild_id": SERVER, "member": _MEMBER})
        self._awaited[channel].append(sent)
        return sent

    async def slash(self, who: str, channel: str, verb: str, **options: str) -> Sent:
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
        return await self._interact(2, who, channel, {"name": verb, "type": 1, "options": given})

    async def press(self, who: str, channel: str, button: str) -> Sent:
        return await self._interact(3, who, channel, {"custom_id": button, "component_type": 2})

    async def answer(self, request: web.Request) -> web.Response:
        route = f"{request.method} {request.path}"
        try:
            body = await _body(request)
        except (OSError, ValueError):
            return _json({}, 400)  # The bot was killed in the middle of it.
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        refusal = next((each for each in self.refusals if each.meets(route, body)), None)
        if not refusal:
            return _json(self._accept(request.method, request.path.split("/")[1:], body))
        refusal.used += 1
        if found := re.search(rf"{TOKEN}(\d+)", route):
            self.sent[found[1]].spoilt = True
            self.sent[found[1]].answered.set()
        if refusal.after_accepting:
            self._accept(request.method, request.path.split("/")[1:], body)
        return _json({"code": refusal.code, "message": "No", "retry_after": 0.1}, refusal.status)

    def _accept(self, method: str, path: list[str], body: Json) -> object:
        match path:
            case ["users", "@me"]:
                return user(BOT)
            case ["oauth2", "applications", "@me"]:
                blank = dict.fromkeys(
                    ("icon", "bot_public", "bot_require_code_grant", "verify_key")
                )
                return blank | {"id": BOT, "name": "Fetial", "description": "", "owner": user("1")}
            case ["gateway", "bot"]:
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}
            case ["users", "@me", "channels"]:
                to = str(body["recipient_id"])
                return {"id": DIRECT + to, "type": 1, "recipients": [user(to)]}
            case ["channels", channel, "messages"]:
                self._post(channel, body)
                return _message(self._id(), channel, BOT, "")
            case ["channels", channel, "messages", id] if method == "PATCH":
                return _message(id, channel, BOT, "")
            case ["interactions", id, _, "callback"]:
                if body["type"] == _FIRST_RESPONSE_IS_A_MESSAGE:
                    self._respond(self.sent[id], method, body["data"])
                return {"interaction": {"id": id}}
            case ["webhooks", _, token, *_]:
                self._respond(self.sent[token.removeprefix(TOKEN)], method, body)
                return _message(self._id(), "1", BOT, "")
        return []

    def _post(self, channel: str, body: Json) -> None:
        if body["enforce_nonce"] and body["nonce"] in self._nonces:
            self.repeats_dropped += 1
            return
        self._nonces.add(body["nonce"])
        self.posts[channel].append(body)
        for sent in self._awaited.pop(channel, ()):
            sent.answered.set()

    def _respond(self, sent: Sent, method: str, body: Json) -> None:
        if method == "POST" and not body.get("flags", 0) & _EPHEMERAL:
            self.posts[sent.data["channel"]["id"]].append(body)
            return
        sent.private += f"{body.get('content') or ''}\n"
        sent.succeeded = method == "DELETE" and not sent.spoilt
        sent.answered.set()

    async def _interact(self, kind: int, who: str, channel: str, data: Json) -> Sent:
        id = self._id()
        interaction = {"id": id, "type": kind, "data": data, "token": TOKEN + id, "version": 1}
        interaction |= {"application_id": BOT, "attachment_size_limit": 0, "guild_id": SERVER}
        interaction["member"] = _MEMBER | {"user": user(who)}
        interaction["channel"] = {"id": channel, "type": 0, "name": "hall", "position": 0}
        return await self._send("INTERACTION_CREATE", interaction)

    async def _send(self, event: str, data: Json) -> Sent:
        sent = self.sent[data["id"]] = Sent(event, data, asyncio.Event())
        await self.gateway.dispatch(event, data)
        return sent

    def _id(self, at: datetime | None = None) -> str:
        return str(time_snowflake(at or datetime.now(UTC)) + next(self._serial))


@asynccontextmanager
async def open_stand_in() -> AsyncIterator[StandIn]:
    discord, app = StandIn(), web.Application(client_max_size=25 * 2**20)
    app.router.add_get("/", discord.gateway.serve)
    app.router.add_route("*", "/{path:.+}", discord.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        discord.url = f"http://127.0.0.1:{server.port}"
        discord.gateway.url = f"ws://127.0.0.1:{server.port}/"
        yield discord


async def _body(request: web.Request) -> Any:
    if request.content_type == "multipart/form-data":
        return json.loads(str((await request.post())["payload_json"]))
    return json.loads(await request.read() or "{}")


def _json(value: object, status: int = 200) -> web.Response:
    """discord.py wants exactly this type, and takes a 429 with no `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _message(id: str, channel: str, author: str, content: str) -> Json:
    return {"id": id, "channel_id": channel, "type": 0, "author": user(author), "content": content}
