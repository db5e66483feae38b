"""A report, run with some filters: its rows, pages and totals."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from casino.books.reports import day_sums, entries, queries
from casino.books.reports.columns import CURRENCY, Column, ColumnType, Row
from casino.books.reports.definition import Balances, Report, Select, pinned
from casino.books.reports.filters import Filters
from games.core.refusals import Malformed

NO_ACTIVITY = "No activity"


@dataclass(frozen=True)
class Page:
    """Totals cover every row of the report, and come with its first page only."""

    filters: Filters
    rows: list[Row]
    next_cursor: str | None
    totals: list[Row] | None
    balances: Balances | None


@dataclass(frozen=True)
class Result:
    report: Report
    filters: Filters
    select: Select

    def rows(self, *, after: tuple[Any, ...] = (), limit: int | None = None) -> Iterator[Row]:
        keys = [f'r."{name}"' for name in self.report.order]
        beyond, direction = ("<", " DESC") if self.report.descending else (">", "")
        values = {f"after_{place}": value for place, value in enumerate(after)}
        places = ", ".join(f"%({name})s" for name in values)
        condition = f"({', '.join(keys)}) {beyond} ({places})" if after else "true"
        if after:  # which an index can serve, though the other keys come from a join
            condition += f" AND {keys[0]} {beyond}= %(after_0)s"
        order = ", ".join(key + direction for key in keys)
        found = self._run("*", f"WHERE {condition} ORDER BY {order} LIMIT %(limit)s", limit, values)
        return (_cells(row, self.report.columns) for row in found)

    def count(self, *, at_most: int | None = None) -> int:
        rows = f"SELECT FROM ({self.select.text}) r LIMIT %(limit)s"
        [found] = queries.stream(f"SELECT count(*) FROM ({rows}) s", self._values(at_most))
        return found["count"]

    def totals(self) -> list[Row]:
        """One per currency."""
        if not self.report.has_totals:
            return []
        columns = total_columns(self.report)
        sums = ", ".join(f'sum(r."{one.name}") AS "{one.name}"' for one in columns if one.summed)
        over = replace(self, select=self.report.totals(self.filters) or self.select)
        found = over._run(f"currency, {sums}", "GROUP BY currency ORDER BY currency", None, {})
        return [_cells(row, columns) for row in found]

    def balances(self) -> Balances | None:
        return self.report.balances(self.filters) if self.report.balances else None

    def _run(
        self, what: str, rest: str, limit: int | None, values: dict[str, Any]
    ) -> Iterator[Row]:
        statement = f"SELECT {what} FROM ({self.select.text}) r {rest}"
        return queries.stream(statement, self._values(limit) | values)

    def _values(self, limit: int | None) -> dict[str, Any]:
        return {**entries.parameters(self.filters), **self.select.values, "limit": limit}


@contextmanager
def run(report: Report, asked: Filters, *, by_day_sums: bool = False) -> Iterator[Result]:
    with queries.snapshot():
        day_sums.allow(by_day_sums)
        filters = pinned(asked)
        yield Result(report, filters, report.select(filters))


def page(report: Report, asked: Filters, *, cursor: str | None, limit: int) -> Page:
    after = _read_cursor(report, cursor) if cursor else ()
    with run(report, asked, by_day_sums=True) as result:
        rows = list(result.rows(after=after, limit=limit + 1))
        next_cursor = _cursor(report, rows[limit - 1]) if len(rows) > limit else None
        totals = None if after else result.totals()
        return Page(result.filters, rows[:limit], next_cursor, totals, result.balances())


def total_columns(report: Report) -> list[Column]:
    return [CURRENCY, *(column for column in report.columns if column.totalled)]


def _cells(found: Row, columns: Iterable[Column]) -> Row:
    row: Row = {}
    for column in columns:
        value = column.derive(row) if column.derive else found[column.name]
        whole = value is not None and column.kind in (ColumnType.MONEY, ColumnType.COUNT)
        row[column.name] = int(value) if whole else value  # PostgreSQL's sums are decimals
    return row


def _cursor(report: Report, row: Row) -> str:
    return urlsafe_b64encode(msgspec.json.encode([row[name] for name in report.order])).decode()


def _read_cursor(report: Report, cursor: str) -> tuple[Any, ...]:
    shape: Any = tuple.__class_getitem__(tuple(report.column(name).type for name in report.order))
    try:
        key = msgspec.json.decode(urlsafe_b64decode(cursor), type=shape)
        if any(isinstance(part, str) and "\0" in part for part in key):
            raise ValueError(key)
    except (ValueError, msgspec.DecodeError):
        detail = "That cursor is not one of ours. Follow `next` as it is."
        raise Malformed("invalid_cursor", detail, "cursor") from None
    return key
