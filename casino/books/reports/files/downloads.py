"""Files, for the admin and the API alike: sent as they are made, or made by a job."""

from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse
from msgspec import Struct

from casino import days
from casino.api.permissions import require
from casino.books.reports import results
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.definition import PERMISSION, Report
from casino.books.reports.files import anonymous, beancount_file, csv_file, xlsx_file
from casino.books.reports.filters import Filters
from casino.jobs import requests
from casino.jobs.kinds import File, JobKind, Progress
from casino.jobs.models import Job
from ledger.models import Entry

WRITERS = {"csv": csv_file.chunks, "xlsx": xlsx_file.chunks}
MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "beancount": "text/plain",
}
# The admin leaves a longer file to a job.
SHORT_ROWS = 2000


class _ReportAsked(Struct, frozen=True):
    slug: str
    filters: Filters
    extension: str
    anonymous: bool = False


def report_file(report: Report, filters: Filters, extension: str) -> StreamingHttpResponse:
    return requests.attachment(_report_file(_ReportAsked(report.slug, filters, extension)))


def report_is_long(report: Report, filters: Filters) -> bool:
    with results.run(report, filters) as result:
        return result.count(at_most=SHORT_ROWS + 1) > SHORT_ROWS


def start_report_file(*, report: Report, filters: Filters, extension: str, by: Any) -> Job:
    for permission in report.permissions:
        require(by, permission)
    title = _title(report, filters, extension)
    asked = _ReportAsked(report.slug, filters, extension)
    return requests.start(kind=REPORT_JOB, arguments=asked, title=title, by=by)


def start_mailed_file(*, report: Report, filters: Filters, extension: str, by: Any) -> Job:
    """A confidential report's file never leaves, and so is whole."""
    asked = _ReportAsked(report.slug, filters, extension, anonymous=not report.confidential)
    title = _title(report, filters, extension)
    return requests.enqueue(kind=MAILED_JOB, arguments=asked, title=title, by=by)


def beancount() -> StreamingHttpResponse:
    return requests.attachment(_beancount({}))


def beancount_is_long() -> bool:
    return Entry.objects.all()[SHORT_ROWS:].exists()


def start_beancount(*, by: Any) -> Job:
    return requests.start(kind=BEANCOUNT_JOB, arguments={}, title="The ledger for Beancount", by=by)


def _report_file(asked: _ReportAsked, progress: Progress | None = None) -> File:
    report = REPORTS[asked.slug]
    written = anonymous.version_of(report) if asked.anonymous else report
    chunks = WRITERS[asked.extension](written, asked.filters, progress)
    return _file(chunks, "_".join([asked.slug, *_dates(asked.filters)]), asked.extension)


def _beancount(_: dict, progress: Progress | None = None) -> File:
    return _file(beancount_file.chunks(progress), f"ledger_{days.today()}", "beancount")


def _title(report: Report, filters: Filters, extension: str) -> str:
    return f"{report.title}, {' to '.join(_dates(filters))}, as {extension.upper()}"


def _dates(filters: Filters) -> list[str]:
    last = filters.last_day or (days.day_of(filters.until) if filters.until else days.today())
    return [str(day) for day in sorted({filters.first_day or last, last})]


def _file(chunks: Iterator[bytes], stem: str, extension: str) -> File:
    """A file's name is made of our own words and dates, never of anybody's text."""
    media_type = MEDIA_TYPES[extension]
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return File(f"{stem}.{extension}", media_type + charset, chunks)


REPORT_JOB = JobKind("report_file", PERMISSION, _ReportAsked, _report_file)
MAILED_JOB = JobKind("mailed_report", PERMISSION, _ReportAsked, _report_file, is_limited=False)
BEANCOUNT_JOB = JobKind("beancount", PERMISSION, dict, _beancount)
