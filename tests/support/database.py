"""A PostgreSQL that lasts as long as one test process."""

import gzip
import subprocess
from contextlib import contextmanager

import psycopg
import pytest
from django.conf import settings
from django.core.management.commands import flush as flush_command
from django.db import connection, connections, transaction

from casino.runtime.folder import DataFolder
from casino.runtime.processes.postgres import EmbeddedPostgres, program_path

NOT_DURABLE = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}
# It sees no test's rows, and would tell the planner that every table is empty. A report could then
# scan all of each table, rows rolled back included, for every row of the others.
_NO_ANALYSIS = {"autovacuum": "off"}
_ROLE_TABLES = {"auth_group", "auth_group_permissions", "auth_permission", "django_content_type"}
REMOVE_AT_END_OF_INPUT = """
read -r _
for _ in 1 2 3 4 5 6 7 8 9 10; do [ -e "$1/postgres/postmaster.pid" ] && sleep 0.5; done
rm -rf "$1"
"""


@contextmanager
def removed_afterwards(path):
    """Remove a data folder when the block ends, or when this process is killed inside it."""
    command = ["sh", "-c", REMOVE_AT_END_OF_INPUT, "sh", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield


@contextmanager
def throwaway_postgres(path):
    postgres = EmbeddedPostgres(DataFolder(path), NOT_DURABLE | _NO_ANALYSIS)
    with removed_afterwards(path):
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()


@contextmanager
def restored_database(name, dump):
    """Yields the URL of a second database, loaded from a gzipped dump."""
    with psycopg.connect(settings.CASINO_DATABASE_URL, autocommit=True) as session:
        session.execute(f"CREATE DATABASE {name}")
        url = f"{settings.CASINO_DATABASE_URL.rpartition('/')[0]}/{name}"
        load = [program_path("psql"), "--quiet", "--no-psqlrc", "--set=ON_ERROR_STOP=1", url]
        try:
            subprocess.run(load, input=gzip.decompress(dump.read_bytes()), check=True)
            yield url
        finally:
            session.execute(f"DROP DATABASE {name} WITH (FORCE)")


def let_flush_pass_triggers(monkeypatch):
    """History refuses DELETE, so the flush after a transactional test turns triggers off.

    It keeps the roles, which take longer to make again than most tests take, and leaves the first
    operator, as a migration does.
    """

    from casino.players.operators import install_first

    def flush(*arguments, **options):
        tables = set(connection.introspection.django_table_names(only_existing=True)) - _ROLE_TABLES
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")
            cursor.execute("; ".join(f"DELETE FROM {table}" for table in tables))
        install_first()

    monkeypatch.setattr(flush_command.Command, "handle", flush)


@contextmanager
def no_database():
    """Fails on any use of a connection, Django's or a new one, however the statement is sent."""

    def refuse(*arguments, **options):
        pytest.fail("The database was used.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(connections["default"]), "connection", property(refuse), raising=False)
        patch.setattr(psycopg, "connect", refuse)
        patch.setattr(psycopg.Connection, "connect", refuse)
        yield
