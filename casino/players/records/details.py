"""What each detail in a player's record may be. An empty one is unknown."""

import re
from calendar import monthrange
from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Any

from babel import Locale
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from precis_i18n import get_profile

from casino.days import zone
from casino.players.models import Verification
from casino.runtime.environment import NO_COUNTRY
from games.core.refusals import Malformed, Refused, quoted
from ledger import clock

EXTERNAL_ID_LENGTH = 200
DISPLAY_NAME_LENGTH = 60
EMAIL_LENGTH = 254

_NICKNAMES = get_profile("NicknameCasePreserved")  # RFC 8266
_PLAIN_WORDS = re.compile("[!-~]+(?: [!-~]+)*")  # which that profile leaves as they are
EARLIEST_BIRTH = date(1900, 1, 1)

COUNTRIES = {
    code: name
    for code, name in Locale("en").territories.items()
    if code.isalpha() and code not in NO_COUNTRY
}


def cleaned(details: Mapping[str, Any]) -> dict[str, Any]:
    """As they are stored. Raises Malformed, naming the first detail that is wrong."""
    clean = {}
    for name, value in details.items():
        try:
            clean[name] = _CLEANERS[name](value)
        except ValueError as error:
            raise Malformed(f"invalid_{name}", str(error), name) from None
    return clean


def check_birth(born: date, now: datetime) -> None:
    if not EARLIEST_BIRTH <= born <= now.date():
        detail = f"A date of birth is from {EARLIEST_BIRTH.year} to today."
        raise Malformed("invalid_date_of_birth", detail, "date_of_birth", year=EARLIEST_BIRTH.year)


def is_under_age(born: date | None, now: datetime) -> bool:
    """By the calendar of the gaming day's zone. Nobody is under age whose birth is unknown."""
    if born is None:
        return False
    return is_younger(born, settings.CASINO_LEAST_AGE, now.astimezone(zone()).date())


def latest_adult_birth(now: datetime) -> date:
    """For a query: whoever was born after it `is_under_age`."""
    today = now.astimezone(zone()).date()
    year = today.year - settings.CASINO_LEAST_AGE
    return date(year, today.month, min(today.day, monthrange(year, today.month)[1]))


def is_younger(born: date, age: int, today: date) -> bool:
    return (today.year, today.month, today.day) < (born.year + age, born.month, born.day)


def under_age(attr: str | None = None) -> Refused:
    age = settings.CASINO_LEAST_AGE
    return Refused("under_age", f"A player must be {age} or older.", attr, age=age)


def country_bar(country: str) -> Refused | None:
    """Where some countries are barred, so is an unknown one: it may be any of them."""
    barred = settings.CASINO_BARRED_COUNTRIES
    if country in barred:
        return Refused("country_barred", "Players from this country cannot deposit or play here.")
    if barred and not country:
        return Refused("country_required", "A player's country must be known to deposit or play.")
    return None


def _external_id(text: str | None) -> str:
    text = (text or "").strip()
    if len(text) > EXTERNAL_ID_LENGTH or not text.isprintable():
        raise ValueError(f"An external id is at most {EXTERNAL_ID_LENGTH} printable characters.")
    return text


def _display_name(text: str | None) -> str:
    if not (text := (text or "").strip()):
        return ""
    try:
        name: str = text if _PLAIN_WORDS.fullmatch(text) else _NICKNAMES.enforce(text)
    except UnicodeEncodeError:
        raise ValueError("A display name cannot hold control or invisible characters.") from None
    if len(name) > DISPLAY_NAME_LENGTH:
        detail = f"A display name is at most {DISPLAY_NAME_LENGTH} characters."
        raise Malformed(
            "invalid_display_name", detail, "display_name", reason="long", most=DISPLAY_NAME_LENGTH
        )
    return name


def _email(text: str | None) -> str:
    if address := (text or "").strip():
        try:
            validate_email(address)
        except ValidationError:
            raise ValueError(f"{quoted(address)} is not an email address.") from None
    return address


def _country(text: str | None) -> str:
    code = (text or "").strip().upper()
    if code and code not in COUNTRIES:
        raise ValueError(f"{quoted(code)} is not a country's two-letter code, such as IN.")
    return code


def _date_of_birth(born: date | None) -> date | None:
    if born:
        check_birth(born, clock.now())
    return born


def _verification(verdict: str) -> str:
    if verdict not in Verification.values:
        raise ValueError(f"A verification is one of {', '.join(Verification.values)}.")
    return str(verdict)


_CLEANERS: dict[str, Callable[[Any], Any]] = {
    "external_id": _external_id,
    "display_name": _display_name,
    "email": _email,
    "country": _country,
    "date_of_birth": _date_of_birth,
    "verification": _verification,
}
