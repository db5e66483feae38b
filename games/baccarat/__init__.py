"""Baccarat (punto banco)."""
