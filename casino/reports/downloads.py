"""Files as HTTP responses, for the admin and the API alike."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from casino import days
from casino.reports import beancount_file, csv_file, xlsx_file
from casino.reports.definition import Report
from casino.reports.filters import Filters

WRITERS = {"csv": csv_file.chunks, "xlsx": xlsx_file.chunks}
MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "beancount": "text/plain",
}


def report_file(report: Report, filters: Filters, extension: str) -> StreamingHttpResponse:
    chunks = WRITERS[extension](report, filters)
    last = filters.last_day or (days.day_of(filters.until) if filters.until else days.today())
    dates = sorted({filters.first_day or last, last})
    return _attachment(chunks, "_".join([report.slug, *map(str, dates)]), extension)


def beancount() -> StreamingHttpResponse:
    return _attachment(beancount_file.chunks(), f"ledger_{days.today()}", "beancount")


def _attachment(chunks: Iterator[bytes], stem: str, extension: str) -> StreamingHttpResponse:
    """A file's name is made of our own words and dates, never of anybody's text."""
    media_type = MEDIA_TYPES[extension]
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    response = StreamingHttpResponse(chunks, content_type=media_type + charset)
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{extension}") or ""
    return response
