"""Walking a record through the rules and the ledger: is it legal, and under which readings."""
