"""The three ways in which a command is turned down. A reason names a macro in the templates."""


class Refusal(Exception):
    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason, self.facts = reason, facts
        self.line: tuple[int, str] | None = None
        """The number and text of the line at fault, in a message of orders."""


class NotUnderstood(Refusal):
    """The words mean nothing here."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The words are clear, and the rulebook forbids it."""

    def __init__(self, rule: str, reason: str, /, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.rule = rule
