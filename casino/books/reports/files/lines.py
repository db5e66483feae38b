"""A report as the lines of a file: major units, local times, and its balances at either end."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from casino import days
from casino.books.reports.columns import Column, ColumnType, Row
from casino.books.reports.files import anonymous
from casino.books.reports.results import NO_ACTIVITY, Result
from casino.jobs.kinds import Progress
from games.core.money import in_major_units


def values(row: Row, columns: Sequence[Column]) -> list[Any]:
    return [_value(row, column) for column in columns]


def lines(result: Result, progress: Progress | None = None) -> Iterator[list[Any]]:
    columns, balances = result.report.columns, result.balances()

    def labelled(label: str, **cells: Any) -> list[Any]:
        return [label, *values(cells, columns[1:])]

    if balances:
        yield labelled("Opening balance", currency=balances.currency, balance=balances.opening)
    empty = True
    for row in _rows(result, progress):
        empty = False
        yield values(row, columns)
    if empty:
        yield labelled(NO_ACTIVITY)
    if balances:
        yield labelled("Closing balance", currency=balances.currency, balance=balances.closing)


def plain_lines(result: Result, progress: Progress | None = None) -> Iterator[list[Any]]:
    columns = [result.report.column(name) for name in result.report.plain_csv]
    return (values(row, columns) for row in _rows(result, progress))


def _rows(result: Result, progress: Progress | None) -> Iterable[Row]:
    rows = anonymous.rows(result) if result.report.anonymous else result.rows()
    if progress is None:
        return rows
    progress.total = result.count()
    return progress.over(rows)


def _value(row: Row, column: Column) -> Any:
    value = row.get(column.name)
    if value is None:
        return None
    match column.kind:
        case ColumnType.MONEY:
            return in_major_units(value, row["currency"])
        case ColumnType.MOMENT:
            return value.astimezone(days.zone())
        case ColumnType.ID:
            return str(value)
    return value
