"""A form's field for the same few amounts in each of several currencies, a row for each."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from casino.adminkit.money import MoneyField
from games.core.money import DECIMALS

Row = dict[str, Any]
_EMPTY_ROWS = 3


class _Rows(forms.Widget):
    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.labels = labels

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row]:
        columns = ("currency", *self.labels)
        sent = zip(*(data.getlist(f"{name}-{column}") for column in columns), strict=False)
        return [dict(zip(columns, row, strict=True)) for row in sent if "".join(row).strip()]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        empty: list[Row] = [{}] * _EMPTY_ROWS
        rows = [
            (
                row.get("currency"),
                [(one, label, row.get(one)) for one, label in self.labels.items()],
            )
            for row in (*value, *empty)
        ]
        context = {"name": name, "labels": self.labels.values(), "rows": rows, "is_used": value}
        return render_to_string("adminkit/per_currency.html", context | {"codes": sorted(DECIMALS)})


class PerCurrencyField(forms.Field):
    """Cleans to the amounts by currency, without those left empty. `needed` may not be."""

    def __init__(self, labels: Mapping[str, str], needed: Sequence[str], **options: Any) -> None:
        options.update(widget=_Rows(labels), required=False)
        super().__init__(**options)
        self._labels, self._needed = labels, needed

    def prepare_value(self, value: Any) -> list[Row]:
        if not isinstance(value, dict):
            return value or []
        return [
            {name: MoneyField(currency=currency).prepare_value(one) for name, one in row.items()}
            | {"currency": currency}
            for currency, row in value.items()
        ]

    def to_python(self, value: Any) -> dict[str, Row]:
        if isinstance(value, dict):
            return value
        cleaned: dict[str, Row] = {}
        for row in value or ():
            if (currency := row["currency"]) not in DECIMALS:
                raise ValidationError("Choose each row's currency, or empty the row.")
            if currency in cleaned:
                raise ValidationError(f"{currency} has two rows.")
            amounts = {name: self._amount(name, row[name], currency) for name in self._labels}
            cleaned[currency] = {name: one for name, one in amounts.items() if one is not None}
        return cleaned

    def _amount(self, name: str, text: str, currency: str) -> int | None:
        try:
            return MoneyField(currency=currency, required=name in self._needed).clean(text)
        except ValidationError as error:
            raise ValidationError(
                f"{currency}, {self._labels[name].lower()}: {error.messages[0]}"
            ) from None
