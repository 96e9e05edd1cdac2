"""The orders that mean the same in every game that has them, and how any order is written."""

from bot.engine.steps import Order


def write(*parts: object) -> str:
    """Join the parts of an order with spaces, leaving out any that is `None` or empty.

    A tuple is a value with its keywords, such as `("to", place)`, and is left out as a whole.
    """
    clauses = [part if isinstance(part, tuple) else (part,) for part in parts]
    said = [clause for clause in clauses if None not in clause and "" not in clause]
    return " ".join(str(word) for clause in said for word in clause)


class Done(Order, frozen=True):
    closes = True

    def __str__(self) -> str:
        return "done"


class Stand(Order, frozen=True):
    """Accept battle."""

    reacts = True

    def __str__(self) -> str:
        return "stand"


class LetPass(Order, frozen=True):
    """Decline to intercept."""

    reacts = True

    def __str__(self) -> str:
        return "let pass"
