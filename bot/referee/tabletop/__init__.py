"""Tables and cards for games whose rules Fetial does not know."""
