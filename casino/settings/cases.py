"""When a case is due, and what counts as a sign of laundering."""

from casino.runtime.environment import one_of, whole_number
from casino.settings.thresholds import about, per_currency

CASINO_COMPLAINT_DAYS = whole_number("CASINO_COMPLAINT_DAYS", default=14)
CASINO_LAUNDERING_RULES = one_of("CASINO_LAUNDERING_RULES", ["ON", "OFF"], "on") == "ON"
CASINO_LARGE_SUM = per_currency("CASINO_LARGE_SUM", default=about(dollars=10_000))
CASINO_LITTLE_PLAY = per_currency("CASINO_LITTLE_PLAY", default=about(dollars=2000))
