"""The gaming day: from the starting hour on its date to that hour on the next, in local time."""

from argparse import ArgumentTypeError
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

from games.core.refusals import Malformed
from ledger import clock

ONE_DAY = timedelta(days=1)
TO_THE_MINUTE = "%Y-%m-%d %H:%M %Z"
_YEARS = range(1970, 3000)


def zone() -> ZoneInfo:
    return ZoneInfo(settings.CASINO_DAY_TIME_ZONE)


def start_of(day: date) -> datetime:
    """In UTC. An hour that comes twice counts from its first time; a skipped one, from the jump."""
    return datetime.combine(day, time(settings.CASINO_DAY_START_HOUR), zone()).astimezone(UTC)


def end_of(day: date) -> datetime:
    """The first moment that is not in the day."""
    return start_of(day + ONE_DAY)


def day_of(moment: datetime) -> date:
    day = moment.astimezone(zone()).date() + ONE_DAY
    while moment < start_of(day):
        day -= ONE_DAY
    return day


def today() -> date:
    return day_of(clock.now())


def between(first: date, last: date) -> list[date]:
    return [first + ONE_DAY * number for number in range((last - first).days + 1)]


def check_period(first_day: date | None, last_day: date | None, until: date | None = None) -> None:
    """Refuses one that a request cannot ask for, and names the field at fault."""
    for name, when in (("first_day", first_day), ("last_day", last_day), ("until", until)):
        if when and when.year not in _YEARS:
            raise Malformed("invalid", f"{name} must be from {_YEARS[0]} to {_YEARS[-1]}.", name)
    if first_day and last_day and first_day > last_day:
        raise Malformed("invalid_period", "The last day is before the first.", "last_day")


def local_time(moment: datetime, spelling: str = "%Y-%m-%d %H:%M:%S") -> str:
    """How staff are shown any time: in the gaming day's zone, whose name stands for %Z."""
    return moment.astimezone(zone()).strftime(spelling.replace("%Z", zone().key))


def argument(text: str) -> date:
    """A day on the command line."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day. Write it as 2026-03-31.") from None


def definition() -> str:
    return f"A gaming day starts at {settings.CASINO_DAY_START_HOUR:02}:00 {zone().key}."
