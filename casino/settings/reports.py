"""The gaming day, and what counts as a large win or withdrawal."""

import os
import re
from zoneinfo import ZoneInfo

from casino.runtime.environment import whole_number
from casino.runtime.errors import CannotStart
from games.core.money import DECIMALS


def _time_zone(name: str) -> str:
    text = os.environ.get(name) or "UTC"
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise CannotStart(
            f"{name} must be a time zone such as Asia/Kolkata or UTC, not {text!r}."
        ) from None


def _hour(name: str) -> int:
    text = os.environ.get(name) or "0"
    if not re.fullmatch("[01]?[0-9]|2[0-3]", text):
        raise CannotStart(f"{name} must be an hour from 0 to 23, not {text!r}.")
    return int(text)


def per_currency(name: str, default: int | dict[str, int]) -> dict[str, int]:
    """In minor units, from major ones: "1000,JPY=150000" is 1000 of any currency but the yen."""
    text = os.environ.get(name) or ""
    given: dict[str | None, int] = {}
    for part in text.split(",") if text else ():
        found = re.fullmatch("(?:([A-Z]{3})=)?([1-9][0-9]{0,11})", part.strip().upper())
        if not found or found[1] in given or (found[1] and found[1] not in DECIMALS):
            raise CannotStart(f"{name} must look like 1000 or 1000,JPY=150000, not {text!r}.")
        given[found[1]] = int(found[2])
    default = given.pop(None, default)
    usual = dict.fromkeys(DECIMALS, default) if isinstance(default, int) else default
    return {code: given.get(code, usual[code]) * 10**places for code, places in DECIMALS.items()}


CASINO_DAY_TIME_ZONE = _time_zone("CASINO_DAY_TIME_ZONE")
CASINO_DAY_START_HOUR = _hour("CASINO_DAY_START_HOUR")
CASINO_LARGE_WIN = per_currency("CASINO_LARGE_WIN", default=1000)
CASINO_LARGE_WITHDRAWAL = per_currency("CASINO_LARGE_WITHDRAWAL", default=10_000)
# The daily audit has checked all of history again within this many days.
CASINO_AUDIT_CYCLE_DAYS = whole_number("CASINO_AUDIT_CYCLE_DAYS", default=30)
