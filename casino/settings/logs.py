"""One JSON object per line on standard error, and by default only when something is wrong."""

from casino.runtime.environment import one_of

CASINO_LOG_LEVEL = one_of("CASINO_LOG_LEVEL", ["DEBUG", "INFO", "WARNING", "ERROR"], "WARNING")

_libraries = "DEBUG" if CASINO_LOG_LEVEL == "DEBUG" else "WARNING"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "casino.runtime.logs.JsonFormatter"}},
    "filters": {"noise": {"()": "casino.runtime.logs.NoiseFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "level": CASINO_LOG_LEVEL,
            "formatter": "json",
            "filters": ["noise"],
        },
    },
    "root": {"handlers": ["stderr"], "level": _libraries},
    "loggers": {
        **{name: {"level": CASINO_LOG_LEVEL} for name in ("casino", "games", "ledger")},
        # These warn of each refused request, or of each attempt to reconnect.
        **{name: {"level": "ERROR"} for name in ("axes", "django.request", "psycopg.pool")},
        "django": {"handlers": [], "level": "WARNING"},
        "django.security": {"level": "ERROR"},
    },
}
