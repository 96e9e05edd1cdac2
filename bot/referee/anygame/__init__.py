"""A game whose rules the referee does not know: its seats, whose move it is, and its record."""
