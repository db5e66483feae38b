"""Finds the tables whose time has run out. Deadlines live on their rows, never in the broker."""

from casino.tables import execution
from ledger import clock, sql

BATCH_TABLES = 200
# Failing tables come last, so that they cannot crowd out the rest.
DUE = """
    SELECT id FROM tables_table WHERE deadline <= %s
    ORDER BY deadline_failures, deadline, id LIMIT %s
"""


def apply_due_deadlines() -> None:
    """Any number of workers may do this at once: each passes over the tables that others hold."""
    for (table_id,) in sql.run(DUE, (clock.now(), BATCH_TABLES)):
        execution.apply_deadline(table_id, wait=False)
