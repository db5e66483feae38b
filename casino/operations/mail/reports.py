"""Mails a report's file when its day, week or month is over. A job makes the file."""

from datetime import date, datetime, timedelta

import msgspec
from django.db import transaction
from django.urls import reverse

from casino import days
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.definition import Report
from casino.books.reports.files import downloads
from casino.books.reports.filters import Filters
from casino.jobs.models import Job
from casino.operations.mail import sending
from casino.operations.models import ReportMailing
from casino.runtime import rollbacks
from ledger import clock

# So that what was under way at the period's end has committed.
WAIT_AFTER_PERIOD = timedelta(minutes=5)
# After a longer silence, only the latest period is sent.
CATCH_UP = timedelta(days=7)
MOST_MEGABYTES = 5

_Every = ReportMailing.Every
_TOO_LARGE = sending.refusal(552)


def period_of(day: date, every: str) -> tuple[date, date]:
    """Its first and last gaming days. A week begins on Monday."""
    if every == _Every.WEEK:
        monday = day - days.ONE_DAY * day.weekday()
        return monday, monday + days.ONE_DAY * 6
    if every == _Every.MONTH:
        next_month = (day.replace(day=1) + days.ONE_DAY * 31).replace(day=1)
        return day.replace(day=1), next_month - days.ONE_DAY
    return day, day


def due_at(first_day: date, every: str) -> datetime:
    return days.end_of(period_of(first_day, every)[1]) + WAIT_AFTER_PERIOD


def send_due() -> None:
    for mailing in sending.claimed(ReportMailing.objects.all()):
        _take_turn(mailing, clock.now())


def _take_turn(mailing: ReportMailing, now: datetime) -> None:
    user, report = mailing.user, REPORTS.get(mailing.report)
    first, last = period_of(mailing.first_day, mailing.every)
    following = last + days.ONE_DAY
    next_due = due_at(following, mailing.every)
    is_stale = next_due <= now and due_at(first, mailing.every) < now - CATCH_UP
    if rollbacks.is_unconfirmed():  # the figures, and who may read them, are in doubt
        return sending.rest(mailing, now + timedelta(minutes=1))
    if report and user.email and user.has_perms(report.permissions) and not is_stale:
        job = Job.objects.of(user).filter(id=mailing.job_id).first() if mailing.job_id else None
        if not job:
            return _start(mailing, report, first, last, now)
        if not job.finished_at:
            return sending.rest(mailing, now)
        if not _send(mailing, report, job):
            return None
    return sending.rest(mailing, next_due, first_day=following, job_id=None)


@transaction.atomic
def _start(mailing: ReportMailing, report: Report, first: date, last: date, now: datetime) -> None:
    period = {"first_day": first if report.has_period else None, "last_day": last}
    filters = msgspec.convert(mailing.filters | period, Filters)
    job = downloads.start_mailed_file(
        report=report, filters=filters, extension=mailing.format, by=mailing.user
    )
    sending.rest(mailing, now, job_id=job.id)


def _send(mailing: ReportMailing, report: Report, job: Job) -> bool:
    page = sending.link(reverse("admin:job", args=[job.id]))
    fetch = f"Sign in within a day to download it: {page}"
    subject = "A report that you asked for" if report.confidential else job.title
    if job.status == Job.Status.FAILED:
        return sending.send(mailing, subject, [f"Its file could not be made. See why: {page}"])
    if report.confidential:
        return sending.send(mailing, subject, [f"Its file is ready. {fetch}"])
    if job.size_bytes > MOST_MEGABYTES * 1000**2 or mailing.problem == _TOO_LARGE:
        return sending.send(mailing, subject, [f"Its file is too large to mail. {fetch}"])
    content = b"".join(job.chunks.order_by("id").values_list("content", flat=True))
    whole = sending.link(reverse("admin:report", args=[report.slug]))
    paragraphs = [
        f"{report.description} {days.definition()}",
        f"The file has no player's name, reference or reason. Those are in the admin: {whole}",
    ]
    # As text, Django would rewrite its line endings.
    kind = "application/csv" if mailing.format == "csv" else job.content_type
    return sending.send(mailing, subject, paragraphs, (job.file_name, content, kind))
