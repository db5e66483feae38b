"""A row's money: its currency, how much moved and which way, and what that cost."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from casino.jobs.sheets.rows import Row, Sheet
from casino.payments.statements.files.layouts import GROSS, NET, currencies_in_headings, layout_in
from casino.players.cashier import MAX_BALANCE_AFTER_CREDIT
from games.core.money import decimals, format_money, parse_currency
from games.core.refusals import Malformed

# In minor units. It has a fraction only where the layout says that amounts are to be rounded.
Exact = int | Decimal

MEMO = "memo"
_DIRECTIONS = {
    **dict.fromkeys(("credit", "cr", "c", "in"), "credit"),
    **dict.fromkeys(("debit", "dr", "d", "out"), "debit"),
    MEMO: MEMO,
}
_FRACTIONS = {
    "point": re.compile(r"-?[0-9]{0,18}\.[0-9]{1,12}"),
    "comma": re.compile(r"-?[0-9]{0,18},[0-9]{1,12}"),
}


class Figures(NamedTuple):
    """If it `is_signed`, an `amount` that left the provider's balance is negative.

    A `fee` that was given back is negative. It is in `fee_currency`. One that `is_net` had no
    gross amount, as a provider's own fees and payouts may not.
    """

    amount: Exact
    is_signed: bool
    currency: str
    fee: Exact | None
    fee_currency: str
    is_net: bool = False


def rounded(amount: Exact) -> int:
    return amount if isinstance(amount, int) else int(amount.to_integral_value(ROUND_HALF_UP))


def size_of(amount: Exact, *, negative: bool = False) -> Exact:
    """With this sign, whichever it had."""
    return amount if (amount < 0) == negative else -amount


class FigureReader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._layout = sheet, layout_in(sheet)
        self._fees = [name for name in sheet.places if name.partition(":")[0] == "fee"]
        self._has_net = not sheet.places.keys().isdisjoint(NET)
        self.states_fees = bool(self._fees or self._has_net)
        if len(named := currencies_in_headings(sheet)) > 1:
            detail = f"The headings name {' and '.join(sorted(named))}. Ignore those of one."
            raise Malformed("mixed_currencies", detail, "column")
        self._in_headings = next(iter(named), "")
        self._fixed = self._layout.currency and parse_currency(self._layout.currency)

    def currency(self, row: Row) -> str | None:
        if not row.has("currency"):
            fixed = self._in_headings or self._fixed or row.currency("net_currency")
            if not fixed:
                row.require("currency")
            return fixed
        currency = row.currency("currency")
        if currency and self._in_headings not in ("", currency):
            row.fault("currency", f"The headings say that amounts are in {self._in_headings}.")
        return currency

    def of(self, row: Row) -> Figures | None:
        if not (currency := self.currency(row)):
            return None
        settled_in = row.currency("net_currency") or currency
        amount, is_signed = self._sided(row, GROSS, currency)
        net, net_is_signed = self._sided(row, NET, settled_in) if self._has_net else (None, False)
        if amount is None:
            if net is None:
                row.fault("amount", "This cannot be empty.")
                return None
            return Figures(net, net_is_signed, settled_in, None, settled_in, is_net=True)
        if way := row.one_of("direction", _DIRECTIONS):
            amount, is_signed = size_of(amount, negative=way == "debit"), True
        elif net and net_is_signed and not is_signed:
            amount, is_signed = size_of(amount, negative=net < 0), True
        kept_back = None
        if net is not None and settled_in == currency:
            kept_back = amount - net if is_signed else size_of(size_of(amount) - size_of(net))
        fee = self._fee(row, settled_in, kept_back)
        return Figures(amount, is_signed, currency, fee, settled_in)

    def money(self, row: Row, name: str, currency: str) -> Exact | None:
        if not row.has(name):
            return None
        units = self._layout.units
        fraction = units == "fractions" and _FRACTIONS.get(
            self._sheet.decimal_mark(name) or "point"
        )
        if fraction and fraction.fullmatch(text := row.text(name)):
            amount: Exact | None = Decimal(text.replace(",", ".")).scaleb(decimals(currency))
        else:
            amount = row.money(name, currency)
        if amount and units in ("minor", "hundredths"):
            amount, rest = divmod(
                int(amount), 10 ** decimals(currency) if units == "minor" else 100
            )
            if rest:
                row.fault(name, f"This is no whole number of {currency}'s minor units.", "units")
        if amount and size_of(amount) > MAX_BALANCE_AFTER_CREDIT:
            row.fault(name, f"The most is {format_money(MAX_BALANCE_AFTER_CREDIT, currency)}.")
        return amount

    def _sided(self, row: Row, names: tuple[str, ...], currency: str) -> tuple[Exact | None, bool]:
        """From one column, or from one for debits and one for credits."""
        whole, debit, credit = (self.money(row, name, currency) for name in names)
        if debit and credit:
            row.fault(names[1], "This row has both a debit and a credit.")
        if debit or credit:
            moved = size_of(debit, negative=True) if debit else credit or 0
            return (moved if whole is None else size_of(whole, negative=moved < 0)), True
        if whole is None and 0 in (debit, credit):
            return 0, True
        return whole, self._layout.signs == "signed"

    def _fee(self, row: Row, currency: str, kept_back: Exact | None) -> Exact | None:
        """`kept_back` is the amount less the net. It shows whether the fee includes its tax."""
        if not self._fees:
            return kept_back
        parts = [one for name in self._fees if (one := self.money(row, name, currency)) is not None]
        if not parts:
            return None
        fee, sign = sum(parts), self._layout.fee_sign
        if way := row.one_of("fee_direction", _DIRECTIONS):
            fee = size_of(fee, negative=way == "credit")
        else:
            fee = -fee if sign == "negative" else fee if sign else size_of(fee)
        if tax := self.money(row, "fee_tax", currency):
            with_tax = fee + size_of(tax, negative=fee < 0)
            return with_tax if kept_back in (None, with_tax) else fee
        return fee
