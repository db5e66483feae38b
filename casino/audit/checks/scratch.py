"""Working memory on disk, for sets that grow with the history."""

import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")


def scratch_database(schema: str) -> closing[sqlite3.Connection]:
    """SQLite keeps a nameless database in a temporary file, with a cache of fixed size."""
    database = sqlite3.connect("")
    database.executescript(f"PRAGMA journal_mode = OFF; {schema}")
    return closing(database)


class Spool(Generic[T]):
    """A list that can be added to, and read back once it is whole."""

    def __init__(self, kind: type[T]) -> None:
        self._kind = kind
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE items (item BLOB, batch TEXT)")
        weakref.finalize(self, self._database.close)

    def append(self, item: T, batch: str = "") -> None:
        self._database.execute(
            "INSERT INTO items VALUES (?, ?)", (msgspec.json.encode(item), batch)
        )

    def __iter__(self) -> Iterator[T]:
        """By batch, and within a batch as they were added."""
        for (item,) in self._database.execute("SELECT item FROM items ORDER BY batch, rowid"):
            yield msgspec.json.decode(item, type=self._kind)


class IdSet:
    SCHEMA = "CREATE TABLE ids (kind TEXT, id TEXT, PRIMARY KEY (kind, id)) WITHOUT ROWID"

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, keys: Iterable[tuple[str, str]]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?)", keys)

    def __contains__(self, key: tuple[str, str]) -> bool:
        found = self._database.execute("SELECT 1 FROM ids WHERE kind = ? AND id = ?", key)
        return found.fetchone() is not None
