"""From a command to its events, and from events to the state."""
