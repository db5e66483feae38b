"""The audit. findings, records, replay, tables and money need no database: `verify` shares them."""
