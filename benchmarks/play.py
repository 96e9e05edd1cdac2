"""What play costs a player: messages, characters and maps for a turn, and taps for an order.

The player gives the computer's own orders, so that his turns are like real ones. He sends them
through the terminal's front end, so the counts are those that `fetial play --json` reports.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any

from bot.chat.selfplay import seeded_referee
from bot.chat.terminal import CHANNEL, Answer, Line, Terminal
from bot.engine.choices import Choice
from bot.engine.envoys import Envoys
from bot.engine.play import Play
from bot.referee.library import Edition
from bot.referee.messages import Button, MapFile, Message
from bot.referee.pad.drafts import label
from bot.referee.pad.layout import Layout
from bot.referee.referee import Referee
from bot.referee.state.snapshot import Snapshot
from tests.games.choosing import build

SCENARIOS = {
    ("punic-wars", "third"): 2_500,
    ("punic-wars", "second"): 2_500,
    ("hannibal", "invasion"): 3_200,
    ("hannibal", "full"): 3_200,
    ("rome-at-war", "watchtower"): 2_500,
    ("rome-at-war", "zama"): 2_500,
}
"""With the most characters that the median `done` may bring."""
MOST_MESSAGES, MOST_MAPS, MOST_MILLISECONDS = 3, 2, 20
MOST_TURNS = 12


@dataclass
class Counts:
    messages: list[int] = field(default_factory=list)
    characters: list[int] = field(default_factory=list)
    maps: list[int] = field(default_factory=list)
    taps: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


class _Unsaved(Terminal):
    """It names each map, and draws none. A battle's board is not counted."""

    async def _save(self, message: Message) -> list[str]:
        return [f.name for f in message.files if isinstance(f, MapFile) and not f.view.board]


async def measure() -> None:
    print("| Against the computer | Messages after `done` | Characters | Maps ", end="")
    print("| Taps for an order | A list of choices | Targets |\n" + "|---" * 7 + "|")
    for (game, scenario), most in SCENARIOS.items():
        counts = Counts()
        for seed, side in enumerate(("carthage", "rome") * 2, start=1):
            await play(game, scenario, side, seed, counts)
        print(_row(f"{game} {scenario}", counts, most), flush=True)


def _row(name: str, counts: Counts, most_characters: int) -> str:
    messages, characters, maps = map(median, (counts.messages, counts.characters, counts.maps))
    ms = median(counts.seconds) * 1000
    is_met = messages <= MOST_MESSAGES and characters <= most_characters
    is_met &= maps <= MOST_MAPS and ms <= MOST_MILLISECONDS
    return (
        f"| `{name}`, {len(counts.messages)} turns | {messages:g} | {characters:,.0f} | {maps:g} "
        f"| {median(counts.taps):g}, at most {max(counts.taps)} | {ms:.1f} ms "
        f"| {'met' if is_met else '**missed**'} |"
    )


async def play(
    game: str, scenario: str, side: str, seed: int, counts: Counts, turns: int = MOST_TURNS
) -> None:
    answers: list[Answer] = []
    async with seeded_referee(seed) as referee:
        terminal, rng = _Unsaved(referee, Path(), answers.append), Random(seed)
        edition = referee.library.edition(game, scenario)

        async def send(text: str) -> Answer:
            await terminal.send(Line(user="ann", text=text, private=True))
            return answers[-1]

        await send(f"new {game} {scenario} solo")
        answer = await send(f"join {side}")
        while turns and not answer.winner:
            war = await _position(referee, edition)
            advised = edition.game.consult(war, side, rng).orders
            order = next(str(each) for each in advised if not isinstance(each, Envoys))
            question = next(q for q in war.questions if q.side == side)
            war.stack.remove(question)  # Of two sealed questions, his is to be answered first.
            war.push(question)
            if path := build(edition, war, side, order):
                lists = [partial(question.choices, war), *(c.following for c in path[:-1])]
                steps = zip(lists, path, strict=True)
                # One tap opens the pad, and one sends.
                counts.taps.append(2 + sum(_taps(edition, *step, counts) for step in steps))
            answer = await send(f"order {order}")
            assert answer.ok, answer.messages
            if order == "done":
                public = [said for said in answer.messages if said.to == "channel"]
                counts.messages.append(len(public))
                counts.characters.append(sum(len(said.text) for said in public))
                counts.maps.append(sum(len(said.files) for said in public))
                turns -= 1


async def _position(referee: Referee, edition: Edition) -> Play[Any, Any]:
    ledger = await referee.ledgers.open_in(CHANNEL)
    assert ledger
    match = Snapshot.load(ledger.snapshot).match
    assert match
    return edition.load(match.course.state)


def _taps(
    edition: Edition, listing: Callable[[], Iterable[Choice]], chosen: Choice, counts: Counts
) -> int:
    """One if the pad shows the choice at once, and two if by way of an index. Times the list."""
    began = process_time()
    choices = list(listing())
    buttons = {c.draft: Button(label(edition.words, c), c.draft) for c in choices}
    counts.seconds.append(process_time() - began)
    layout = Layout(edition.words, lambda c: buttons[c.draft], lambda *_: Button("", ""))
    layout.arrange("", choices, None)
    shown = [*layout.buttons, *(item for menu in layout.menus for item in menu.items)]
    return 1 if buttons[chosen.draft] in shown else 2


if __name__ == "__main__":
    asyncio.run(measure())
