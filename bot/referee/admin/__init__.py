"""The host's tools."""
