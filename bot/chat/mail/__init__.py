"""Play by email, through one ordinary mailbox."""
