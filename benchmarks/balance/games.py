"""One seeded game between two named players, and the journal that lets a long run resume."""

import time
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType

import msgspec
from msgspec import Struct

from bot.dice.rolls import Dice
from bot.engine.players import Player, at_random
from bot.engine.runner import Runner
from bot.referee.library import Edition

MOST_ORDERS = 5_000
STRONG, EASY, RANDOM = "strong", "easy", "random"


class Pairing(Struct, frozen=True):
    game: str
    scenario: str
    players: tuple[str, ...]
    """In the order of the game's sides."""
    seed: int


class Outcome(Struct, frozen=True):
    pairing: Pairing
    winner: str
    turns: int
    thought: dict[str, float]
    """Each side's seconds of processor time."""
    counts: dict[str, int]
    """From the `count` in the game's module of tricks."""
    events: list[str]


class Journal:
    """A line of JSON for each game played. Several runs may add to one file at once."""

    def __init__(self, path: Path | None) -> None:
        lines = path.read_bytes() if path and path.exists() else b""
        outcomes = msgspec.json.Decoder(Outcome).decode_lines(lines)
        self._path, self._played = path, {each.pairing: each for each in outcomes}

    def outcome(self, edition: Edition, pairing: Pairing) -> Outcome:
        if pairing not in self._played:
            self._played[pairing] = outcome = play(edition, pairing)
            if self._path:
                with self._path.open("ab") as file:
                    file.write(msgspec.json.encode(outcome) + b"\n")
        return self._played[pairing]


def tricks_of(edition: Edition) -> ModuleType:
    """It has `TRICKS` and `count` and, if the game has choices that could be fixed, `HABITS`."""
    return import_module(f"benchmarks.tricks.{edition.game.name.replace('-', '_')}")


def habits_of(edition: Edition) -> dict[str, Player]:
    return getattr(tricks_of(edition), "HABITS", {})


def play(edition: Edition, pairing: Pairing) -> Outcome:
    game, tricks, seed = edition.game, tricks_of(edition), pairing.seed
    named = {STRONG: game.deliberate, EASY: game.advise, RANDOM: at_random}
    named |= tricks.TRICKS | habits_of(edition)
    players = {side: named[name] for side, name in zip(game.sides, pairing.players, strict=True)}
    luck, die, thought = Random(seed), Random(f"dice {seed}"), dict.fromkeys(game.sides, 0.0)
    war = edition.load(edition.set_up(()), Dice(lambda sides: die.randint(1, sides)))
    runner = Runner(game, war)
    runner.start()
    for _ in range(MOST_ORDERS):
        if war.winner:
            counts = {name: int(count) for name, count in tricks.count(war.events).items()}
            kinds = sorted({type(event).__name__ for event in war.events})
            return Outcome(pairing, war.winner, game.view(war).turn, thought, counts, kinds)
        side, began = runner.unanswered[0].side, time.process_time()
        advice = game.consult(war, side, luck, players[side])
        thought[side] += time.process_time() - began
        war.dice.rolls.clear()  # Each message is an entry of its own.
        runner = Runner(game, war, runner.pending)
        try:
            runner.submit(side, advice.text)
        except Exception as error:
            error.add_note(f"{pairing}, {side}: {advice.text}")
            raise
    raise RuntimeError(f"{pairing} does not end.")
