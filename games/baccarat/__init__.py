"""Baccarat (punto banco). `game.BACCARAT` and all that it imports need no Django."""
