"""The gaming day, and what counts as a large win or withdrawal."""

import os
import re
from zoneinfo import ZoneInfo

from casino.runtime.environment import whole_number
from casino.runtime.errors import CannotStart
from casino.settings.thresholds import about, per_currency
from games.core.currencies import DECIMALS, PLAY_MONEY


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


CASINO_DAY_TIME_ZONE = _time_zone("CASINO_DAY_TIME_ZONE")
CASINO_DAY_START_HOUR = _hour("CASINO_DAY_START_HOUR")
CASINO_LARGE_WIN = per_currency("CASINO_LARGE_WIN", default=about(dollars=1000))
CASINO_LARGE_WITHDRAWAL = per_currency("CASINO_LARGE_WITHDRAWAL", default=about(dollars=10_000))
# What a refill brings a wallet of play money up to, in minor units.
CASINO_PLAY_MONEY = whole_number("CASINO_PLAY_MONEY", default=10_000) * 10 ** DECIMALS[PLAY_MONEY]
# The daily audit has checked all of history again within this many days.
CASINO_AUDIT_CYCLE_DAYS = whole_number("CASINO_AUDIT_CYCLE_DAYS", default=30)
