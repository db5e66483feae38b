"""The evidence bundle: a period of play that can be checked with no database."""
