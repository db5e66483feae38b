"""Getting a command its database: running, reachable, migrated, and with the keys that fit it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.module_loading import import_string

from casino.runtime.connections import await_session
from casino.runtime.errors import CannotStart
from casino.runtime.folder import DataFolder
from casino.runtime.keys.site_keys import ensure_keys
from casino.runtime.locks import FileLock
from casino.runtime.processes.postgres import START_SECONDS, EmbeddedPostgres

MIGRATION_LOCK = int.from_bytes(b"migrate")
OLDEST_POSTGRESQL = 15
OUR_PACKAGES = ("casino.", "ledger")
_SESSION_SECONDS = 30  # for a pooler to get back those of a burst


def data_folder() -> DataFolder:
    return DataFolder(settings.CASINO_DATA_DIR)


@contextmanager
def running_database() -> Iterator[None]:
    """Use the database that is running, or run the embedded one until the block ends."""
    if not settings.CASINO_EMBEDDED_DATABASE:
        _require_supported_server()
        yield
        return
    folder = data_folder()
    folder.create()
    postgres = _embedded()
    with _owner_lock(folder) as owner, FileLock(folder.run / "postgres-guests.lock") as guests:
        deadline = time.monotonic() + START_SECONDS
        while not owner.try_exclusive():
            guests.wait_shared()
            if postgres.is_ready():
                yield
                return
            guests.release()
            if time.monotonic() > deadline:
                raise CannotStart(f"The embedded PostgreSQL does not answer; see {postgres.log}.")
            time.sleep(0.05)
        try:
            postgres.start()
            yield
        finally:
            disconnect()
            _take_turn(guests)
            postgres.stop()


@contextmanager
def owned_database() -> Iterator[EmbeddedPostgres | None]:
    """Run the embedded PostgreSQL as this process's child. None if DATABASE_URL names another."""
    if not settings.CASINO_EMBEDDED_DATABASE:
        _require_supported_server()
        yield None
        return
    postgres = _embedded()
    with _owner_lock(postgres.folder) as owner:
        _take_turn(owner)
        try:
            postgres.start()
            yield postgres
        finally:
            disconnect()
            postgres.stop()


def connect() -> psycopg.Connection:
    """A connection from outside the pool, which would retry and hide why it failed."""
    parameters = connection.get_connection_params()
    try:
        session = psycopg.connect(**parameters, autocommit=True)
        await_session(session, _SESSION_SECONDS)
    except psycopg.Error as error:
        raise unreachable(error) from error
    return session


def unreachable(error: Exception) -> CannotStart:
    reason = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:")
    database = settings.DATABASES["default"]
    address = f"{database['HOST'] or 'localhost'}:{database['PORT'] or 5432}"
    return CannotStart(
        f"Cannot reach the database {database['NAME']} at {address} ({reason.strip()})."
    )


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def schema_lock() -> Iterator[bool]:
    """Keep other machines from migrating or restoring. Yields whether there is a schema."""
    with connect() as session:
        # Waiting inside a statement would deadlock with the holder's CREATE INDEX CONCURRENTLY.
        while not _ask(session, f"SELECT pg_try_advisory_lock({MIGRATION_LOCK})"):
            time.sleep(0.1)
        yield _ask(session, "SELECT to_regclass('django_migrations') IS NOT NULL")


@contextmanager
def migration_lock() -> Iterator[bool]:
    """`schema_lock`, with the keys loaded."""
    with schema_lock() as in_use:
        folder = data_folder()
        if in_use:
            refuse_later_schema()
        else:
            folder.create()
        for name, key in ensure_keys(folder, database_in_use=in_use).items():
            setattr(settings, name, key)
        settings.CASINO_MISSING_KEYS = []
        yield in_use


def prepare_database(*, upgrade: bool) -> None:
    """Give an empty database its schema; with `upgrade`, bring an older one up to date too."""
    with migration_lock() as in_use:
        if upgrade or not in_use:
            migrate()
        else:
            require_current_schema()
        take_start_steps()


def migrate() -> None:
    """Needs `migration_lock`."""
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def schema_is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_current_schema() -> None:
    if not schema_is_current():
        raise CannotStart("The database's schema is out of date; run `casino migrate` first.")


def refuse_later_schema() -> None:
    """Django would find nothing to migrate, and let this code write to tables that have changed."""
    loader = MigrationLoader(connection)
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith(OUR_PACKAGES)}
    if any(app in ours for app, _ in loader.applied_migrations.keys() - loader.disk_migrations):
        raise CannotStart(
            "A later release of casino has migrated this database; install that one, "
            "or restore a backup from before it into an empty database."
        )


def lift_statement_limit(using: str, **_: object) -> None:
    """A migration's statement may read all of history, so no limit suits every site."""
    with connections[using].cursor() as cursor:
        cursor.execute("SET statement_timeout = 0")


def restore_statement_limit(using: str, **_: object) -> None:
    seconds = settings.CASINO_DATABASE_LIMITS_SECONDS["statement_timeout"]
    with connections[using].cursor() as cursor:
        cursor.execute("SELECT set_config('statement_timeout', %s, false)", [f"{seconds}s"])


def take_start_steps(*, to_serve: bool = False) -> None:
    """What the apps must check or finish before anything uses the data. Needs `migration_lock`."""
    checks = getattr(settings, "CASINO_SERVING_CHECKS", ()) if to_serve else ()
    for step in (*checks, *getattr(settings, "CASINO_START_STEPS", ())):
        import_string(step)()


def _embedded() -> EmbeddedPostgres:
    limit = {"max_connections": str(settings.CASINO_EMBEDDED_CONNECTIONS)}
    return EmbeddedPostgres(data_folder(), limit)


def _require_supported_server() -> None:
    with connect() as session, connect() as other:
        major = session.info.server_version // 10_000
        first, others, *later = map(_backend_of, (session, other, session, session))
    # One process's prepared statement would be run under another's name, and locks would stray.
    if others == first or set(later) != {first}:
        raise CannotStart(
            "DATABASE_URL names a pooler that shares sessions between its clients; "
            "give it pool_mode = session, or name the server itself."
        )
    if major < OLDEST_POSTGRESQL:
        raise CannotStart(
            f"DATABASE_URL names PostgreSQL {major}, and casino needs {OLDEST_POSTGRESQL} or later."
        )


def _backend_of(session: psycopg.Connection) -> object:
    session.execute("SET jit = off")  # some poolers keep a session for a client that has used SET
    return session.execute("SELECT pg_backend_pid()").fetchone()


def _ask(session: psycopg.Connection, question: str) -> bool:
    return session.execute(question.encode()).fetchone() == (True,)


def _take_turn(lock: FileLock) -> None:
    if not lock.try_exclusive():
        print("Waiting for another casino command to finish with the database.", file=sys.stderr)
        lock.wait_exclusive()


def _owner_lock(folder: DataFolder) -> FileLock:
    return FileLock(folder.run / "postgres-owner.lock")
