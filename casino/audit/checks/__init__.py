"""The audit. replay, tables and money need no database, so `verify` shares them."""
