"""Sends any text to a real referee, as the player who is to move in a game of each kind."""

import asyncio
import logging
import re
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path

from bot.referee.pipeline.verbs import VERBS
from bot.referee.referee import open_referee, shipped_library
from tests.club import Club

COMMANDS_TO_A_DATABASE = 600


class _Failures(logging.Handler):
    """The referee answers its own failures with an apology, and only its log tells of them."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[BaseException | None] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.errors.append(record.exc_info[1] if record.exc_info else None)


class Players:
    def __init__(self) -> None:
        self._loop, self._running, self._sent = asyncio.Runner(), AsyncExitStack(), 0
        self._failures, self._channels = _Failures(), cycle(shipped_library().boxes)
        self._to_move: dict[str, str] = {}
        logging.getLogger("bot").addHandler(self._failures)
        self.seeds = [*_manuals_examples(), *(f"{verb.name} 1" for verb in VERBS)]
        self._loop.run(self._start_again())

    def send(self, text: str) -> None:
        self._loop.run(self._send(text, next(self._channels)))
        if self._failures.errors:
            raise AssertionError(f"The referee failed at {text!r}") from self._failures.errors[0]

    async def _send(self, text: str, channel: str) -> None:
        self._sent += 1
        if self._sent % COMMANDS_TO_A_DATABASE == 0:
            await self._start_again()
        reply = await self._club.say(self._to_move[channel], text, channel=channel, private=True)
        if reply.waiting:
            self._to_move[channel] = reply.waiting[0].user
        elif reply.entry and reply.entry.kind == "close":
            await self._start_again()

    async def _start_again(self) -> None:
        await self._running.aclose()
        self._club = Club(await self._running.enter_async_context(open_referee(None, relays=())))
        for game in shipped_library().boxes:
            asked = (await self._club.start(game, channel=game)).waiting[0]
            self._to_move[game] = asked.user
            if not self._sent:
                self.seeds += asked.options[:10]


def _manuals_examples() -> list[str]:
    """Every command that the docs show, with each game's orders and standing orders."""
    pages = (Path(__file__).parents[2] / "docs").rglob("*.md")
    manual = "\n".join(page.read_text("utf-8") for page in pages)
    said = re.findall(r"^(?:ann|bob)[^:\n]*: (.+)", manual, re.MULTILINE)
    return sorted({*said, *re.findall(r"`([a-z]+ [^`\n]+)`", manual)})
