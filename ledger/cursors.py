"""Reads in plain SQL, planned afresh each time, unlike `sql.run`: tables may be of any size."""

from collections.abc import Iterator
from typing import Any

from django.db import connection
from psycopg.rows import RowFactory, tuple_row

_BATCH_ROWS = 500


def fetch(statement: str, parameters: Any = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall()


def stream(
    statement: str, parameters: Any = None, shape: RowFactory[Any] = tuple_row
) -> Iterator[Any]:
    """With a batch of rows in memory at a time."""
    with connection.chunked_cursor() as cursor:
        cursor.cursor.row_factory = shape
        cursor.execute(statement, parameters)
        while rows := cursor.fetchmany(_BATCH_ROWS):
            yield from rows
