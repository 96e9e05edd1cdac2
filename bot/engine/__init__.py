"""What the games share: steps, orders, names, routes and views."""
