"""Who plays whom for each figure, and how the figure is told."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.balance.games import (
    EASY,
    RANDOM,
    STRONG,
    Journal,
    Outcome,
    Pairing,
    habits_of,
    tricks_of,
)
from bot.engine.play import DRAW
from bot.referee.library import Edition


@dataclass
class Arena:
    """Seeded games of one scenario."""

    edition: Edition
    seeds: range
    journal: Journal
    wanted: list[str]
    """The tricks and habits to try. With none, all."""
    events: set[str] = field(default_factory=set)

    def against_random(self) -> Iterator[str]:
        yield self._duel(EASY, RANDOM)

    def against_easy(self) -> Iterator[str]:
        yield self._duel(STRONG, EASY)

    def strong_against_itself(self) -> Iterator[str]:
        return self._against_itself(STRONG)

    def easy_against_itself(self) -> Iterator[str]:
        return self._against_itself(EASY)

    def tricks(self) -> Iterator[str]:
        return self._each_against_easy(list(tricks_of(self.edition).TRICKS))

    def habits(self) -> Iterator[str]:
        return self._each_against_easy(list(habits_of(self.edition)))

    def _each_against_easy(self, names: list[str]) -> Iterator[str]:
        return (self._duel(name, EASY) for name in names if name in (self.wanted or names))

    def _duel(self, player: str, opponent: str) -> str:
        """The player takes each side in half of the games."""
        won, each = 0, []
        for n, side in enumerate(self.edition.game.sides):
            seeds = [seed for seed in self.seeds if seed % 2 == n]
            games = self._games((opponent, player) if n else (player, opponent), seeds)
            wins = sum(game.winner == side for game in games)
            won += wins
            each.append(f"as {side} {wins} of {len(games)}")
        return f"{player} beats {opponent} in {won / len(self.seeds):.0%} ({', '.join(each)})"

    def _against_itself(self, level: str) -> Iterator[str]:
        games, sides = self._games((level, level), list(self.seeds)), self.edition.game.sides
        wins = Counter(game.winner for game in games)
        shares = ", ".join(f"{side} {wins[side] / len(games):.0%}" for side in (*sides, DRAW))
        turns = sum(game.turns for game in games)
        thought = sum(sum(game.thought.values()) for game in games) / turns / len(sides)
        yield (
            f"{level} against itself in {len(games)}: {shares}; {turns / len(games):.1f} turns; "
            f"{thought * 1000:.0f} ms for a side's turn"
        )
        counts = Counter[str]()
        for game in games:
            counts.update(game.counts)
        for name, count in counts.items():
            yield f"  {name}: {count / len(games):.2f} a game"

    def _games(self, players: tuple[str, str], seeds: list[int]) -> list[Outcome]:
        edition = self.edition
        pairings = (Pairing(edition.game.name, edition.scenario, players, seed) for seed in seeds)
        games = [self.journal.outcome(edition, pairing) for pairing in pairings]
        self.events.update(*(game.events for game in games))
        return games
