"""Where the time of a transfer, a wager and a settlement goes."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from django.db import connection

from benchmarks import workloads
from benchmarks.stage import Stage
from ledger import journal, sql

PARTS = {journal.APPEND: "entries", journal.LOCK_ACCOUNTS: "account locks"}


def profile(url: str) -> Iterator[str]:
    stage = Stage()
    for workload, count in (
        (workloads.transfers, 1000),
        (workloads.wagers, 1000),
        (workloads.settlement, 10_000),
    ):
        work, seconds = workload(stage)(count), Counter[str]()
        with _timed_statements(seconds):
            started = time.perf_counter()
            work()
            whole = time.perf_counter() - started
        seconds["Python"] = whole - seconds.total()
        parts = ", ".join(f"{name} {1e6 * part / count:,.0f}" for name, part in seconds.items())
        yield f"{workload.__name__}, µs each: {1e6 * whole / count:,.0f} = {parts}"


@contextmanager
def _timed_statements(seconds: Counter[str]) -> Iterator[None]:
    def timed(function: Callable[..., Any], part: Callable[..., str]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            seconds[part(*arguments)] += time.perf_counter() - started
            return result

        return call

    with (
        mock.patch.object(sql, "run", timed(sql.run, _part_of)),
        mock.patch.object(connection, "commit", timed(connection.commit, lambda: "commit")),
    ):
        yield


def _part_of(statement: str, *_: Any) -> str:
    if "INSERT INTO tables_event" in statement:
        return "event and projections"
    return PARTS.get(statement, "other statements")
