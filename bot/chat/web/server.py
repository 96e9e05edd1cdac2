"""Serves the board for as long as another front end, or `fetial web`, is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from yarl import URL

from bot.chat.web import files, guard
from bot.chat.web.api import Allowances, Api
from bot.chat.web.chronicles import Chronicles
from bot.chat.web.lobby import Lobby
from bot.chat.web.watch import Watch
from bot.referee.background.clock import Clock
from bot.referee.referee import Referee
from bot.render.wording import REFEREE, unescaped

GRACE = 3
"""Seconds for which requests in hand may go on after a call to stop."""


class CannotListen(Exception):
    """The message tells the host what to do."""


@dataclass(frozen=True)
class Site:
    port: int
    host: str = "127.0.0.1"
    url: str | None = None
    """Its public address. With none it is for this computer alone, and has a list of games."""


@dataclass(frozen=True)
class Served:
    app: web.Application
    local: str
    """Its address on this computer."""
    lobby: str | None
    """The address of the list of games, with its key."""


@asynccontextmanager
async def serving(
    referee: Referee, clock: Clock, site: Site, allowances: Allowances | None = None
) -> AsyncIterator[Served]:
    """Whoever made the clock runs it."""
    public = _public(site.url) if site.url else None
    allowances = allowances or Allowances()
    watch, chronicles = Watch(referee), Chronicles(referee, public, allowances.strangers)
    lobby = None if public else Lobby(referee, clock)
    page = files.page("board.html", has_lobby=bool(lobby))

    async def board(request: web.Request) -> web.Response:
        return page.respond(request)

    app = web.Application(middlewares=[guard.guard(public)], client_max_size=guard.LARGEST_REQUEST)
    app.on_response_prepare.append(guard.add_headers)
    app.add_routes(
        [
            web.get("/board", board),
            web.get("/static/{name}", files.static),
            web.get("/chronicle/{ledger}", chronicles.serve),
            *Api(referee, clock, watch, chronicles, allowances).routes(),
            *(lobby.routes() if lobby else ()),
        ]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=GRACE)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, site.host, site.port).start()
        except OSError as error:
            cause = unescaped(REFEREE("web.port_taken", site.port, error.strerror))
            raise CannotListen(cause) from error
        local = f"http://127.0.0.1:{runner.addresses[0][1]}/"
        referee.ledgers.links.address = str(public or local)
        clock.attach(watch)
        clock.wake()
        yield Served(app, local, f"{local}#{lobby.key}" if lobby else None)
    finally:
        watch.close()
        await runner.cleanup()


def _public(address: str) -> URL:
    # `docker run --env-file` keeps the quotes that a shell would take off.
    try:
        url = URL(address.strip().strip("\"'").rstrip("/") + "/")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.query or url.fragment or url.user:
        raise CannotListen(unescaped(REFEREE("web.bad_url")))
    return url
