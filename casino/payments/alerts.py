"""Withdrawals that wait or left despite a hold, and statements with breaks."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Count, Exists, Min, OuterRef
from django.utils.timesince import timesince

from casino.adminkit.alerts import Notice, alert, most_found
from casino.adminkit.references import list_url, page_url
from casino.payments.models import Payment, WithdrawalRequest, WithdrawalStatus
from casino.payments.statements.breaks import with_open_breaks
from casino.runtime.models import Rollback
from casino.staff.models import ApprovalStatus, StaffLog
from games.core.story import counted

LATE_SENDING_SHOWN = timedelta(days=7)
UNCONFIRMED_AFTER = timedelta(days=3)
_QUEUE = "payments.view_withdrawalrequest"


@alert("Sent despite a hold", "bad", _QUEUE)
def withdrawal_sent_despite_a_hold(now: datetime) -> Iterator[Notice]:
    """One that is entered again after a restore had left before the restore recalled it."""
    at = OuterRef("at")
    restoring = Rollback.objects.filter(noticed_at__lte=at).exclude(confirmed_at__lt=at)
    sendings = StaffLog.objects.filter(action="withdrawal_sent", at__gt=now - LATE_SENDING_SHOWN)
    late = sendings.filter(~Exists(restoring), after__recalled=True)
    ids = list(late.values_list("after__withdrawal", flat=True))
    for one in WithdrawalRequest.objects.filter(id__in=ids).select_related("player__user"):
        text = f"{one} was sent to {one.player} after it had been recalled."
        yield Notice(text, page_url(WithdrawalRequest, one.id))


@alert("Paid despite a hold", "bad", "payments.view_payment")
def payout_booked_despite_a_hold(now: datetime) -> Iterator[Notice]:
    """A statement showed it, and nobody had approved it."""
    recent = StaffLog.objects.filter(action="late_withdrawal", at__gt=now - LATE_SENDING_SHOWN)
    ids = list(
        recent.filter(after__despite_a_hold=True).values_list("after__transaction", flat=True)
    )
    for one in Payment.objects.filter(id__in=ids).select_related("player__user"):
        text = f"{one} was booked for {one.player}, who may not be paid."
        yield Notice(text, page_url(Payment, one.id))


@alert("To decide", "warn", _QUEUE, mail_text=True)
def withdrawals_to_decide(now: datetime) -> Iterator[Notice]:
    return _waiting(WithdrawalStatus.REQUESTED, "a decision", now, now)


@alert("To send", "warn", _QUEUE, mail_text=True)
def withdrawals_to_send(now: datetime) -> Iterator[Notice]:
    return _waiting(WithdrawalStatus.APPROVED, "sending", now, now)


@alert("Unconfirmed", "warn", _QUEUE, mail_text=True)
def withdrawals_unconfirmed(now: datetime) -> Iterator[Notice]:
    return _waiting(WithdrawalStatus.SENT, "the provider's answer", now - UNCONFIRMED_AFTER, now)


@alert("Break", "warn", "statements.view_statement")
def open_breaks(now: datetime) -> Iterator[Notice]:
    for statement, count in with_open_breaks(most_found()):
        text = f"{statement}: {counted(count, 'break')} to book or explain."
        yield Notice(text, page_url(type(statement), statement.id))


def _waiting(status: str, waits_for: str, before: datetime, now: datetime) -> Iterator[Notice]:
    """One that waits for a second person shows as an approval."""
    rows = WithdrawalRequest.objects.exclude(approval__status=ApprovalStatus.PENDING)
    due = rows.filter(status=status, changed_at__lte=before)
    count, oldest = due.aggregate(count=Count("id"), oldest=Min("changed_at")).values()
    if count:
        some = "1 withdrawal has" if count == 1 else f"{count:,} withdrawals have"
        waited = f"{'up to ' * (count > 1)}{timesince(oldest, now)}"
        text = f"{some} waited {waited} for {waits_for}."
        yield Notice(text, list_url(WithdrawalRequest, status=status))
