"""Writes the database, as of one moment, and the keys to one file. Play goes on meanwhile."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import IO

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from casino.operations import archive, client_programs, key_prints
from casino.operations.models import KeyPrint
from casino.runtime import database
from casino.runtime.errors import CannotStart
from casino.runtime.files import whole_file
from casino.runtime.keys import ensure_keys, key_text
from ledger import clock

HEADER_BYTES = 4096
UNKNOWN_BEFORE_POSTGRESQL_17 = b"SET transaction_timeout = 0;\n"


def back_up(path: Path) -> None:
    """Takes any version of the schema, since a backup is wanted most before an upgrade."""
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise CannotStart(
            "There is nothing to back up: the database is empty. "
            "Check CASINO_DATA_DIR and DATABASE_URL."
        )
    keys = ensure_keys(database.data_folder(), database_in_use=True)
    if KeyPrint._meta.db_table in connection.introspection.table_names():
        key_prints.require_known_keys()
    if os.path.lexists(path):
        raise CannotStart(f"{path} already exists; a backup never replaces a file.")
    manifest = archive.Manifest(1, clock.now(), migrations)
    texts = {name: key_text(key) for name, key in keys.items()}
    try:
        with whole_file(path, private=True) as file, archive.writing(file, manifest, texts) as dump:
            _dump(dump)
    except OSError as error:
        raise CannotStart(f"Cannot write {path} ({error.strerror}).") from error


def _dump(target: IO[bytes]) -> None:
    options = ["--no-owner", "--no-privileges", "--no-tablespaces", "--encoding=UTF8"]
    with client_programs.running("pg_dump", *options, stdout=subprocess.PIPE) as pg_dump:
        assert pg_dump.stdout
        target.write(pg_dump.stdout.read(HEADER_BYTES).replace(UNKNOWN_BEFORE_POSTGRESQL_17, b""))
        shutil.copyfileobj(pg_dump.stdout, target)
