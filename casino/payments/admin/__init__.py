from casino.payments.admin import payments, providers, steps, withdrawals

__all__ = ["payments", "providers", "steps", "withdrawals"]
