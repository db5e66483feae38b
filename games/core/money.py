"""Currencies, and amounts as people read them."""

from iso4217 import Currency

from games.core.books import CHIPS
from games.core.refusals import Malformed, quoted

# Metals and funds have no minor unit, and so cannot be counted in integers.
DECIMALS: dict[str, int] = {
    currency.code: currency.exponent for currency in Currency if currency.exponent is not None
}


def parse_currency(text: str) -> str:
    if not text.isascii() or text.upper() not in DECIMALS:
        raise Malformed(
            "unknown_currency",
            f"{quoted(text)} is not an ISO 4217 currency code, such as INR or USD.",
            "currency",
        )
    return text.upper()


def decimals(currency: str) -> int:
    return 0 if currency == CHIPS else DECIMALS[currency]


def major_units(amount: int, currency: str) -> str:
    """125050 INR is "1,250.50"."""
    places = decimals(currency)
    whole, fraction = divmod(abs(amount), 10**places)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole:,}.{fraction:0{places}}" if places else f"{sign}{whole:,}"


def format_money(amount: int, currency: str) -> str:
    return f"{major_units(amount, currency)} {currency}"
