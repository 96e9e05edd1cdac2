"""How commands are read is versioned apart from any game's rules.

A command is always read in the newest way, and a replay reads it as its ledger says that it was.
Accepting words that used to be refused needs nothing here. Giving accepted words another meaning,
or refusing them, needs a new reading, and a branch that keeps the old meaning for older ledgers.
"""

FIRST_READING = 1
"""That of release 0.1.0, and of any entry that no mark covers."""
READING = 2
