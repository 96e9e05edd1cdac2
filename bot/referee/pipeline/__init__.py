"""The path of every command: parse it, find its ledger, run it, and commit what it did."""
