"""A clock that stands in the past, and moves only when it is told to."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta

from casino import days
from ledger import clock


class Past:
    def __init__(self, moment: datetime) -> None:
        self.moment = moment

    def now(self) -> datetime:
        """Each reading is a little later, so that rows keep their order."""
        self.moment += timedelta(milliseconds=1)
        return self.moment

    def wait(self, seconds: float) -> None:
        self.moment += timedelta(seconds=seconds)

    def wait_until(self, moment: datetime) -> None:
        self.moment = max(self.moment, moment)

    def wait_for_hour(self, day: date, hour: float) -> None:
        """Counted from the start of that gaming day."""
        self.wait_until(days.start_of(day) + timedelta(hours=hour))


@contextmanager
def going_back_to(moment: datetime) -> Iterator[Past]:
    """Moves the clock of this whole process, so it must be serving nobody."""
    past, present = Past(moment), clock.now
    clock.now = past.now
    try:
        yield past
    finally:
        clock.now = present
