"""Reading a ledger afterwards: the log's filters, and exports."""
