"""The three ways in which a command is turned down. A reason names a macro in the templates."""

from bot.dice.refusal import Refusal as Refusal


class NotUnderstood(Refusal):
    """The words mean nothing here."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The words are clear, and the rulebook forbids it."""

    def __init__(self, rule: str, reason: str, /, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.rule = rule


class Unaffordable(Illegal):
    """It costs more points than are left. A message is refused for this before its first die."""
