"""Each process counts in memory and adds its counts to PostgreSQL every few seconds.

So a command pays for no query, and any web process can answer for the whole site.
"""

import logging
import math
import os
import threading
from bisect import bisect_left
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db import Error, connection

from ledger import sql

logger = logging.getLogger(__name__)

COMMAND_SECONDS = "casino_command_seconds"
DEADLINE_DELAY_SECONDS = "casino_deadline_delay_seconds"
REQUEST_WAIT_SECONDS = "casino_request_wait_seconds"
STREAM_LAG_SECONDS = "casino_stream_lag_seconds"
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, math.inf)
STORE_SECONDS = 5

ADD = """
    INSERT INTO operations_bucket AS b (histogram, labels, up_to, count, seconds)
    SELECT * FROM unnest(%s::text[], %s::text[], %s::float8[], %s::bigint[], %s::float8[])
    ON CONFLICT (histogram, labels, up_to)
    DO UPDATE SET count = b.count + excluded.count, seconds = b.seconds + excluded.seconds
"""


class Increment(NamedTuple):
    histogram: str
    labels: str
    up_to: float


_lock = threading.Lock()
_counts = Counter[Increment]()
_seconds = defaultdict[Increment, float](float)
# They are the parent's to store, or each child would store them again.
os.register_at_fork(after_in_child=_counts.clear)
os.register_at_fork(after_in_child=_seconds.clear)


def count_command(*, action: str, outcome: str, seconds: float, **_: Any) -> None:
    _count(COMMAND_SECONDS, f"{action} {outcome}", seconds)


def count_deadline(*, late_seconds: float, **_: Any) -> None:
    _count(DEADLINE_DELAY_SECONDS, "", late_seconds)


def count_stream_lag(*, late_seconds: float, **_: Any) -> None:
    _count(STREAM_LAG_SECONDS, "", late_seconds)


def count_wait(*, lane: str, outcome: str, seconds: float, **_: Any) -> None:
    _count(REQUEST_WAIT_SECONDS, f"{lane} {outcome}", seconds)


def store() -> None:
    """If the database is down, the counts wait for the next call."""
    with _lock:
        # Sorted, so that two processes lock the same rows in the same order.
        rows = [(step, _counts.pop(step), _seconds.pop(step)) for step in sorted(_counts)]
    if not rows:
        return
    steps, counts, seconds = zip(*rows, strict=True)
    try:
        sql.run(ADD, [list(column) for column in (*zip(*steps, strict=True), counts, seconds)])
    except Error:
        for row in rows:
            _add(*row)
        raise


def keep_storing(stopping: threading.Event) -> None:
    """The body of a thread that lives as long as its process."""
    stopped = False
    while not stopped:
        stopped = stopping.wait(STORE_SECONDS)
        try:
            store()
        except Error as error:
            logger.debug("Timings not stored: %s", error)
        finally:
            connection.close()


def _count(histogram: str, labels: str, seconds: float) -> None:
    _add(Increment(histogram, labels, float(BOUNDS[bisect_left(BOUNDS, seconds)])), 1, seconds)


def _add(step: Increment, count: int, seconds: float) -> None:
    with _lock:
        _counts[step] += count
        _seconds[step] += seconds
