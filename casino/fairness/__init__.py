"""Whether the cards are fair: output for a test lab, and a watch on real play."""
