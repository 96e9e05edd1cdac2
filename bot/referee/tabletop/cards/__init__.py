"""Reads what players send about cards: sheets, names and moves."""
