"""Settings that are an amount in each currency."""

import os
import re

from casino.runtime.errors import CannotStart
from games.core.currencies import MONEY_DECIMALS

# The power of ten nearest to a US dollar's worth. For any currency not listed, it is 1.
_TO_THE_DOLLAR = {
    0.1: "KWD",
    10: "AED BOB BRL BWP CNY CZK DKK ERN GHS GTQ HKD HNL ILS LSL LYD MAD MDL MOP MVR MXN MYR NAD "
    "NOK PEN PGK PLN QAR RON SAR SBD SCR SEK SLE STN SVC SZL TJS TMT TTD TWD ZAR ZMW ZWG",
    100: "AFN ALL BDT BTN CUP CVE DJF DOP DZD EGP ETB GMD GYD HTG INR ISK JMD JPY KES KGS LKR LRD "
    "MKD MRU MUR MZN NIO NPR PHP PKR RSD RUB SRD THB TRY UAH UYU VED VES VUV XPF YER",
    1000: "AMD AOA ARS BIF CDF CLP CRC HUF IQD KMF KPW KRW KZT MMK MWK NGN RWF SDG SOS TZS XAF XOF",
    10_000: "COP GNF IDR KHR LAK MGA MNT PYG SSP SYP UGX UZS VND ZWL",
    100_000: "IRR LBP",
}


def about(dollars: int) -> dict[str, int]:
    scales = {code: scale for scale, codes in _TO_THE_DOLLAR.items() for code in codes.split()}
    return {code: round(dollars * scales.get(code, 1)) for code in MONEY_DECIMALS}


def per_currency(name: str, default: int | dict[str, int]) -> dict[str, int]:
    """In minor units, from major ones: "1000,JPY=150000" is 1000 of any currency but the yen."""
    text = os.environ.get(name) or ""
    given: dict[str | None, int] = {}
    for part in text.split(",") if text else ():
        found = re.fullmatch("(?:([A-Z]{3})=)?([1-9][0-9]{0,11})", part.strip().upper())
        if not found or found[1] in given or (found[1] and found[1] not in MONEY_DECIMALS):
            raise CannotStart(f"{name} must look like 1000 or 1000,JPY=150000, not {text!r}.")
        given[found[1]] = int(found[2])
    default = given.pop(None, default)
    usual = dict.fromkeys(MONEY_DECIMALS, default) if isinstance(default, int) else default
    return {
        code: given.get(code, usual[code]) * 10**places for code, places in MONEY_DECIMALS.items()
    }
