"""Draws each board once at start-up, so that no player waits for a first map."""

import asyncio
import logging
from functools import partial

from bot.referee.library import Edition, Library
from bot.referee.workers import GAMES, Workers
from bot.render.maps import prepare

log = logging.getLogger(__name__)


async def draw_boards(library: Library, workers: Workers | None = None) -> None:
    """Off the event loop, and one at a time, so that a call to stop waits for one at most."""
    workers = workers or Workers(library)
    for box in library.boxes.values():
        for scenario in box.cover.scenarios:
            try:
                edition = await asyncio.to_thread(box.edition, scenario)
                await workers.queue(partial(_draw, edition), "start-up", GAMES)
            except Exception:
                log.exception("Cannot draw the board of %s", scenario)


def _draw(edition: Edition) -> None:
    prepare([edition.board("")])
