"""Turning down what a player sent."""


class Refusal(Exception):
    """`reason` names a macro in the templates, which is given `facts`."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason, self.facts = reason, facts
        self.line: tuple[int, str] | None = None
        """The number and text of the line at fault, in a message of orders."""
