"""Booking a break: making the books say what the statement says, with a second person."""
