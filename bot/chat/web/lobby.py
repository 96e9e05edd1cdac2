"""The list of games, for `fetial web` alone. Its key is in the address that the command prints."""

import asyncio
import secrets
from datetime import UTC, datetime
from functools import cache
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from bot.chat.web import files
from bot.chat.web.guard import TurnedAway, as_response, bearer, body
from bot.referee.background.clock import Clock
from bot.referee.board.markup import html
from bot.referee.library import Box
from bot.referee.messages import Command
from bot.referee.referee import Referee
from bot.referee.state.match import LONGEST_NAME
from bot.referee.state.snapshot import Snapshot
from bot.render.maps import vector
from bot.render.wording import unescaped
from bot.store.ledgers import Ledger
from bot.store.links import Link, digest, new_token

_LOCAL = "web-"
HOST, FRIEND = f"{_LOCAL}host", f"{_LOCAL}friend"
MOST_LISTED = 50

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class NewGame(Struct):
    game: str
    scenario: str
    side: str
    name: Name
    friend: Name | None = None
    """With none, the computer takes the other side."""
    easy: bool = False
    options: list[str] = []


class Named(Struct):
    ledger: str


class Listed(Struct):
    ledger: str
    title: str
    turn: str
    players: str
    standing: str
    is_open: bool


def is_local(destination: str) -> bool:
    """Whether it is the channel or a player of a game that was begun here, and not on Discord."""
    return destination.removeprefix("@").startswith(_LOCAL)


class Lobby:
    def __init__(self, referee: Referee, clock: Clock) -> None:
        self._referee, self._clock = referee, clock
        self.key = new_token()
        self._page = files.page("lobby.html", boxes=referee.library.boxes, longest=LONGEST_NAME)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self.page),
            web.get("/covers/{game}.svg", self.cover),
            web.post("/api/games", self.games),
            web.post("/api/new", self.new),
            web.post("/api/open", self.open),
        ]

    async def page(self, request: web.Request) -> web.Response:
        return self._page.respond(request)

    async def cover(self, request: web.Request) -> web.Response:
        if not (box := self._referee.library.boxes.get(request.match_info["game"])):
            raise web.HTTPNotFound
        return (await asyncio.to_thread(_cover, box)).respond(request)

    async def games(self, request: web.Request) -> web.Response:
        self._require_key(request)
        ledgers = sorted(await self._referee.ledgers.played_by(HOST), key=lambda x: not x.is_open)
        return as_response([self._listed(ledger) for ledger in ledgers[:MOST_LISTED]])

    async def new(self, request: web.Request) -> web.Response:
        self._require_key(request)
        wanted, channel = await body(request, NewGame), f"{_LOCAL}{secrets.token_hex(6)}"
        solo = [] if wanted.friend else ["easy" if wanted.easy else "solo"]
        opening = " ".join(["new", wanted.game, wanted.scenario, *wanted.options, *solo])
        said = [(HOST, wanted.name, opening), (HOST, wanted.name, f"join {wanted.side}")]
        said += [(FRIEND, wanted.friend, "join")] if wanted.friend else []
        for user, name, text in said:
            id, now = f"board:{secrets.token_hex(10)}", datetime.now(UTC)
            command = Command(id=id, at=now, user=user, name=name, channel=channel, text=text)
            reply = await self._referee.handle(command)
            self._clock.wake()
            if not reply.ok:
                return as_response({"error": html(reply.messages[0].text)}, 409)
        assert reply.ledger
        return await self._links(reply.ledger)

    async def open(self, request: web.Request) -> web.Response:
        self._require_key(request)
        return await self._links((await body(request, Named)).ledger)

    async def _links(self, id: str) -> web.Response:
        """One for each person at this screen."""
        ledger = await self._referee.ledgers.get(id)
        if not ledger or not is_local(ledger.channel):
            raise web.HTTPNotFound
        match, links = Snapshot.load(ledger.snapshot).match, self._referee.ledgers.links
        seated = [user for user in (HOST, FRIEND) if match and user in match.people]
        tokens = [await links.make(Link(id, user)) for user in seated]
        return as_response({"address": f"board#{'.'.join(tokens)}"})

    def _listed(self, ledger: Ledger) -> Listed:
        match = Snapshot.load(ledger.snapshot).match
        assert match
        edition = self._referee.library.edition_for(match)
        return Listed(
            ledger.id,
            edition.title,
            edition.game.view(edition.load(match.course.state)).title,
            unescaped(edition.words("web.listed_players", match)),
            unescaped(edition.words("web.listed_game", match, ledger.is_open, match.to_play)),
            ledger.is_open,
        )

    def _require_key(self, request: web.Request) -> None:
        if not secrets.compare_digest(digest(bearer(request)), digest(self.key)):
            raise TurnedAway(401, "wrong_key")


@cache
def _cover(box: Box) -> files.Packed:
    board = box.edition(box.cover.default_scenario).board("")
    return files.Packed.of("cover.svg", vector.svg(board).encode())
