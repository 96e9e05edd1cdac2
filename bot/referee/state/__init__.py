"""What the referee keeps beside a ledger. All of it is stored format."""
