"""From a command to its events."""
