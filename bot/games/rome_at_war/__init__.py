"""Rome at War: single battles on a grid of square areas. See docs/games/rome-at-war.md."""
