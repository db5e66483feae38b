"""Amounts as people read them. `amounts.parse_money` is the way back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, partial

from babel import Locale
from babel.numbers import NumberPattern, parse_pattern

from games.core.books import CHIPS
from games.core.currencies import DECIMALS as DECIMALS
from games.core.currencies import PLAY_MONEY
from games.core.refusals import Malformed, Rejection, quoted

# Babel reads a locale's data only when it is first used.
_ENGLISH = Locale("en")


def parse_currency(text: str) -> str:
    """A currency of money. Every door asks this, and so none of them takes play money."""
    if (currency := parse_play_currency(text)) == PLAY_MONEY:
        detail = (
            f"{PLAY_MONEY} is play money, which is only played with. "
            "Give a currency of money, such as INR or USD."
        )
        raise Malformed("play_money", detail, "currency")
    return currency


def parse_play_currency(text: str) -> str:
    """A currency that can be staked: money, or play money."""
    if not text.isascii() or text.upper() not in DECIMALS:
        raise Malformed(
            "unknown_currency",
            f"{quoted(text)} is not an ISO 4217 currency code, such as INR or USD.",
            "currency",
        )
    return text.upper()


def currency_name(currency: str) -> str:
    return "Play money" if currency == PLAY_MONEY else _ENGLISH.currencies.get(currency, currency)


def decimals(currency: str) -> int:
    return 0 if currency == CHIPS else DECIMALS[currency]


def in_major_units(amount: int, currency: str) -> Decimal:
    """Made from text, which is exact at any size."""
    return Decimal(f"{amount}e-{decimals(currency)}")


def major_units(amount: int, currency: str) -> str:
    """12500050 is "125,000.50" in USD, and "1,25,000.50" in INR."""
    with localcontext(prec=MAX_PREC):
        return _pattern(currency).apply(in_major_units(amount, currency), _ENGLISH)


def format_money(amount: int, currency: str) -> str:
    if currency not in DECIMALS and currency != CHIPS:  # the audit describes forged rows too
        return f"{amount} minor units of {quoted(currency)}"
    return f"{major_units(amount, currency)} {currency}"


def sums(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """By currency, of pairs of a currency and an amount."""
    totals = Counter[str]()
    for currency, amount in amounts:
        totals[currency] += amount
    return dict(totals)


def format_monies(amounts: Mapping[str, int]) -> str:
    """By currency, side by side: they never add up."""
    return " and ".join(format_money(amount, currency) for currency, amount in amounts.items())


@contextmanager
def refusing_in(currency: str | None) -> Iterator[None]:
    """A rejection raised inside gives its amounts in this currency."""
    try:
        yield
    except Rejection as rejection:
        if currency:
            rejection.write_amounts(partial(format_money, currency=currency))
            for one in rejection.sums():
                one.currency = one.currency or currency
        raise


@cache
def _pattern(currency: str) -> NumberPattern:
    whole = "#,##,##0" if currency == "INR" else "#,##0"
    return parse_pattern(f"{whole}.{'0' * decimals(currency)}".rstrip("."))
