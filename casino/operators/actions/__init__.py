from casino.operators.actions import branding, operators, players

__all__ = ["branding", "operators", "players"]
