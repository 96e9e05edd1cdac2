"""Building orders by tapping. Only `screens` and `layout` know of messages and their limits."""
