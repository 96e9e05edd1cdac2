"""`python -m benchmarks.balance [GAME [SCENARIO]]`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.balance.games import Journal
from benchmarks.balance.trials import Arena
from bot.engine.events import Event
from bot.referee.referee import shipped_library


class Trial(StrEnum):
    SELF = "self"
    EASY = "easy"
    EASY_SELF = "easy-self"
    RANDOM = "random"
    TRICKS = "tricks"
    HABITS = "habits"


TRIALS = {
    Trial.SELF: Arena.strong_against_itself,
    Trial.EASY: Arena.against_easy,
    Trial.EASY_SELF: Arena.easy_against_itself,
    Trial.RANDOM: Arena.against_random,
    Trial.TRICKS: Arena.tricks,
    Trial.HABITS: Arena.habits,
}


def _kinds_of_event(package: str, base: type = Event) -> Iterator[str]:
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from _kinds_of_event(package, kind)
        elif kind.__module__.startswith(package):
            yield kind.__name__


def main(
    game: Annotated[str | None, typer.Argument()] = None,
    scenario: Annotated[str | None, typer.Argument()] = None,
    games: Annotated[int, typer.Option(min=2, help="For each figure.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's.")] = 1,
    only: Annotated[list[Trial] | None, typer.Option()] = None,
    trick: Annotated[list[str] | None, typer.Option(help="Only this trick or habit.")] = None,
    resume: Annotated[
        Path | None,
        typer.Option(help="Keeps each game's result. Delete it when a rule or a player changes."),
    ] = None,
) -> None:
    """Play the computer against itself, its easy level, a random player and cheap tricks."""
    boxes, journal, seeds = shipped_library().boxes, Journal(resume), range(seed, seed + games)
    for box in [boxes[game]] if game else boxes.values():
        events = set[str]()
        for name in [scenario] if scenario else box.cover.scenarios:
            arena = Arena(box.edition(name), seeds, journal, trick or [], events)
            for trial in only or Trial:
                for line in TRIALS[trial](arena):
                    typer.echo(f"{box.game.name} {name}: {line}")
        if not (only or scenario):
            package = type(box.game).__module__.rpartition(".")[0]
            unseen = ", ".join(sorted(set(_kinds_of_event(package)) - events))
            typer.echo(f"{box.game.name}: events that never occurred: {unseen or 'none'}")


if __name__ == "__main__":
    typer.run(main)
