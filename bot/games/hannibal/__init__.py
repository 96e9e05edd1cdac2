"""Hannibal: The Second Punic War. Each module is a chapter of docs/games/hannibal.md."""
