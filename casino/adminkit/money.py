"""Amounts as staff type them: in major units, and never guessed at."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.core.fields import MAX_AMOUNT
from games.core.money import decimals, format_money, major_units
from games.core.refusals import Malformed, quoted

UNGROUPED = r"[0-9]{1,20}"
THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6}"
LAKHS = r"[1-9][0-9]?(?:,[0-9]{2}){1,8},[0-9]{3}"
AMOUNT = re.compile(rf"([-+]?)({UNGROUPED}|{THOUSANDS}|{LAKHS})(?:\.([0-9]+))?")


def parse_major_units(text: str, currency: str) -> int:
    """The inverse of major_units: "1,250.50" INR is 125050."""
    places = decimals(currency)
    match = AMOUNT.fullmatch(text.strip())
    if not match:
        example = major_units(1250 * 10**places + 10**places // 2, currency)
        raise _unclear(text, f"Write it like {example}: commas only group the digits.")
    sign, whole, fraction = match.groups("")
    if len(fraction) > places:
        raise _unclear(text, f"{currency} has {places or 'no'} decimal places.")
    digits = whole.replace(",", "")
    if places == 3 and whole.count(",") == 1 and not fraction:
        raise _unclear(text, f"Write {digits} or {whole.replace(',', '.')}, whichever you mean.")
    return int(sign + digits + fraction.ljust(places, "0"))


def _unclear(text: str, advice: str) -> Malformed:
    return Malformed("unclear_amount", f"{quoted(text)} is not a clear amount. {advice}")


class MoneyField(forms.Field):
    """Cleans to minor units. Its bounds and its initial value are in minor units too."""

    def __init__(
        self,
        *,
        currency: str | None = None,
        min_value: int = 1,
        max_value: int = MAX_AMOUNT,
        **kwargs: Any,
    ) -> None:
        kwargs.setdefault(
            "widget", forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        )
        super().__init__(**kwargs)
        self.currency = currency
        self.min_value = min_value
        self.max_value = max_value

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int) and self.currency:
            return major_units(value, self.currency)
        return value

    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return None
        if not self.currency:
            raise ValidationError("Choose a currency first.")
        try:
            amount = parse_major_units(value, self.currency)
        except Malformed as unclear:
            raise ValidationError(unclear.detail) from None
        if amount < self.min_value:
            raise ValidationError(f"The least is {format_money(self.min_value, self.currency)}.")
        if amount > self.max_value:
            raise ValidationError(f"The most is {format_money(self.max_value, self.currency)}.")
        return amount
