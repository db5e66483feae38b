from casino.operators.wallets.admin import movements, reconciliations

__all__ = ["movements", "reconciliations"]
