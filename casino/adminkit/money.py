"""Amounts as staff type them: in major units, and never guessed at."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.core.amounts import parse_money
from games.core.fields import MAX_AMOUNT
from games.core.money import format_money, major_units
from games.core.refusals import Malformed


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
            amount = parse_money(value, self.currency)
        except Malformed as unclear:
            raise ValidationError(unclear.detail) from None
        if amount < self.min_value:
            raise ValidationError(f"The least is {format_money(self.min_value, self.currency)}.")
        if amount > self.max_value:
            raise ValidationError(f"The most is {format_money(self.max_value, self.currency)}.")
        return amount
