from casino.operators.actions import operators, players

__all__ = ["operators", "players"]
