"""A game's chronicle, for whoever holds a link to its board.

A browser sends no header with a plain visit, so the board first asks for a cookie. That holds the
link's hash, which opens nothing else and ends when the link does.
"""

import asyncio

from aiohttp import web
from yarl import URL

from bot.chat.web.files import Packed
from bot.chat.web.guard import Allowance, TurnedAway, as_response
from bot.referee.messages import ChronicleFile, Message
from bot.referee.referee import Referee
from bot.render.chronicle.page import policy

COOKIE = "chronicle"
MOST_KEPT = 6
"""Each is a few megabytes."""


class Chronicles:
    def __init__(self, referee: Referee, public: URL | None, allowance: Allowance) -> None:
        self._referee, self._public, self._allowance = referee, public, allowance
        self._kept: dict[str, tuple[int, asyncio.Task[Packed]]] = {}

    async def admit(self, ledger: str, digest: str) -> web.Response:
        """It answers when the page is ready, so that the board can say that it is being made."""
        await self._page(ledger)
        public, address = self._public, f"chronicle/{ledger}"
        response = as_response({"address": address})
        response.set_cookie(
            COOKIE,
            digest,
            path=f"{public.path if public else '/'}{address}",
            secure=bool(public and public.scheme == "https"),
            httponly=True,
            samesite="Strict",
        )
        return response

    async def serve(self, request: web.Request) -> web.Response:
        link = await self._referee.ledgers.links.find(request.cookies.get(COOKIE, "")[:64])
        self._allowance.spend(link or request.remote)
        if not link or link.ledger != request.match_info["ledger"]:
            raise TurnedAway(401, "open_from_board")
        response = (await self._page(link.ledger)).respond(request)
        response.headers["Cache-Control"] = "private, no-cache"
        response.headers["Content-Security-Policy"] = f"{policy()}; frame-ancestors 'none'"
        return response

    async def _page(self, ledger: str) -> Packed:
        """Kept until the ledger grows. One that is being made is waited for first."""
        if (kept := self._kept.get(ledger)) and not kept[1].done():
            await asyncio.wait([kept[1]])
        n = (await self._referee.ledgers.last_entries([ledger]))[ledger]
        kept = self._kept.pop(ledger, None)
        if not kept or kept[0] < n or (kept[1].done() and kept[1].exception()):
            kept = n, asyncio.create_task(self._make(ledger, n))
        self._kept = dict([*self._kept.items(), (ledger, kept)][-MOST_KEPT:])
        return await asyncio.shield(kept[1])

    async def _make(self, ledger: str, n: int) -> Packed:
        message = Message(channel="", text="", files=[ChronicleFile("chronicle.html", ledger, n)])
        (page,) = await self._referee.mail.attachments(message)
        return await asyncio.to_thread(Packed.of, page.name, page.content)
