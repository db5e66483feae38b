"""Judging and scoring a hand, away from any table."""
