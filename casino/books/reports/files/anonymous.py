"""A report as it may be mailed: players are ids, and no text that could name one is left."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from casino.books.reports.columns import ColumnType, Row
from casino.books.reports.definition import Report
from casino.books.reports.results import Result
from casino.staff.mentions import anonymized


def version_of(report: Report) -> Report:
    kept = {
        one.name: one for one in report.columns if one.mailed or one.kind is not ColumnType.TEXT
    }
    plain_csv = tuple(name for name in report.plain_csv if name in kept)
    return replace(report, columns=tuple(kept.values()), plain_csv=plain_csv, anonymous=True)


def rows(result: Result) -> Iterator[Row]:
    """Staff may have named a table or a tier after a player."""
    texts = (one for one in result.report.columns if one.kind is ColumnType.TEXT)
    named = {one.name: one.subject.column for one in texts if one.subject}
    without_players = cache(anonymized)
    for row in result.rows():
        yield row | {
            name: row[name] and without_players(row[name], at=row[id]) for name, id in named.items()
        }
