"""When a case is due, and what counts as a sign of laundering."""

from casino.runtime.environment import one_of, whole_number
from casino.settings.reports import per_currency
from games.core.money import DECIMALS

# The power of ten nearest to a US dollar's worth. For any currency not listed, it is 1.
_TO_THE_DOLLAR = {
    10: "AED BOB BRL BWP CNY CZK DKK ERN GHS GTQ HKD HNL ILS LSL LYD MAD MDL MOP MVR MXN MYR NAD "
    "NOK PEN PGK PLN QAR RON SAR SBD SCR SEK SLE STN SVC SZL TJS TMT TTD TWD ZAR ZMW ZWG",
    100: "AFN ALL BDT BTN CUP CVE DJF DOP DZD EGP ETB GMD GYD HTG INR ISK JMD JPY KES KGS LKR LRD "
    "MKD MRU MUR MZN NIO NPR PHP PKR RSD RUB SRD THB TRY UAH UYU VED VES VUV XPF YER",
    1000: "AMD AOA ARS BIF CDF CLP CRC HUF IQD KMF KPW KRW KZT MMK MWK NGN RWF SDG SOS TZS XAF XOF",
    10_000: "COP GNF IDR KHR LAK MGA MNT PYG SSP SYP UGX UZS VND ZWL",
    100_000: "IRR LBP",
}


def _about(dollars: int) -> dict[str, int]:
    scales = {code: scale for scale, codes in _TO_THE_DOLLAR.items() for code in codes.split()}
    return {code: dollars * scales.get(code, 1) for code in DECIMALS}


CASINO_COMPLAINT_DAYS = whole_number("CASINO_COMPLAINT_DAYS", default=14)
CASINO_LAUNDERING_RULES = one_of("CASINO_LAUNDERING_RULES", ["ON", "OFF"], "on") == "ON"
CASINO_LARGE_SUM = per_currency("CASINO_LARGE_SUM", default=_about(dollars=10_000))
CASINO_LITTLE_PLAY = per_currency("CASINO_LITTLE_PLAY", default=_about(dollars=2000))
