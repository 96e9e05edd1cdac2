"""A game's data: as shipped, as archived, or as a player's file changes it."""
