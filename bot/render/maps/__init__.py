"""A view of a game, drawn on its board."""

from bot.render.maps.picture import draw, focus, paint

__all__ = ["draw", "focus", "paint"]
