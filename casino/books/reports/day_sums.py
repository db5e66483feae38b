"""Sums of ledger entries that are kept for each finished day, so a month's page reads few rows.

A kept day holds what the very SQL that reads any other day gave for it. It is found by a digest of
that SQL and by its bounds, so neither an upgrade nor another gaming day can meet a stale one.
"""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import product

from django.db import transaction
from django.db.models import Max, Min

from casino import days
from casino.books.reports import entries, queries
from casino.books.reports.filters import Filters
from casino.books.reports.models import DaySum
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.stored import Period, within
from ledger import clock, cursors, sql
from ledger.models import Entry

# By then every transaction that read the clock on that day has ended.
FINISHED_AFTER = timedelta(hours=1)
_TURN_SECONDS = 60

_SPAN = "(SELECT %(start)s::timestamptz AS start, %(stop)s::timestamptz AS stop) span"
_EARLIEST_SINCE = "SELECT min(at) FROM (SELECT at FROM ledger_entry WHERE id > %s OFFSET 0) new"
_ALLOW = "SELECT set_config('casino.day_sums', %s, true)"
_ARE_ALLOWED = "current_setting('casino.day_sums', true) = 'on'"


@dataclass(frozen=True)
class Sums:
    """`select` has the `columns` for the entries that meet a condition, and takes no values.

    It reads only what never changes once an entry is posted: no name, and no status.
    """

    columns: Mapping[str, str]
    select: Callable[[str], str]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.select(entries.IN_SPAN).encode()).hexdigest()

    def by_day(self, needed: str = "true") -> str:
        """`day` and the columns, for `entries.spans`. It may leave out entries not `needed`."""
        shape = ", ".join(f"{name} {kind}" for name, kind in self.columns.items())
        return f"""
            SELECT span.day, part.* FROM {entries.SPANS}
            LEFT JOIN reports_daysum kept ON {_ARE_ALLOWED}
                AND (kept.digest, kept.start, kept.stop) = ('{self.digest}', span.start, span.stop)
            CROSS JOIN LATERAL (
                SELECT * FROM jsonb_to_recordset(kept.rows) AS stored({shape})
                UNION ALL SELECT {", ".join(self.columns)}
                FROM ({self.select(f"{entries.IN_SPAN} AND {needed}")} OFFSET 0) fresh
                WHERE kept.id IS NULL
            ) part
        """

    def worked_out(self) -> str:
        """SQL for the rows of a `span`, as they are kept."""
        return f"""(
            SELECT coalesce(jsonb_agg(one ORDER BY one), '[]') FROM (
                SELECT to_jsonb(part) AS one FROM ({self.select(entries.IN_SPAN)}) part
            ) parts
        )"""


KEPT: list[Sums] = []


def kept(columns: Mapping[str, str], select: Callable[[str], str]) -> Sums:
    KEPT.append(Sums(columns, select))
    return KEPT[-1]


def allow(is_allowed: bool) -> None:
    """For the rest of the transaction. Files and a month's close read only the entries."""
    sql.run(_ALLOW, ["on" if is_allowed else "off"])


def catch_up() -> bool:
    """Sums the days that lack it, the latest first. True if it stopped with some left."""
    stop_at = time.monotonic() + _TURN_SECONDS
    last_day = days.day_of(clock.now() - FINISHED_AFTER) - days.ONE_DAY
    last_entry = _forget_the_stale()
    have = set(DaySum.objects.values_list("digest", "start", "stop"))
    for day in reversed(entries.spans(Filters(last_day=last_day))["days"]):
        span = {"start": days.start_of(day), "stop": days.end_of(day)}
        for sums in (one for one in KEPT if (one.digest, *span.values()) not in have):
            if time.monotonic() > stop_at:
                return True
            with queries.snapshot():
                [(rows,)] = cursors.fetch(f"SELECT {sums.worked_out()}::text FROM {_SPAN}", span)
            row = DaySum(digest=sums.digest, rows=json.loads(rows), last_entry=last_entry, **span)
            DaySum.objects.bulk_create([row], ignore_conflicts=True)
    return False


def check(report: Report, periods: list[Period]) -> None:
    """Works out again each kept day that begins in the periods."""
    wrong = set()
    with transaction.atomic():
        sql.run(queries.BY_INDEX)
        for sums, period in product(KEPT, periods):
            statement = f"""
                SELECT start FROM reports_daysum span
                WHERE digest = '{sums.digest}' AND {within("start")} AND rows <> {sums.worked_out()}
            """
            wrong |= {days.day_of(at) for (at,) in cursors.fetch(statement, period.bounds)}
        transaction.set_rollback(True)  # so that the rest of the audit plans as it did
    for day in sorted(wrong):
        problem = f"The sums that pages show for {day} are not those of its entries."
        report.fault(Check.PROJECTIONS, Place(), f"{problem} Run `casino sum_again`.")


def _forget_the_stale() -> int:
    """Another release's, and days that got an entry while a clock was behind. Gives the last id."""
    DaySum.objects.exclude(digest__in=[one.digest for one in KEPT]).delete()
    last = Entry.objects.aggregate(last=Max("id"))["last"] or 0
    if seen := DaySum.objects.aggregate(seen=Min("last_entry"))["seen"]:
        [(earliest,)] = cursors.fetch(_EARLIEST_SINCE, [seen])
        DaySum.objects.filter(stop__gt=earliest or clock.now()).delete()
        DaySum.objects.filter(last_entry__lt=last).update(last_entry=last)
    return last
