from collections.abc import Sequence
from datetime import datetime

from ledger import sql
from ledger.prepared import Rows

_READ = "SELECT clock_timestamp()"


def now() -> datetime:
    """The database's clock, which all machines share. Call it as `clock.now()`: tests move it."""
    return sql.run(_READ)[0][0]


_database_now = now


def after(queries: Sequence[sql.Query]) -> tuple[list[Rows], datetime]:
    """The queries' rows, and the time once they have all their locks, in one round trip."""
    if now is not _database_now:
        return sql.together(queries), now()
    *rows, [(at,)] = sql.together([*queries, (_READ, ())])
    return rows, at
