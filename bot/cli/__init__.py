"""The `fetial` command."""
