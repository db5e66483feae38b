"""A report as CSV: a heading and its lines, sent as they are read."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from casino.books.reports.definition import Report
from casino.books.reports.files.lines import lines, plain_lines
from casino.books.reports.filters import Filters
from casino.books.reports.results import run
from casino.jobs.kinds import Progress

CHUNK_CHARACTERS = 64 * 1024
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads UTF-8
# The apostrophe is here so that taking one off always gives the text back.
FORMULA_STARTS = tuple("=+-@'\uff1d\uff0b\uff0d\uff20")


def chunks(report: Report, filters: Filters, progress: Progress | None = None) -> Iterator[bytes]:
    buffer = io.StringIO()
    if report.plain_csv:
        writer = csv.writer(buffer)
        writer.writerow(report.plain_csv)
    else:
        buffer.write(BYTE_ORDER_MARK)
        writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(column.label for column in report.columns)
    with run(report, filters) as result:
        for line in (plain_lines if report.plain_csv else lines)(result, progress):
            writer.writerow(map(_field, line))
            if buffer.tell() >= CHUNK_CHARACTERS:
                yield buffer.getvalue().encode()
                buffer.seek(0)
                buffer.truncate()
    yield buffer.getvalue().encode()


def _field(value: Any) -> Any:
    match value:
        case str() if value.lstrip().startswith(FORMULA_STARTS) or value.startswith(("\t", "\r")):
            return f"'{value}"
        case datetime():
            return value.isoformat()
        case float():
            return Decimal(f"{value:.6f}")
    return value
