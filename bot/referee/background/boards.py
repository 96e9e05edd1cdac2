"""Draws each board once at start-up, so that no player waits for a first map."""

import asyncio
import logging

from bot.referee.library import Box, Library
from bot.render.maps import prepare

log = logging.getLogger(__name__)


async def draw_boards(library: Library) -> None:
    """Off the event loop, and one at a time, so that a call to stop waits for one at most."""
    for box in library.boxes.values():
        for scenario in box.cover.scenarios:
            try:
                await asyncio.to_thread(_draw, box, scenario)
            except Exception:
                log.exception("Cannot draw the board of %s", scenario)


def _draw(box: Box, scenario: str) -> None:
    prepare([box.edition(scenario).board("")])
