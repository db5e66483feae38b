"""While any session holds a snapshot, PostgreSQL keeps every old version of every row.

A busy table's row and accounts gain dozens a second, and each command must step over them all.
"""

import logging
from typing import NamedTuple

from django.db import ProgrammingError, connection

from ledger import sql

logger = logging.getLogger(__name__)

IDLE_SECONDS = 20
MOST_COMMITS_BEHIND = 20_000

# What a new session would get, before ours set their own.
_IS_UNLIMITED = """
    SELECT current_database() FROM pg_settings
    WHERE name = 'idle_in_transaction_session_timeout' AND reset_val = '0' AND NOT EXISTS (
        SELECT FROM pg_db_role_setting, pg_database d, unnest(setconfig) one
        WHERE (d.oid, datname, setrole) = (setdatabase, current_database(), 0) AND one ^@ name
    ) AND current_setting('transaction_read_only') = 'off'
"""
# One that has written, in any database, makes every snapshot as old as itself, so it alone is
# named. A vacuum's snapshot keeps nothing.
_HOLDERS = """
    SELECT pid, usename::text FROM pg_stat_activity
    WHERE age(backend_xid) > $1 OR datname = current_database()
        AND age(backend_xmin) > greatest($1, (SELECT max(age(backend_xid)) FROM pg_stat_activity))
        AND pid NOT IN (SELECT pid FROM pg_stat_progress_vacuum)
    ORDER BY pid
"""


class Holder(NamedTuple):
    pid: int
    role: str | None


def end_forgotten_ones() -> None:
    """Has the database end a session that idles in a transaction, unless it has a rule for that."""
    for (name,) in sql.run(_IS_UNLIMITED):
        limit = f"idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'"
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"ALTER DATABASE {connection.ops.quote_name(name)} SET {limit}")
        except ProgrammingError:
            logger.info("Only the database's owner can set %s for it.", limit)


def old_holders() -> list[Holder]:
    return [Holder(*row) for row in sql.run(_HOLDERS, [MOST_COMMITS_BEHIND])]
