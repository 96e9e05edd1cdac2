"""A view of a game, drawn on its board."""

from bot.render.maps.picture import draw

__all__ = ["draw"]
