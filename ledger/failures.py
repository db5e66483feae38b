"""What an error of the database means for whoever met it."""

from enum import Enum, auto

import psycopg
from django import db


class Failure(Enum):
    OUTAGE = auto()  # nothing can be written just now
    COLLISION = auto()  # undone in favour of another transaction, and worth another try at once
    LOCKED = auto()  # another transaction held a lock for too long
    TOO_SLOW = auto()  # the statement itself ran out of time


_BY_STATE = {
    "25006": Failure.OUTAGE,  # read-only, as a standby is
    "25P03": Failure.OUTAGE,  # ended for idling in a transaction
    "40001": Failure.COLLISION,
    "40P01": Failure.COLLISION,
    "55P03": Failure.LOCKED,
    "57014": Failure.TOO_SLOW,
}
_OUTAGE_CLASSES = ("08", "53", "57P", "58")  # connections, resources, shutdown, the disk


def failure_of(error: BaseException | None) -> Failure | None:
    """None for any other error, which is a fault of ours."""
    cause = (error.__cause__ or error) if isinstance(error, db.Error) else error
    if state := getattr(cause, "sqlstate", None):
        return Failure.OUTAGE if state.startswith(_OUTAGE_CLASSES) else _BY_STATE.get(state)
    lost = (
        psycopg.OperationalError,
        psycopg.InterfaceError,
        db.OperationalError,
        db.InterfaceError,
    )
    return Failure.OUTAGE if isinstance(cause, lost) else None
