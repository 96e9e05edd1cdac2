"""Turns that are years BC, and so count down."""


def turn_of_year(number: int, first: int, last: int) -> int:
    """The turn that a player means by a number: a year from `first` to `last`, or else a turn."""
    return first - number + 1 if last <= number <= first else number
