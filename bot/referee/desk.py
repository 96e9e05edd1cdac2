"""All that the referee keeps beside a ledger. It is saved whole with every entry.

This is stored format: a field added later needs a default.
"""

import msgspec
from msgspec import Struct

from bot.dice.ledger import Seal
from bot.referee.match import Match
from bot.referee.messages import Command


class Asking(Struct, frozen=True):
    """A command that needs a die, and waits for a round of the beacon."""

    round: int
    command: Command


class Desk(Struct, omit_defaults=True):
    match: Match | None = None
    seals: list[Seal] = []
    """The secret commands that no entry has opened yet."""
    beacon: bool = False
    asking: Asking | None = None

    @classmethod
    def load(cls, saved: str) -> "Desk":
        return msgspec.json.decode(saved, type=cls)

    def save(self) -> str:
        return msgspec.json.encode(self).decode()
