"""The ledger's pages and routes."""
