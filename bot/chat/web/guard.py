"""What every request must pass, and the headers that every response carries."""

import time
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from bot.engine.refusals import Refusal
from bot.referee.board.markup import html
from bot.referee.pipeline.causes import explain
from bot.render.wording import REFEREE

T = TypeVar("T")

LARGEST_REQUEST = 32_000
"""Bytes: the longest command, in any script."""
LOOPBACK = ("127.0.0.1", "localhost", "::1")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " font-src 'self'; img-src 'self' blob:; connect-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class TurnedAway(Exception):
    def __init__(self, status: int, macro: str) -> None:
        self.status, self.macro = status, macro


@dataclass
class Allowance:
    """So many requests a minute, for each sender."""

    most: int
    _minute: int = 0
    _spent: Counter[Hashable] = field(default_factory=Counter)

    def spend(self, sender: Hashable) -> None:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._spent = minute, Counter()
        self._spent[sender] += 1
        if self._spent[sender] > self.most:
            raise TurnedAway(429, "too_fast")


def guard(public: URL | None) -> Middleware:
    """A link travels in a header, which no other site can add. These checks are a second line.

    The Host must be ours, so that a site cannot become this origin by pointing its name here.
    """
    hosts = {*LOOPBACK, *([public.host] if public else [])}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if _host(request) not in hosts:
                raise TurnedAway(421, "wrong_host")
            if request.method == "POST" and not _is_from_our_page(request, public):
                raise TurnedAway(403, "other_site")
            return await handler(request)
        except TurnedAway as turned:
            return _error(request, turned.status, REFEREE(f"web.{turned.macro}"))
        except Refusal as refusal:
            return _error(request, 409, explain(REFEREE, refusal))

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def body(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (ValueError, RecursionError) as error:
        raise TurnedAway(400, "unreadable") from error


def as_response(value: object, status: int = 200) -> web.Response:
    encoded = msgspec.json.encode(value)
    response = web.Response(body=encoded, status=status, content_type="application/json")
    if len(encoded) > 2_000:
        response.enable_compression()
    return response


def _error(request: web.Request, status: int, text: str) -> web.Response:
    if request.method == "POST":
        return as_response({"error": html(text)}, status)
    return web.Response(text=text, status=status)


def _host(request: web.Request) -> str | None:
    try:
        return URL(f"//{request.headers.get('Host', '')}").host
    except ValueError:
        return None


def _is_from_our_page(request: web.Request, public: URL | None) -> bool:
    """A program that is no browser sends neither header, and has only its link to go by."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    ours = {f"http://{request.host}", *([str(public.origin())] if public else [])}
    return request.headers.get("Origin") in (None, *ours)
