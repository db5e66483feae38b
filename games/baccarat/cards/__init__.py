"""What follows from the cards alone: who draws, who wins, the odds and the payouts."""
