"""Which kinds of process are alive, and whether players have been able to reach us."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import Error, connection

from casino.runtime.http.punctuality import Delays
from ledger import clock, sql
from ledger.identifiers import new_id

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
# Any longer silence of every web process counts as an outage.
OUTAGE = timedelta(seconds=2)
# A worker may be busy with a large settlement, so it is given longer.
WORKER_SILENCE = timedelta(seconds=15)
# By then a client has given up on a silent stream, and has come to another process.
CLIENTS_LEAVE_AFTER = timedelta(seconds=15)
STRAIN_LASTS = timedelta(seconds=5)
_MACHINE = new_id()  # the same in all that one `serve` has forked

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
# Each web process has a row of its own too, since the others would hide that it stands still.
_ANY_SILENT = "SELECT FROM tables_heartbeat WHERE process ^@ 'web ' AND seen_at BETWEEN %s AND %s"
_ANY_OTHER = """
    SELECT FROM tables_heartbeat WHERE process ^@ 'web ' AND NOT process ^@ %s AND seen_at > %s
"""
_FORGET = "DELETE FROM tables_heartbeat WHERE process = %s OR process ^@ 'web ' AND seen_at < %s"


class Process(StrEnum):
    WEB = "web"
    WORKER = "worker"


class Trouble(StrEnum):
    """Kept as a heartbeat is: when any web process last had it."""

    STRAIN = "strain"
    LATENESS = "lateness"


def beat(process: str, *, unbroken: bool = True) -> None:
    """Without `unbroken`, the time since the last beat counts as an outage, however short."""
    now = clock.now()
    sql.run(BEAT, (str(process), now, now, OUTAGE if unbroken else timedelta()))


def keep_beating(
    process: Process,
    stopping: threading.Event,
    served: Callable[[], bool] = lambda: True,
    delays: Sequence[Delays] = (),
    is_leaving: Callable[[], bool] = lambda: False,
) -> None:
    """The body of a thread that lives as long as its process.

    `served` says whether requests were answered since it was last asked. A process that
    `is_leaving` still has streams but takes no moves, so it tells only of its troubles.
    """
    unbroken, own_row, beat_at = True, f"{process} {_MACHINE} {new_id()}", time.monotonic()
    while not stopping.is_set():
        try:
            was_late = sum(one.was_late() for one in delays)
            unbroken &= served() and not was_late
            unbroken &= time.monotonic() - beat_at < OUTAGE.total_seconds()
            if not is_leaving():
                beat(process, unbroken=unbroken)
                beat(own_row)
            else:
                _forget(own_row)
                if not unbroken:
                    beat(process, unbroken=False)
            unbroken, beat_at = True, time.monotonic()
            if was_late:
                beat(Trouble.LATENESS)
            if any(one.is_strained() for one in delays):
                beat(Trouble.STRAIN)
        except Error as error:
            unbroken = False
            logger.debug("No heartbeat: %s", error)
        finally:
            connection.close()
        stopping.wait(BEAT_SECONDS)
    with suppress(Error), closing(connection):
        _forget(own_row)


def _forget(own_row: str) -> None:
    sql.run(_FORGET, (own_row, clock.now() - CLIENTS_LEAVE_AFTER))


def worker_is_alive() -> bool:
    rows = sql.run(READ, (Process.WORKER.value,))
    return bool(rows) and clock.now() - rows[0][1] <= WORKER_SILENCE


def another_machine_serves() -> bool:
    return bool(sql.run(_ANY_OTHER, (f"{Process.WEB} {_MACHINE}", clock.now() - OUTAGE)))


def has_had(trouble: Trouble, now: datetime, *, within: timedelta = STRAIN_LASTS) -> bool:
    return any(now - seen_at < within for _, seen_at in sql.run(READ, (trouble.value,)))


def web_was_down(*, since: datetime, now: datetime) -> bool:
    """False where no web process has ever run, as when a program drives tables directly."""
    if sql.run(_ANY_SILENT, (now - CLIENTS_LEAVE_AFTER, now - OUTAGE)):
        return True
    rows = sql.run(READ, (Process.WEB.value,))
    return any(alive_since > since or now - seen_at > OUTAGE for alive_since, seen_at in rows)
