"""Which kinds of process are alive, and whether players have been able to reach us."""

import logging
import threading
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import Error, connection

from ledger import clock, sql

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
# Any longer silence of every web process counts as an outage.
OUTAGE = timedelta(seconds=2)
# A worker may be busy with a large settlement, so it is given longer.
WORKER_SILENCE = timedelta(seconds=15)

BEAT = """
    INSERT INTO tables_heartbeat AS h (process, alive_since, seen_at) VALUES (%s, %s, %s)
    ON CONFLICT (process) DO UPDATE SET
        seen_at = excluded.seen_at,
        alive_since = CASE
            WHEN excluded.seen_at - h.seen_at > %s THEN excluded.seen_at ELSE h.alive_since
        END
    WHERE excluded.seen_at > h.seen_at
"""
READ = "SELECT alive_since, seen_at FROM tables_heartbeat WHERE process = %s"


class Process(StrEnum):
    WEB = "web"
    WORKER = "worker"


def beat(process: Process) -> None:
    now = clock.now()
    sql.run(BEAT, (process.value, now, now, OUTAGE))


def keep_beating(process: Process, stopping: threading.Event) -> None:
    """The body of a thread that lives as long as its process."""
    while not stopping.is_set():
        try:
            beat(process)
        except Error as error:
            logger.debug("No heartbeat: %s", error)
        finally:
            connection.close()
        stopping.wait(BEAT_SECONDS)


def worker_is_alive() -> bool:
    rows = sql.run(READ, (Process.WORKER.value,))
    return bool(rows) and clock.now() - rows[0][1] <= WORKER_SILENCE


def web_was_down(*, since: datetime, now: datetime) -> bool:
    """False where no web process has ever run, as when a program drives tables directly."""
    rows = sql.run(READ, (Process.WEB.value,))
    return any(alive_since > since or now - seen_at > OUTAGE for alive_since, seen_at in rows)
