"""The books: ledger, meters, payouts and their storage."""
