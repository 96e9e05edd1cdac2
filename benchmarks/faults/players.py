"""Two random players in a channel, who know only what Discord shows them."""

import asyncio
import re
from contextlib import suppress
from itertools import count
from random import Random

from benchmarks.faults.stand_in import Sent, StandIn
from bot.engine.players import pick

GAME = "punic-wars third"
SIDES = ("carthage", "rome")

_OPTION = re.compile(r"^- `(.+)`$", re.MULTILINE)
_GIVE_UP_AFTER = 8


class Table:
    def __init__(self, discord: StandIn, number: int) -> None:
        self._discord, self._luck, self._rolls = discord, Random(number), count()
        self.channel = str(100 + number)
        self.players = {side: f"{self.channel}{i}" for i, side in enumerate(SIDES)}
        self.last: Sent | None = None

    async def play(self) -> None:
        """For ever, and one game after another."""
        while True:
            await self._discord.gateway.connected.wait()
            if self._luck.random() < 0.3:
                await self.wait_for(await self.roll())
            else:
                await self._move()

    async def roll(self) -> Sent:
        """Each has a label of its own, by which it can be found again."""
        label = f"throw {self.channel}x{next(self._rolls)}"
        return await self._say(self._luck.choice(SIDES), "roll", "dice", f"3d1000 {label}")

    async def wait_for(self, sent: Sent) -> Sent:
        self.last = sent
        with suppress(TimeoutError):
            async with asyncio.timeout(_GIVE_UP_AFTER):
                await sent.answered.wait()
        return sent

    async def _move(self) -> None:
        asking = await self._discord.slash(self.players["rome"], self.channel, "options")
        shown = (await self.wait_for(asking)).private
        if options := _OPTION.findall(shown):
            side = next(side for side in SIDES if shown.lower().startswith(f"**{side}"))
            order = pick(options, self._luck)
            await self.wait_for(await self._say(side, "order", "orders", order))
        elif shown.startswith("❌"):
            await self.wait_for(await self._say("rome", "new", "game", GAME))
            for side in SIDES:
                await self.wait_for(await self._say(side, "join", "side", side))

    async def _say(self, side: str, verb: str, option: str, text: str) -> Sent:
        who, discord = self.players[side], self._discord
        match self._luck.randrange(3):
            case 0:
                return await discord.mention(who, self.channel, f"{verb} {text}")
            case 1:
                return await discord.press(who, self.channel, f"send:::{verb} {text}")
        return await discord.slash(who, self.channel, verb, **{option: text})
