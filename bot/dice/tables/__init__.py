"""What printed wargame tables have in common: odds columns, and rows read by a die."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

R = TypeVar("R")


class Odds(Struct, frozen=True, array_like=True):
    attacker: int
    defender: int

    def __str__(self) -> str:
        return f"{self.attacker}:{self.defender}"

    def reaches(self, other: "Odds") -> bool:
        """Whether these odds are at least as good for the attacker."""
        return self.attacker * other.defender >= other.attacker * self.defender


class RollTable(Struct, Generic[R], frozen=True, forbid_unknown_fields=True):
    """One row for each adjusted roll from `first` upward. A roll past either end reads that end."""

    first: int
    rows: Annotated[tuple[R, ...], Meta(min_length=1)]

    def read(self, roll: int) -> R:
        return self.rows[max(0, min(roll - self.first, len(self.rows) - 1))]
