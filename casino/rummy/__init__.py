"""Rummy's routes and waiting seats. Its rules are in games/rummy."""
