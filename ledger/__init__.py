"""A double-entry ledger. It knows nothing of games or players."""
