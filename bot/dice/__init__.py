"""Audited dice: the stream, the ledger, notation and tables."""
