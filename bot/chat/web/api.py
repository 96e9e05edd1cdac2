"""What a board asks for. Each request carries its link, and is a POST, so no log holds a draft."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated
from weakref import WeakValueDictionary

import msgspec
from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.chat.web.chronicles import Chronicles
from bot.chat.web.files import Packed
from bot.chat.web.guard import Allowance, TurnedAway, as_response, bearer, body
from bot.chat.web.lobby import is_local
from bot.chat.web.watch import Watch
from bot.engine.board import Board
from bot.engine.refusals import Refusal
from bot.referee.background.clock import Clock
from bot.referee.board import answers, news, orders, state
from bot.referee.board.answers import Answer
from bot.referee.board.markup import html
from bot.referee.board.visit import context_for
from bot.referee.messages import MapFile, Message, MoveFile
from bot.referee.pipeline.causes import explain
from bot.referee.pipeline.context import Context
from bot.referee.referee import Referee
from bot.render.maps import vector
from bot.store.links import Link, digest

Number = Annotated[int, Meta(ge=0, le=2**31)]


class Span(Struct):
    after: Number
    last: Number = 2**31


class Numbered(Struct):
    n: Number


class Text(Struct):
    text: str = ""


class Sent(Struct):
    id: Annotated[str, Meta(min_length=8, max_length=64)]
    """The page's own, which it uses again if it is not sure that the command arrived."""
    text: str
    asked: Number | None = None


class Replied(Struct):
    ok: bool
    is_stale: bool
    is_entered: bool
    answers: list[Answer]


@dataclass(frozen=True)
class Allowances:
    """Requests a minute."""

    looks: Allowance = field(default_factory=lambda: Allowance(3_000))
    """For one link, which a whole club of onlookers may share."""
    drafts: Allowance = field(default_factory=lambda: Allowance(300))
    commands: Allowance = field(default_factory=lambda: Allowance(120))
    files: Allowance = field(default_factory=lambda: Allowance(30))
    strangers: Allowance = field(default_factory=lambda: Allowance(120))
    """With no living link, from one address; and for a chronicle, by one link."""


class Api:
    def __init__(
        self,
        referee: Referee,
        clock: Clock,
        watch: Watch,
        chronicles: Chronicles,
        allowances: Allowances,
    ) -> None:
        self._referee, self._clock, self._watch = referee, clock, watch
        self._chronicles, self._allowances = chronicles, allowances
        self._turns: WeakValueDictionary[Link, asyncio.Lock] = WeakValueDictionary()

    def routes(self) -> list[web.RouteDef]:
        handlers = self.state, self.ground, self.orders, self.news, self.command, self.file
        return [
            web.post("/api/wait", self.wait),
            web.post("/api/chronicle", self.chronicle),
            *(web.post(f"/api/{h.__name__}", partial(self._in_turn, h)) for h in handlers),
        ]

    async def wait(self, request: web.Request) -> web.Response:
        link, span = await self._link(request), await body(request, Span)
        await self._watch.wait(link.ledger, span.after, digest(bearer(request)))
        link = await self._link(request)  # It may have ended meanwhile.
        last = await self._referee.ledgers.last_entries([link.ledger])
        return as_response({"n": last[link.ledger]})

    async def chronicle(self, request: web.Request) -> web.Response:
        link = await self._link(request)
        self._allowances.commands.spend(link)
        return await self._chronicles.admit(link.ledger, digest(bearer(request)))

    async def state(self, _: web.Request, context: Context) -> web.Response:
        shown, mail = await state.state(context), self._referee.mail
        if is_local(channel := context.command.channel):  # On Discord they are direct messages.
            whispers = [m for m in await mail.unsent_from(channel) if _is_his(context, m)]
            shown.notices = [html(message.text) for message in whispers]
            if whispers:
                await mail.mark_sent(*whispers)
        return as_response(shown)

    async def ground(self, request: web.Request, context: Context) -> web.Response:
        if context.match.other:
            raise web.HTTPNotFound
        name, main = (await body(request, Text)).text, context.edition.board("")
        # Only a game's own names are asked for, since an edition keeps each board that it makes.
        board = main.related[0] if name and main.related else main
        return (await asyncio.to_thread(_ground, board)).respond(request)

    async def orders(self, request: web.Request, context: Context) -> web.Response:
        self._allowances.drafts.spend(_sender(context))
        return as_response(await orders.orders(context, (await body(request, Text)).text))

    async def news(self, request: web.Request, context: Context) -> web.Response:
        if context.match.other:
            raise web.HTTPNotFound
        span = await body(request, Span)
        self._allowances.drafts.spend(_sender(context))
        return as_response(await news.news(context, span.after, span.last))

    async def command(self, request: web.Request, context: Context) -> web.Response:
        sent, sender = await body(request, Sent), _sender(context)
        is_onlooker = context.command.link == "onlooker"
        (self._allowances.drafts if is_onlooker else self._allowances.commands).spend(sender)
        # The ledger shows each command's id. Made so, one seat cannot repeat another's.
        id = f"board:{digest(repr((sender, sent.id)))[:20]}"
        command = replace(context.command, id=id, text=sent.text, question=sent.asked)
        reply = await self._referee.handle(command)
        messages = [m for m in reply.messages if answers.is_visible(context, m)]
        if reply.stored:
            await self._referee.mail.mark_sent(*(m for m in messages if m.user))
            self._clock.wake()
        has_moved_on = sent.asked not in (None, context.match.asked)
        if is_stale := has_moved_on and not reply.entry:
            messages = [Message(channel=command.channel, text=context.words("web.stale"))]
        said = [await self._answer(context, message) for message in messages]
        return as_response(Replied(reply.ok, is_stale, bool(reply.entry), said))

    async def file(self, request: web.Request, context: Context) -> web.Response:
        """A player's own bytes, which no browser must take for a page."""
        self._allowances.files.spend(_sender(context))
        n, ledger = (await body(request, Numbered)).n, context.writer.ledger.id
        if not (content := await self._referee.ledgers.files.get(ledger, n)):
            raise TurnedAway(404, "file_gone")
        return web.Response(body=content, content_type="application/octet-stream")

    async def _answer(self, context: Context, message: Message) -> Answer:
        """The live map stands in for pictures."""
        others = [file for file in message.files if not isinstance(file, MapFile | MoveFile)]
        files = await self._referee.mail.attachments(replace(message, files=list(others)))
        return answers.answer(context, message, files)

    async def _in_turn(
        self,
        handler: Callable[[web.Request, Context], Awaitable[web.Response]],
        request: web.Request,
    ) -> web.Response:
        """One at a time for each player, so that nobody can take every thread."""
        link = await self._link(request)
        await request.read()  # Before the turn is taken, or a slow sender would hold it.
        async with self._turns.setdefault(link, asyncio.Lock()):
            context = await context_for(self._referee, link)
            try:
                return await handler(request, context)
            except Refusal as refusal:  # Only the game has words for some.
                return as_response({"error": html(explain(context.words, refusal))}, 409)

    async def _link(self, request: web.Request) -> Link:
        key = digest(bearer(request))
        if not (link := await self._referee.ledgers.links.find(key)):
            self._allowances.strangers.spend(request.remote)
            raise TurnedAway(401, "dead_link")
        self._allowances.looks.spend(key)
        return link


def _sender(context: Context) -> tuple[str | None, str]:
    return context.command.ledger, context.command.user


def _is_his(context: Context, message: Message) -> bool:
    return message.user == context.command.user


@lru_cache(maxsize=16)
def _ground(board: Board) -> Packed:
    return Packed.of("ground.json", msgspec.json.encode(vector.ground(board)))
