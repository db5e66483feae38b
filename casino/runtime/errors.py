import psycopg
from django import db


class CannotStart(Exception):
    """Something the operator must put right. It is shown as one sentence, with no traceback."""


def is_database_outage(error: BaseException | None) -> bool:
    cause = error.__cause__ if isinstance(error, db.OperationalError) else error
    if not isinstance(cause, psycopg.OperationalError):
        return False
    # Deadlocks and time-outs are operational errors too, and need their traceback.
    return cause.sqlstate is None or cause.sqlstate.startswith(("08", "57P"))
