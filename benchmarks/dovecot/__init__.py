"""A whole game by email through the real `fetial run` and a real Dovecot, while things break."""
