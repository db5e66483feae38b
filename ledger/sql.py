"""Prepared statements, for the few hot paths where the ORM would cost more than the database."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from ledger.prepared import Statement


class Write(NamedTuple):
    """An INSERT or UPDATE whose one parameter is its rows, as JSON."""

    statement: str
    rows: Any


def run(statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Runs on Django's connection, in its transaction. Django's own cursors never prepare."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        return Statement.of(database.connection, statement).run(parameters)


def write(writes: Sequence[Write]) -> None:
    """All in one round trip. None of them sees what the others do, so their rows must differ."""
    if statements := tuple(one.statement for one in writes):
        run(_joined(statements), [as_json(one.rows) for one in writes])


@lru_cache(maxsize=256)
def _joined(statements: tuple[str, ...]) -> str:
    parts = ", ".join(f"write{place} AS ({one})" for place, one in enumerate(statements))
    return f"WITH {parts} SELECT WHERE false"


def as_json(rows: Any) -> str:
    """Many rows as one parameter, so that one statement serves one row or ten thousand."""
    return msgspec.json.encode(rows).decode()


def atomically(work: Callable[[], Any]) -> Any:
    with transaction.atomic():
        return work()


@contextmanager
def consistent_read() -> Iterator[None]:
    """All queries inside see the database as it stood at the first of them."""
    if connection.in_atomic_block:
        yield
        return
    with transaction.atomic():
        run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
