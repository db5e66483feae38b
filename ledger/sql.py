"""Prepared statements, for the few hot paths where the ORM would cost more than the database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import psycopg
from django.db import connection, transaction


def run(statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Runs on Django's connection, in its transaction. Django's own cursors never prepare."""
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(statement, parameters, prepare=True)
        result = cursor.pgresult
        return cursor.fetchall() if result and result.ntuples else []


def as_json(rows: Any) -> str:
    """Many rows as one parameter, so that one statement serves one row or ten thousand."""
    return msgspec.json.encode(rows).decode()


@contextmanager
def consistent_read() -> Iterator[None]:
    """All queries inside see the database as it stood at the first of them."""
    if connection.in_atomic_block:
        yield
        return
    with transaction.atomic():
        run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
