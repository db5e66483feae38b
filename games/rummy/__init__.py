"""Deals Rummy, with 13 cards."""
