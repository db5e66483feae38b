"""One embedded PostgreSQL, as `serve` runs it, and a database in it for each benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.sql import SQL, Identifier

from casino.runtime import database

MIGRATED = settings.DATABASES["default"]["NAME"]


@contextmanager
def cluster() -> Iterator[None]:
    with database.running_database():
        database.prepare_database(upgrade=True)
        with database.connect() as session:
            if session.execute("SHOW fsync").fetchone() != ("on",):
                raise SystemExit("The benchmarks need fsync on.")
        yield


def create(name: str, template: str = MIGRATED) -> str:
    database.disconnect()
    _administer(
        SQL("CREATE DATABASE {} TEMPLATE {}").format(Identifier(name), Identifier(template))
    )
    return _url(name)


@contextmanager
def fresh(name: str) -> Iterator[str]:
    """Django, in this process, uses the new database until the block ends."""
    url = create(name)
    connection.settings_dict["NAME"] = name
    try:
        yield url
    finally:
        database.disconnect()
        connection.settings_dict["NAME"] = MIGRATED
        _administer(SQL("DROP DATABASE {} WITH (FORCE)").format(Identifier(name)))


def _url(name: str) -> str:
    return f"{settings.CASINO_DATABASE_URL.rpartition('/')[0]}/{name}"


def _administer(statement: psycopg.sql.Composed) -> None:
    with psycopg.connect(_url("postgres"), autocommit=True) as session:
        session.execute(statement)
