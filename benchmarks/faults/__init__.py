"""Tries the real `fetial run` against a stand-in for Discord on loopback, and breaks things."""
