from casino.payments.admin import payments, providers, withdrawals
from casino.payments.statements.bookings import admin as breaks

__all__ = ["breaks", "payments", "providers", "withdrawals"]
