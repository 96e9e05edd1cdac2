"""A turn's map, against the same map on a board that resvg has to draw anew."""

from dataclasses import replace

import msgspec

from benchmarks.timing import Comparison, medians, timed
from bot.chat.selfplay import SelfPlay, seeded_referee
from bot.engine.board import Board
from bot.engine.view import View
from bot.render.maps import draw

GAME, SCENARIO = "punic-wars", "second"
TURNS = 11


async def compare() -> list[Comparison]:
    board, views = await _turns()
    # No position is drawn twice, so that only what really repeats between turns is kept.
    turns = iter(views)
    seconds = await medians(
        timed(lambda: draw(board, next(turns))),
        # A copy of a board is a stranger to every cache.
        timed(lambda: draw(replace(board), views[0])),
        runs=TURNS,
    )
    return [Comparison("A turn’s map", "The same on a board drawn anew by resvg", 1 / 15, seconds)]


async def _turns() -> tuple[Board, list[View]]:
    """The first positions reported in a game of random play."""
    views: list[View] = []
    async with seeded_referee(1) as referee:
        async for reply in SelfPlay(referee, GAME, SCENARIO, 1).play():
            events = reply.entry.result.get("events", ()) if reply.entry else ()
            views += [msgspec.convert(e["view"], View) for e in events if e["event"] == "Report"]
            if len(views) > TURNS:
                break
        return referee.library.edition(GAME, SCENARIO).board(""), views
