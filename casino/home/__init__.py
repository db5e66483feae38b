"""The first page of the back office, and its menu."""
