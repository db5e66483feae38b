"""When a row happened: from a date, a Unix time, a column of times, and the name of a zone."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from casino import days
from casino.jobs.sheets.rows import Row, Sheet
from casino.payments.statements.files.layouts import layout_in
from games.core.refusals import Malformed, quoted

YEARS = range(2000, 2200)
UNIX_TIME = re.compile(r"([0-9]{10})(?:[0-9]{3}|\.[0-9]+)?")
_NAME_AFTER_A_TIME = re.compile(
    r"(.*:\d\d(?:\.\d+)?(?:\s*[ap]m)?)\s+\(?(?![ap]m$)([a-z]{3,5}|[a-z]+/[\w/+-]+)\)?",
    re.IGNORECASE,
)
_NAME_IN_A_HEADING = re.compile(r"[\s_(]([a-z]{3,4})\)?$", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([-+])(1[0-4]|0?\d):?([0-5]\d)?", re.IGNORECASE)
_LONGEST = 100
# Providers write CET all the year round, and mean the time on the wall.
_ALL_YEAR = {"CET": "Europe/Brussels", "EET": "Europe/Athens", "WET": "Europe/Lisbon"}
_HOURS_AHEAD: dict[str, tuple[float, ...]] = {
    **{"UTC": (0,), "GMT": (0,), "BST": (1,), "WEST": (1,), "CEST": (2,), "EEST": (3,)},
    **{"PST": (-8,), "PDT": (-7,), "MST": (-7,), "MDT": (-6,), "CDT": (-5,), "EST": (-5,)},
    **{"EDT": (-4,), "BRT": (-3,), "SAST": (2,), "MSK": (3,), "HKT": (8,), "SGT": (8,)},
    **{"JST": (9,), "AEST": (10,), "AEDT": (11,), "NZST": (12,), "NZDT": (13,)},
    "IST": (5.5, 1, 2),  # India, Ireland, Israel
    "CST": (-6, 8),  # North America, China
}


class Moment(NamedTuple):
    """`at` only puts rows in order. A bare date has its midnight."""

    at: datetime
    day: date


class Moments:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._zone = zone_called(name) if (name := layout_in(sheet).zone) else None
        heading = next((text for text, name in sheet.headings.items() if name == "date"), "")
        found = _NAME_IN_A_HEADING.search(heading)
        self._in_heading = found[1] if found and _zones_named(found[1]) else ""

    def of(self, row: Row) -> Moment | None:
        row.require("date")
        clock, zone = row.text("time"), row.text("time_zone") or self._in_heading
        return row.parsed("date", lambda cell: self._read(str(cell)[:_LONGEST], clock, zone))

    def _read(self, text: str, clock: str, zone: str) -> Moment:
        if unix := UNIX_TIME.fullmatch(text):
            written: date = datetime.fromtimestamp(int(unix[1]), UTC)
        else:
            if clock:
                day = self._sheet.date_of(text, "date")
                text = text if isinstance(day, datetime) else f"{day} {clock}"
            if named := _NAME_AFTER_A_TIME.fullmatch(text):
                text, zone = named.groups()
            written = self._sheet.date_of(text, "date")
        if written.year not in YEARS:
            detail = f"{written.year} is not a year that a payment can be from."
            raise Malformed("unclear_date", detail)
        if not isinstance(written, datetime):
            if not clock:
                return Moment(datetime.combine(written, time.min, days.zone()), written)
            written = datetime.combine(written, time.min)
        if written.tzinfo:
            return Moment(written, days.day_of(written))
        if not (zone or self._zone):
            return Moment(written.replace(tzinfo=days.zone()), written.date())
        return self._placed(written, zone)

    def _placed(self, naive: datetime, name: str) -> Moment:
        """A name with several meanings will do if they all give one day, or if it is ours."""
        zones = _zones_named(name[:_LONGEST])
        if len(zones) != 1:
            near = (self._zone, days.zone())
            ours = [
                one for one in near if one and naive.replace(tzinfo=one).tzname() == name.upper()
            ]
            zones = ours[:1] or zones or ([self._zone] if self._zone else [])
        moments = [naive.replace(tzinfo=zone) for zone in zones]
        if len(found := set(map(days.day_of, moments))) != 1:
            problem = "is the name of several time zones" if zones else "is no known time zone"
            raise Malformed("unclear_zone", f"{quoted(name)} {problem}. Say which it is.")
        return Moment(moments[0], found.pop())


def zone_called(name: str) -> tzinfo:
    if len(zones := _zones_named(name)) != 1:
        detail = f"{quoted(name)} is not one time zone. Write it like Asia/Kolkata or +05:30."
        raise Malformed("unknown_zone", detail, "zone")
    return zones[0]


@lru_cache(maxsize=256)
def _zones_named(name: str) -> list[tzinfo]:
    name = unicodedata.normalize("NFKC", name).rstrip(".")
    if hours := _HOURS_AHEAD.get(name.upper()):
        return [timezone(timedelta(hours=one)) for one in hours]
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return [timezone(-ahead if offset[1] == "-" else ahead)]
    with suppress(KeyError, ValueError, OSError):
        return [ZoneInfo(_ALL_YEAR.get(name.upper(), name))]
    return []
