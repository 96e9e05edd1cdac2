"""Computer play, straight on the engine: `python -m benchmarks.balance [GAME [SCENARIO]]`."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import import_module
from random import Random
from typing import Annotated

import typer

from bot.dice.rolls import Dice
from bot.engine.events import Event
from bot.engine.play import DRAW
from bot.engine.players import Player, at_random
from bot.engine.runner import Runner
from bot.referee.library import Edition
from bot.referee.referee import shipped_library

MOST_ORDERS = 5_000


class Trial(StrEnum):
    RANDOM = "random"
    SELF = "self"
    TRICKS = "tricks"


@dataclass
class Arena:
    """Seeded games of one scenario, and what was seen in them."""

    edition: Edition
    seeds: range
    events: Counter[str] = field(default_factory=Counter)
    thought: float = 0
    turns: int = 0

    def wins(self, players: dict[str, Player], seeds: range) -> Counter[str]:
        return Counter(self.play(players, seed) for seed in seeds)

    def play(self, players: dict[str, Player], seed: int) -> str:
        """The winner. The computer plays any side that has no player."""
        game, luck, die = self.edition.game, Random(seed), Random(f"dice {seed}")
        war = self.edition.load(self.edition.set_up(()), Dice(lambda sides: die.randint(1, sides)))
        runner = Runner(game, war)
        runner.start()
        for _ in range(MOST_ORDERS):
            if war.winner:
                self.events.update(type(event).__name__ for event in war.events)
                self.turns += game.view(war).turn * (len(game.sides) - len(players))
                return war.winner
            side, began = runner.unanswered[0].side, time.process_time()
            advice = game.consult(war, side, luck, players.get(side))
            self.thought += 0 if side in players else time.process_time() - began
            war.dice.rolls.clear()  # Each message is an entry of its own.
            runner = Runner(game, war, runner.pending)
            try:
                runner.submit(side, advice.text)
            except Exception as error:
                error.add_note(f"Seed {seed}, {side}: {advice.text}")
                raise
        raise RuntimeError(f"The game with seed {seed} does not end.")

    def against_random(self) -> Iterator[str]:
        game = self.edition.game
        for side in game.sides:
            won = self.wins({game.enemy(side): at_random}, self.seeds)[side]
            yield f"as {side}, beats random in {won / len(self.seeds):.0%}"

    def against_itself(self) -> Iterator[str]:
        self.thought, self.turns = 0, 0
        wins = self.wins({}, self.seeds)
        shares = (f"{s} {wins[s] / len(self.seeds):.0%}" for s in (*self.edition.game.sides, DRAW))
        thought = self.thought / self.turns * 1000
        yield f"against itself: {', '.join(shares)}; {thought:.0f} ms a turn"

    def against_tricks(self) -> Iterator[str]:
        """Each trick takes each side in half of its games."""
        game = self.edition.game
        tricks = import_module(f"benchmarks.tricks.{game.name.replace('-', '_')}").TRICKS
        for name, trick in tricks.items():
            halves = {side: self.seeds[i::2] for i, side in enumerate(game.sides)}
            won = {side: self.wins({side: trick}, seeds)[side] for side, seeds in halves.items()}
            each = ", ".join(f"as {side} {won[side]} of {len(halves[side])}" for side in halves)
            yield f"{name} wins {sum(won.values()) / len(self.seeds):.0%} ({each})"


def _kinds_of_event(edition: Edition, base: type = Event) -> Iterator[str]:
    package = type(edition.game).__module__.rpartition(".")[0]
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from _kinds_of_event(edition, kind)
        elif kind.__module__.startswith(package):
            yield kind.__name__


def main(
    game: Annotated[str | None, typer.Argument()] = None,
    scenario: Annotated[str | None, typer.Argument()] = None,
    games: Annotated[int, typer.Option(min=2, help="For each figure.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's.")] = 1,
    only: Annotated[list[Trial] | None, typer.Option()] = None,
) -> None:
    """Play the computer against a random player, against itself, and against cheap tricks."""
    trials = {
        Trial.RANDOM: Arena.against_random,
        Trial.SELF: Arena.against_itself,
        Trial.TRICKS: Arena.against_tricks,
    }
    boxes = shipped_library().boxes
    for box in [boxes[game]] if game else boxes.values():
        events = Counter[str]()
        for name in [scenario] if scenario else box.cover.scenarios:
            arena = Arena(box.edition(name), range(seed, seed + games), events)
            for trial in only or Trial:
                for line in trials[trial](arena):
                    typer.echo(f"{box.game.name} {name}: {line}")
        unseen = sorted(set(_kinds_of_event(arena.edition)) - set(events))
        typer.echo(f"{box.game.name}: events that never occurred: {', '.join(unseen) or 'none'}")


if __name__ == "__main__":
    typer.run(main)
