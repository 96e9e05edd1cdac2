"""Moves in a game: entering them, announcing them, and making them for the computer."""
