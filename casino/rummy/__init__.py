"""Rummy's routes. Its rules are in games/rummy."""
