"""What the audit checks of closed months."""

from casino.books.months import proof
from casino.books.months.closing import MONTH_CLOSE
from casino.books.months.models import MonthClose
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.stored import Period
from casino.staff.models import Approval


def check(report: Report, periods: list[Period]) -> None:
    """A month is worked out again whenever the audit reads the day of its signing."""
    asked = Approval.objects.filter(kind=MONTH_CLOSE.name)
    for one in asked.exclude(id__in=MonthClose.objects.values("approval")).values("subject_id"):
        report.fault(Check.STAFF_LOG, Place(), f"The month's close {one['subject_id']} is gone.")
    for close in MonthClose.objects.select_related("approval").order_by("month"):
        if altered := proof.alteration(close):
            report.fault(Check.STAFF_LOG, Place(), f"{close}: {altered}")
        elif close.is_signed and _signed_in(close, periods):
            report.checked["closed months"] += 1
            for difference in proof.differences(close):
                report.fault(Check.BALANCES, Place(), f"{close}: {difference}")


def _signed_in(close: MonthClose, periods: list[Period]) -> bool:
    """That day holds a log row, whereas the audit skips a day that holds nothing."""
    at = close.approval.decided_at or close.ends_at
    return any((start or at) <= at <= (end or at) for start, end in periods)
