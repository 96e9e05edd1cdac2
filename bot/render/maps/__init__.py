"""A view of a game, drawn on its board."""

from bot.render.maps.background import forget
from bot.render.maps.picture import draw, focus, paint, prepare
from bot.render.maps.theaters import find_place

__all__ = ["draw", "find_place", "focus", "forget", "paint", "prepare"]
