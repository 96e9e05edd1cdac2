"""Fetial: a referee for wargames played by post."""
