"""What belongs to a month, and was booked after it. No entry can be dated back."""

from collections import Counter
from datetime import timedelta

from casino import days
from casino.books.chart import OF_PROVIDERS
from casino.books.months.figures import Key
from casino.books.months.models import MonthClose
from casino.payments.statements.models import Break
from ledger.models import Entry


def moved(close: MonthClose) -> dict[Key, int]:
    """By the bookings of the month's breaks, from its end until the close was prepared."""
    month = days.day_of(close.starts_at), days.day_of(close.ends_at - timedelta.resolution)
    bookings = Break.objects.filter(day__range=month).exclude(booked_as=None).values("booked_as")
    late = Entry.objects.filter(
        transaction__in=bookings, at__gte=close.ends_at, at__lte=close.approval.requested_at
    )
    sums = Counter[Key]()
    for entry in late.select_related("account").order_by("id"):
        one = entry.account
        sums[one.currency, one.kind, one.owner if one.kind in OF_PROVIDERS else ""] += entry.amount
    return {key: amount for key, amount in sums.items() if amount}
