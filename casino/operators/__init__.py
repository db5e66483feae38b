"""What an operator's own site does with its players: launches them, and moves their money."""
