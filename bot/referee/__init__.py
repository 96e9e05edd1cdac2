"""A command in, one transaction, messages out."""
