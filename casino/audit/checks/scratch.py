"""Working memory on disk, for sets that grow with the history."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing


def scratch_database(schema: str) -> closing[sqlite3.Connection]:
    """SQLite keeps a nameless database in a temporary file, with a cache of fixed size."""
    database = sqlite3.connect("")
    database.executescript(f"PRAGMA journal_mode = OFF; {schema}")
    return closing(database)


class IdSet:
    SCHEMA = "CREATE TABLE ids (kind TEXT, id TEXT, PRIMARY KEY (kind, id)) WITHOUT ROWID"

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, keys: Iterable[tuple[str, str]]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?)", keys)

    def __contains__(self, key: tuple[str, str]) -> bool:
        found = self._database.execute("SELECT 1 FROM ids WHERE kind = ? AND id = ?", key)
        return found.fetchone() is not None
