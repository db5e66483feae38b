"""What stands in the way of closing a month."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse

from casino import days
from casino.adminkit.references import list_url, page_url
from casino.audit.models import AuditRun
from casino.books.months.models import MonthClose
from casino.books.months.periods import Month
from casino.payments.models import OPEN, WithdrawalRequest
from casino.payments.statements.breaks import outstanding
from casino.players import screening
from casino.staff import approvals
from casino.staff.models import Approval
from ledger import clock

OLD_HOLD = timedelta(days=7)
MOST_SHOWN = 10
_AUDITED = "A full audit since then is sound"


class Obstacle(NamedTuple):
    text: str
    url: str = ""


class Item(NamedTuple):
    title: str
    obstacles: list[Obstacle]

    @property
    def needs_audit(self) -> bool:
        return self.title == _AUDITED and bool(self.obstacles)


def checklist(month: Month) -> list[Item]:
    return [Item(title, _first_few(list(check(month)))) for title, check in _CHECKS]


def full_audit(month: Month) -> AuditRun | None:
    """The latest that began after the month, covered all of history and found it sound."""
    sound = AuditRun.objects.filter(status=AuditRun.Status.SOUND, since=None)
    return sound.filter(started_at__gte=month.ends_at).last_finished()


def _unfinished(month: Month) -> Iterator[Obstacle]:
    if clock.now() < month.ends_at:
        yield Obstacle(f"It runs until {days.local_time(month.ends_at, days.TO_THE_MINUTE)}.")


def _unaudited(month: Month) -> Iterator[Obstacle]:
    last = AuditRun.objects.with_verdict().last_finished()
    if last and not last.sound:
        yield Obstacle(f"{last} found faults.", page_url(AuditRun, last.id))
    elif not full_audit(month):
        yield Obstacle("It needs an audit of everything, begun after its end.", list_url(AuditRun))


def _unreconciled(month: Month) -> Iterator[Obstacle]:
    last_day = days.day_of(min(month.ends_at - timedelta.resolution, clock.now()))
    url = reverse("admin:statements")
    for provider, lacking, open_breaks in outstanding(days.day_of(month.starts_at), last_day):
        if lacking:
            some = _counted(len(lacking), "day is", "days are")
            yield Obstacle(f"{provider}: {some} not reconciled, from {lacking[0]}.", url)
        if open_breaks:
            some = _counted(sum(open_breaks.values()), "break is", "breaks are")
            yield Obstacle(f"{provider}: {some} not booked or explained.", url)


def _undecided(month: Month) -> Iterator[Obstacle]:
    asked = approvals.pending().filter(requested_at__lt=month.ends_at)
    for one in asked.exclude(id__in=MonthClose.objects.values("approval")):
        yield Obstacle(f"{one} waits for a second person.", page_url(Approval, one.id))


def _old_holds(month: Month) -> Iterator[Obstacle]:
    """One that a case holds is waiting for a reason, which may outlast many months."""
    before = min(month.ends_at, clock.now() - OLD_HOLD)
    old = WithdrawalRequest.objects.filter(status__in=OPEN, requested_at__lt=before)
    for one in old.select_related("player").order_by("requested_at"):
        if not screening.obstacles(one.player):
            text = f"{one}, asked on {days.day_of(one.requested_at)}, is still {one.status}."
            yield Obstacle(text, page_url(WithdrawalRequest, one.id))


def _first_few(found: list[Obstacle]) -> list[Obstacle]:
    more = len(found) - MOST_SHOWN
    return [*found[:MOST_SHOWN], Obstacle(f"And {more:,} more.")] if more > 0 else found


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


_CHECKS = (
    ("The month is over", _unfinished),
    (_AUDITED, _unaudited),
    ("Providers' statements are reconciled", _unreconciled),
    ("Its requests for approval are decided", _undecided),
    (f"No hold is over {OLD_HOLD.days} days old, unless for a case", _old_holds),
)
