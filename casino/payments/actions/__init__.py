"""What cashiers do with payments and withdrawals."""

from casino.payments.actions import payments, providers, withdrawals
from casino.payments.statements.bookings import actions as bookings

__all__ = ["bookings", "payments", "providers", "withdrawals"]
