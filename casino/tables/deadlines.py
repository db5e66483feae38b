"""Finds the tables whose time has run out. Deadlines live on their rows, never in the broker."""

import logging
import time
from datetime import timedelta

from django.db import OperationalError

from casino.tables import execution
from ledger import clock, sql
from ledger.failures import Failure, failure_of

logger = logging.getLogger(__name__)

BATCH_TABLES = 200
# Commands that came in time may still be queued at a crowded table. The first that is late, or the
# first sweep after the queue has run dry, applies its deadline.
_CROWD_GONE_AFTER = timedelta(seconds=0.5)

# Failing tables come last, so that they cannot crowd out the rest.
DUE = """
    SELECT id FROM tables_table WHERE deadline <= %s AND (crowded_at IS NULL OR crowded_at <= %s)
    ORDER BY deadline_failures, deadline, id LIMIT %s
"""
_SECONDS_TO_NEXT = """
    SELECT extract(epoch FROM min(deadline) - %s)::float FROM tables_table
    WHERE deadline IS NOT NULL
"""
_SHORTEST_PAUSE_SECONDS = 0.1


def keep_for(seconds: float) -> None:
    """Applies each deadline as it comes within that time. With none to come, it returns at once."""
    end = time.monotonic() + seconds
    while True:
        apply_due_deadlines()
        [(to_next,)] = sql.run(_SECONDS_TO_NEXT, [clock.now()])
        pause = max(seconds if to_next is None else to_next, _SHORTEST_PAUSE_SECONDS)
        if time.monotonic() + pause >= end:
            return
        time.sleep(pause)


def apply_due_deadlines() -> None:
    """Any number of workers may do this at once: each passes over the tables that others hold."""
    now = clock.now()
    for (table_id,) in sql.run(DUE, (now, now - _CROWD_GONE_AFTER, BATCH_TABLES)):
        try:
            execution.apply_deadline(table_id, wait=False)
        except OperationalError as error:
            if failure_of(error) is not Failure.LOCKED:
                raise
            logger.warning("Table %s waits for a wallet that is held elsewhere.", table_id)
