"""Dates and times as people write them. Whether the day comes first is never guessed."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache

from babel.dates import get_month_names

from games.core.refusals import Malformed, quoted

_LONGEST = 64
_TIME = re.compile(
    r"(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?"
    r"\s*(z|utc|gmt)?\s*(?:([-+])(\d\d?):?(\d\d)?)?$"
)
_THREE_PARTS = re.compile(r"(\w{1,12})[-/.,\s]+(\w{1,12})[-/.,\s]+(\w{1,4})\.?")
_TRIMMINGS = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+|(?<=\d)(?:st|nd|rd|th)\b")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.\s]+(\d\d?)[-/.\s]+\d{2,4}(?!\d)")
# A spreadsheet's count of days. Fewer than five digits are more likely to be a year.
_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")


def order_in(text: str) -> str:
    """Nothing, unless it can be read only one way: dmy or mdy."""
    found = _DAY_AND_MONTH.match(text[:_LONGEST])
    first, second = map(int, found.groups()) if found else (0, 0)
    return "dmy" if second <= 12 < first <= 31 else "mdy" if first <= 12 < second <= 31 else ""


@lru_cache(maxsize=1024)
def parse_date(written: str, order: str, last_year: int, from_1904: bool) -> date:
    """A datetime if it has a time of day, and an aware one if it has an offset.

    A year of two digits is the latest that is not after `last_year`.
    """
    text = written[: _LONGEST + 1].casefold()
    try:
        if _SERIAL.fullmatch(text):
            epoch = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-30")
            moment = epoch + timedelta(seconds=round(float(text) * 24 * 3600))
        else:
            clock = _TIME.search(text)
            day = _day(text[: clock.start()] if clock else text, written, order, last_year)
            moment = datetime.combine(day, _time(clock) if clock else time.min)
    except (ValueError, KeyError):
        detail = f"{quoted(written)} is not a date. Write it like 2026-03-31."
        raise Malformed("unclear_date", detail) from None
    # Spreadsheets and databases give a bare date the time 00:00.
    return moment.date() if moment.time() == time.min and not moment.tzinfo else moment


def _day(text: str, written: str, order: str, last_year: int) -> date:
    if re.fullmatch(r"(19|20)\d\d-?\d\d-?\d\d", text):
        return date.fromisoformat(text)
    if not (parts := _THREE_PARTS.fullmatch(_TRIMMINGS.sub("", text))):
        raise ValueError
    first, second, year = parts.groups()
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, year
    elif first.isdigit() and (
        not second.isdigit() or _is_day_first(int(first), int(second), written, order)
    ):
        day, month = first, second
    else:
        month, day = first, second
    if len(year) not in (2, 4):
        raise ValueError
    full_year = int(year) if len(year) == 4 else last_year - (last_year - int(year)) % 100
    return date(full_year, int(month) if month.isdigit() else _months()[month], int(day))


def _is_day_first(first: int, second: int, written: str, order: str) -> bool:
    if first == second or not 0 < min(first, second) <= 12:
        return True
    if not order:
        detail = "could have the day or the month first, and nothing else in its column shows which"
        raise Malformed("ambiguous_date", f"{quoted(written)} {detail}.")
    lead, month = ("day", second) if order == "dmy" else ("month", first)
    if month > 12:
        detail = f"{quoted(written)} is not a date with the {lead} first, as this column is read."
        raise Malformed("unclear_date", f"{detail} Write all of its dates in one order.")
    return order == "dmy"


def _time(found: re.Match[str]) -> time:
    hour, minute, second, half, is_utc, sign, hours, minutes = found.groups()
    if half and int(hour) > 12:
        raise ValueError
    zone: tzinfo | None = UTC if is_utc else None
    if sign:
        zone = timezone(int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes or 0)))
    in_24 = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return time(in_24, int(minute), int(second or 0), tzinfo=zone)


@cache
def _months() -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for language in ("nl", "it", "pt", "es", "fr", "de", "en_GB", "en")
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    }
