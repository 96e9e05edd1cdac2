"""`fetial selfplay`."""

import asyncio
from collections import Counter
from enum import StrEnum
from statistics import mean
from typing import Annotated

import msgspec
import typer

from bot.chat.selfplay import Outcome, SelfPlay, Stuck, seeded_referee
from bot.cli.console import fail, progress, scenario_named


class Player(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    COMPUTER = "computer"


def selfplay(
    game: str,
    scenario: str,
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The first game's; the next has one more.")] = 1,
    rome: Player = Player.RANDOM,
    carthage: Player = Player.RANDOM,
    doctrine: Annotated[
        str | None, typer.Option(help="A standing order for random players.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="A line of JSON for each game.")] = False,
) -> None:
    """Play whole games through the referee with nobody at the keyboard, and verify each."""
    game, scenario = scenario_named(game, scenario)
    players = {"rome": rome, "carthage": carthage}
    outcomes = []
    with progress() as bar:
        for number in bar.track(range(seed, seed + games), description=f"{game} {scenario}"):
            try:
                outcomes.append(asyncio.run(_play(game, scenario, number, doctrine, players)))
            except Stuck as stuck:
                fail(f"The game with seed {number} is stuck. {stuck}", 1)
            if json:
                typer.echo(msgspec.json.encode(outcomes[-1]))
            elif not bar.console.is_terminal and len(outcomes) % 10 == 0:
                typer.echo(f"{len(outcomes)} of {games}", err=True)
    if not json:
        typer.echo(_summary(outcomes))


async def _play(
    game: str, scenario: str, seed: int, doctrine: str | None, players: dict[str, Player]
) -> Outcome:
    computers = [side for side, player in players.items() if player is not Player.RANDOM]
    easy = [side for side in computers if players[side] is Player.EASY]
    async with seeded_referee(seed) as referee:
        match = SelfPlay(referee, game, scenario, seed, doctrine, computers, easy)
        async for _ in match.play():
            pass
        await match.verified_export()
        return match.outcome


def _summary(outcomes: list[Outcome]) -> str:
    wins = Counter(outcome.winner for outcome in outcomes)
    turns, orders, waits, changes = (
        mean(getattr(outcome, figure) for outcome in outcomes)
        for figure in ("turns", "orders", "waits", "changes")
    )
    return (
        f"Played and verified {len(outcomes)}: "
        + ", ".join(f"{winner} {count}" for winner, count in sorted(wins.items()))
        + f".\nOn average {turns:.1f} turns, {orders:.0f} orders and {waits:.1f} waits: "
        f"{waits / turns:.2f} a turn, {waits / changes:.2f} for each change of the active side."
    )
