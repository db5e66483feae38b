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
_LOOK_SECONDS = 0.2


def keep_for(seconds: float) -> None:
    """Looks several times, which costs far less than a message from beat for each."""
    last_look = time.monotonic() + seconds - _LOOK_SECONDS
    apply_due_deadlines()
    while time.monotonic() < last_look:
        time.sleep(_LOOK_SECONDS)
        apply_due_deadlines()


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
