"""Runs a report's SQL by index, in one snapshot, a batch of rows in memory at a time."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import connection

from casino.reports.columns import Row
from ledger import sql

BATCH_ROWS = 2000
# Left to itself, the planner may hash all of history to join one day of it.
BY_INDEX = """
    SELECT set_config(name, 'off', true)
    FROM unnest(ARRAY['enable_hashjoin', 'enable_mergejoin', 'enable_seqscan', 'jit']) AS name
"""


@contextmanager
def snapshot() -> Iterator[None]:
    with sql.consistent_read():
        sql.run(BY_INDEX)
        yield


def stream(statement: str, values: Mapping[str, Any]) -> Iterator[Row]:
    """Only inside `snapshot`."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(statement, values)
        names = [column.name for column in cursor.description]
        while batch := cursor.fetchmany(BATCH_ROWS):
            yield from (dict(zip(names, row, strict=True)) for row in batch)
