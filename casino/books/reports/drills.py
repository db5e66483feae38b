"""From a cell to the report that lists what is behind it."""

from urllib.parse import urlencode

import msgspec

from casino.books.reports.catalogue import REPORTS
from casino.books.reports.columns import Drill, Row, Span
from casino.books.reports.definition import Report
from casino.books.reports.filters import Filters


def query_behind(report: Report, filters: Filters, row: Row, drill: Drill) -> str:
    """The query string for `drill.report`. A total is a row with nothing but a currency."""
    of_row = {name: row[column] for name, column in report.narrows.items() if row.get(column)}
    narrowed = msgspec.structs.replace(filters, **of_row)
    if drill.span is not Span.DURING:
        until = narrowed.start if drill.span is Span.BEFORE else narrowed.end
        narrowed = msgspec.structs.replace(narrowed, first_day=None, last_day=None, until=until)
    wanted = msgspec.to_builtins(narrowed) | {**report.covers, **drill.fixed}
    return urlencode({name: wanted[name] for name in REPORTS[drill.report].takes if name in wanted})
