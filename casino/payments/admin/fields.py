"""What the forms about payments share."""

from typing import Any

from django import forms

from casino.adminkit.money import MoneyField
from casino.payments.models import Provider
from casino.payments.providers import LONGEST_REFERENCE


def provider_field(blank: str, **options: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [("", blank), *Provider.objects.values_list("code", "name")]

    return forms.ChoiceField(choices=choices, **options)


def reference_field(**options: Any) -> forms.CharField:
    return forms.CharField(
        label="Provider's reference",
        max_length=LONGEST_REFERENCE,
        help_text="As it will stand on the provider's statement. It can be used only once.",
        **options,
    )


class FeeField(MoneyField):
    def __init__(self) -> None:
        help_text = "What the provider charged. The house bears it, not the player."
        super().__init__(min_value=0, required=False, help_text=help_text)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


def priced_in(currency: str, form: forms.BaseForm) -> Any:
    for field in form.fields.values():
        if isinstance(field, MoneyField):
            field.currency = currency
    return form
