"""Fuzzing of the parsers that Fetial has of its own."""
