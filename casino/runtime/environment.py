"""Settings from the environment whose mistakes deserve a clear sentence."""

import os
from typing import Any

import psycopg
from babel import Locale
from psycopg.conninfo import conninfo_to_dict

from casino.runtime.errors import CannotStart

# Codes that Unicode gives to groups of countries, or to none.
NO_COUNTRY = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


def whole_number(name: str, *, default: int, least: int = 1) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise CannotStart(f"{name} must be a whole number, {least} or more, not {text!r}.")
    return int(text)


def one_of(name: str, choices: list[str], default: str) -> str:
    text = os.environ.get(name) or default
    if text.upper() not in choices:
        raise CannotStart(f"{name} must be one of {', '.join(choices)}, not {text!r}.")
    return text.upper()


def country_codes(name: str) -> frozenset[str]:
    codes = os.environ.get(name, "").upper().replace(",", " ").split()
    for code in codes:
        if not code.isalpha() or code not in Locale("en").territories or code in NO_COUNTRY:
            raise CannotStart(f"{name} lists ISO 3166 codes such as IN and GB, not {code!r}.")
    return frozenset(codes)


def database_from_url(url: str) -> dict[str, Any]:
    """Read by libpq itself, so that a URL means here what it means to psql."""
    try:
        parts = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        parts = {}  # libpq's complaint would quote the password
    if not parts.get("dbname"):
        raise CannotStart("DATABASE_URL must look like postgresql://user:password@host:5432/name.")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname"),
        "USER": parts.pop("user", ""),
        "PASSWORD": parts.pop("password", ""),
        "HOST": parts.pop("host", ""),
        "PORT": parts.pop("port", ""),
        "OPTIONS": parts,
    }


def database_limits(*, serves_players: bool) -> dict[str, int]:
    """In seconds. Jobs and commands have more patience than a process that players wait for."""
    return {
        "lock_timeout": 2 if serves_players else 60,
        "statement_timeout": 60 if serves_players else 3600,
        "idle_in_transaction_session_timeout": 60 if serves_players else 600,
    }


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # only Linux has it
    return len(allowed(0)) if allowed else os.cpu_count() or 1
