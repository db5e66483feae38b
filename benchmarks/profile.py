"""Where the time of a transfer, a wager and a settlement goes."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest import mock

from benchmarks import workloads
from benchmarks.stage import Stage
from ledger import sql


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
    together = sql.together

    def timed(queries: Sequence[sql.Query], *, commit: bool = False, wait: bool = True) -> Any:
        started = time.perf_counter()
        rows = together(queries, commit=commit, wait=wait)
        part = "writing and committing" if commit or not wait else "locking and reading"
        seconds[part] += time.perf_counter() - started
        return rows

    with mock.patch.object(sql, "together", timed):
        yield
